import { expect, onTestFinished, test, vi } from 'vitest'
import { wasd, type Actions } from '../../src/kernel/input/bindings.js'
import { InputHub } from '../../src/kernel/input/input-hub.js'

function setUp(more: Actions = {}) {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const actions = { jump: 'Space', move: wasd, walk: 'KeyC', attack: 'KeyF', pause: 'KeyP', fire1: 'KeyG', ...more }
  const suggestions = () => warn.mock.calls.map(([text]) => /Did you mean "(\w+)"/.exec(text)![1])
  return { input: new InputHub(actions).input, warn, suggestions }
}

test.each([
  ['space', 'Space'],
  [' ', 'Space'],
  ['W', 'KeyW'],
  ['w', 'KeyW'],
  ['keyW', 'KeyW'],
  ['1', 'Digit1'],
  ['Up', 'ArrowUp'],
  ['Shift', 'ShiftLeft'],
  ['Esc', 'Escape'],
  ['ArowLeft', 'ArrowLeft'],
  ['jmup', 'jump'],
  ['Jump', 'jump'],
  ['jum', 'jump'],
  ['attack_', 'attack'],
  ['attacc', 'attack'],
])('reading "%s" suggests "%s", once', (name, meant) => {
  const { input, suggestions } = setUp()
  expect([input.pressed(name), input.held(name), input.axis(name)]).toEqual([false, false, 0])
  expect(suggestions()).toEqual([meant])
})

test.each([
  'Pause',
  'KeyQ',
  'IntlRo',
  'Lang1',
  'dash',
  'talk',
  'mode',
  'fire2',
  'moveX',
  'enter',
  'left',
  'arrow',
  'a',
])('"%s" may be a key or an action that is set later, and is not warned of', (name) => {
  const { input, suggestions } = setUp()
  input.held(name)
  input.set(name, true)
  expect([input.held(name), suggestions()]).toEqual([true, []])
})

test('an action that is set first, or declared with no controls, may look like any other name', () => {
  const { input, suggestions } = setUp({ attach: [] })
  input.set('space', true)
  expect([input.held('space'), input.held('attach'), suggestions()]).toEqual([true, false, []])
})

test('a slip in a binding or in `set` is warned of too', () => {
  const { input, warn, suggestions } = setUp({ duck: 'ShfitLeft' })
  input.set('jmup', true)
  expect(suggestions()).toEqual(['ShiftLeft', 'jump'])
  expect(warn.mock.calls[0][0]).toContain('"ShfitLeft" in the action "duck"')
})

test('nothing is checked in production', () => {
  vi.stubEnv('NODE_ENV', 'production')
  onTestFinished(() => void vi.unstubAllEnvs())
  const { input, suggestions } = setUp({ duck: 'ShfitLeft' })
  expect([input.held('jmup'), suggestions()]).toEqual([false, []])
})
