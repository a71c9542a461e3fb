// @vitest-environment jsdom
import { afterEach, describe, expect, test, vi } from 'vitest'
import { focusedIn } from '../../src/hosts/input/focus.js'
import { mountInput } from './mount-input.js'

const bubbling = { bubbles: true, cancelable: true, composed: true }

/** Each returns whether the default was prevented. */
const key = (type, code, init = {}) =>
  !focusedIn(document)!.dispatchEvent(new KeyboardEvent(type, { ...bubbling, code, ...init }))
const keyDown = (code, init = {}) => key('keydown', code, init)
const point = (target, type, init = {}) => !target.dispatchEvent(new PointerEvent(type, { ...bubbling, ...init }))

function mountFocused(hud = '', keyboard: 'focus' | 'window' = 'focus') {
  const game = mountInput(hud, keyboard)
  game.element.focus()
  return game
}

async function mountWithGamepads() {
  const game = mountFocused()
  await vi.dynamicImportSettled()
  return game
}

function plugIn(...pads) {
  const full = pads.map((pad) => pad && { mapping: 'standard', axes: [0, 0, 0, 0], buttons: [], ...pad })
  Object.defineProperty(navigator, 'getGamepads', { configurable: true, value: () => full })
}

afterEach(() => {
  vi.restoreAllMocks()
  plugIn()
})

describe('keys', () => {
  test('only the focused game hears them, also beside one that listens to the window', () => {
    const games = [mountInput(), mountInput(), mountInput('', 'window')]
    keyDown('KeyW')
    expect(games.map(({ input }) => input.held('move'))).toEqual([false, false, true])
    point(games[1].canvas, 'pointerdown')
    keyDown('KeyD')
    expect(games.map(({ input }) => input.held('move'))).toEqual([false, true, false])
  })

  test.each([
    '<input id="f">',
    '<input id="f" type="number">',
    '<textarea id="f"></textarea>',
    '<select id="f"></select>',
    '<p id="f" contenteditable tabindex="0"></p>',
    '<div data-playset-ignore-input><button id="f"></button></div>',
  ])('%s keeps them, and focusing it lets go', (hud) => {
    const { input, find } = mountFocused(hud, 'window')
    keyDown('KeyW')
    find('#f').focus()
    expect(input.held('move')).toBe(false)
    expect([keyDown('KeyD'), input.held('move')]).toEqual([false, false])
  })

  test('used keys lose their default, also when they repeat; others keep it', () => {
    const { input } = mountFocused()
    expect(['Space', 'ArrowDown', 'Tab', 'F5'].map((code) => keyDown(code))).toEqual([true, false, false, false])
    input.held('ArrowDown')
    expect(keyDown('ArrowDown', { repeat: true })).toBe(true)
    expect([keyDown('KeyW', { repeat: true }), input.held('move')]).toEqual([true, true])
  })

  test('those that are down when the focus arrives are held, and are no press', () => {
    const { input, element, find } = mountInput('<input id="f">')
    find('#f').focus()
    for (const code of ['KeyW', 'KeyD', 'KeyA']) keyDown(code)
    key('keyup', 'KeyA')
    expect(input.held('move')).toBe(false)
    element.focus()
    expect(['KeyW', 'KeyD', 'KeyA', 'move'].map((name) => input.held(name))).toEqual([true, true, false, true])
    expect(['KeyW', 'move'].map((name) => input.pressed(name))).toEqual([false, false])

    find('#f').focus()
    key('keyup', 'KeyD')
    element.focus()
    expect([input.held('KeyW'), input.held('KeyD')]).toEqual([true, false])
    key('keyup', 'KeyW')
    expect(input.held('move')).toBe(false)
  })

  test('one that went down before the window lost the focus is held again only once it repeats', () => {
    const { input, element, find } = mountInput('<input id="f">')
    find('#f').focus()
    keyDown('Space')
    for (const type of ['blur', 'focus']) window.dispatchEvent(new Event(type))
    element.focus()
    expect(input.held('Space')).toBe(false)
    keyDown('Space', { repeat: true })
    expect([input.held('Space'), input.pressed('Space')]).toEqual([true, false])
  })

  test.each([
    ['ControlLeft', 'ctrlKey'],
    ['MetaLeft', 'metaKey'],
    ['AltLeft', 'altKey'],
  ])('shortcuts with %s are left alone until the game uses that key', (modifier, flag) => {
    const { input } = mountFocused()
    keyDown(modifier, { [flag]: true })
    expect(keyDown('KeyS', { [flag]: true })).toBe(false)
    expect(input.held(modifier)).toBe(true)
    expect([keyDown('KeyD', { [flag]: true }), input.held('KeyD')]).toEqual([true, true])
  })

  const interruptions = {
    'the element blurs': ({ element }) => element.blur(),
    'the window blurs': () => window.dispatchEvent(new Event('blur')),
    'the tab is hidden': () => {
      vi.spyOn(document, 'hidden', 'get').mockReturnValue(true)
      document.dispatchEvent(new Event('visibilitychange'))
    },
    'the game detaches': ({ attached }) => attached.detach(),
  }
  test.each(Object.keys(interruptions))('nothing sticks when %s', async (name) => {
    const game = await mountWithGamepads()
    const held = () => [game.input.held('KeyW'), game.input.held('GamepadA')]
    plugIn({ buttons: [{ value: 1 }] })
    keyDown('KeyW')
    game.attached.poll()
    expect(held()).toEqual([true, true])
    interruptions[name](game)
    game.attached.poll()
    expect(held()).toEqual([false, false])
  })

  test('releasing Meta lets go of the keys whose keyup it hid', () => {
    const { input } = mountFocused()
    for (const code of ['ShiftLeft', 'MetaLeft', 'KeyW']) keyDown(code)
    key('keyup', 'MetaLeft')
    expect(['ShiftLeft', 'MetaLeft', 'KeyW'].map(input.held)).toEqual([true, false, false])
  })

  test('a keyup that the page stops still counts', () => {
    const { element, input } = mountFocused()
    element.addEventListener('keyup', (event) => event.stopPropagation())
    keyDown('KeyW')
    key('keyup', 'KeyW')
    expect(input.held('KeyW')).toBe(false)
  })

  test('a touch control outside the box outlives the focus that it takes', () => {
    const { element, input } = mountFocused()
    input.set('jump', true)
    element.blur()
    expect(input.held('jump')).toBe(true)
  })
})

describe('pointer', () => {
  test('a finger drags with no jump at its start, and a second finger is ignored', () => {
    const { canvas, input } = mountInput()
    vi.spyOn(canvas, 'getBoundingClientRect').mockReturnValue(new DOMRect(0, 0, 200, 100))
    const finger = (pointerId, clientX) => ({ pointerType: 'touch', pointerId, clientX, clientY: 25, buttons: 1 })
    point(canvas, 'pointerdown', finger(1, 100))
    for (const type of ['pointerdown', 'pointermove', 'pointerup']) point(canvas, type, finger(2, 10))
    point(document.body, 'pointermove', finger(1, 150))
    expect({ ...input.pointer }).toMatchObject({ x: 0.5, y: 0.5, dx: 50, dy: 0, down: true })
    point(canvas, 'pointercancel', finger(1, 150))
    expect(input.pointer.down).toBe(false)
  })

  test('a second button is heard while the first is down', () => {
    const { canvas, input } = mountInput()
    point(canvas, 'pointerdown', { buttons: 1 })
    point(canvas, 'pointermove', { buttons: 3 })
    point(canvas, 'pointermove', { buttons: 2 })
    expect(['MouseLeft', 'MouseRight', 'MouseMiddle'].map(input.held)).toEqual([false, true, false])
  })

  test('the context menu opens, and lets go of everything, unless the game uses the right button', () => {
    const { canvas, input } = mountFocused()
    keyDown('KeyW')
    expect([point(canvas, 'contextmenu'), input.held('KeyW')]).toEqual([false, false])
    input.held('MouseRight')
    keyDown('KeyW')
    expect([point(canvas, 'contextmenu'), input.held('KeyW')]).toEqual([true, true])
  })

  test('the wheel scrolls the page unless the game is focused and reads it', () => {
    const { element, canvas, input } = mountInput()
    const wheel = (init) => !canvas.dispatchEvent(new WheelEvent('wheel', { ...bubbling, ...init }))
    expect([input.pointer.wheel, wheel({ deltaY: 5 })]).toEqual([0, false])
    element.focus()
    expect([wheel({ deltaY: 3, deltaMode: 1 }), input.pointer.wheel]).toEqual([true, 48])
  })
})

describe('gamepads', () => {
  test('a stick has a round dead zone, and up is +y', async () => {
    const { input, attached } = await mountWithGamepads()
    const push = (x, y) => (plugIn(null, { axes: [x, y, 0, 0] }), attached.poll(), input.vector('move'))
    expect(push(0.13, 0.13)).toEqual({ x: 0, y: 0 })
    expect(push(0.36, -0.48)).toEqual({ x: expect.closeTo(0.3), y: expect.closeTo(0.4) })
    expect(push(-1, 1)).toEqual({ x: expect.closeTo(-Math.SQRT1_2), y: expect.closeTo(-Math.SQRT1_2) })
  })

  test('a stick that swings across between polls releases nothing', async () => {
    const { input, attached } = await mountWithGamepads()
    for (const x of [-1, 1, -1]) {
      plugIn({ axes: [x, 0, 0, 0] })
      attached.poll()
    }
    expect([input.axis('move'), input.released('move')]).toEqual([-1, false])
  })

  test('triggers are analogue, all pads count, and unplugging lets go', async () => {
    const { input, attached } = await mountWithGamepads()
    const buttons = (index, value) => Array.from({ length: 17 }, (_, i) => ({ value: i === index ? value : 0 }))
    plugIn({ buttons: buttons(7, 0.25) }, { buttons: buttons(12, 1) }, { mapping: '', buttons: buttons(0, 1) })
    attached.poll()
    const read = () => ['GamepadRT', 'GamepadUp', 'GamepadA'].map(input.axis)
    expect(read()).toEqual([0.25, 1, 0])
    plugIn(null, null)
    window.dispatchEvent(new Event('gamepaddisconnected'))
    expect(read()).toEqual([0, 0, 0])
  })
})

test('detach removes every listener and leaves the canvas as it found it', () => {
  document.body.matches(':focus-visible') // jsdom's selector engine adds listeners of its own on first use.
  const spies = [window, EventTarget.prototype].map((target) => ({
    add: vi.spyOn(target, 'addEventListener'),
    remove: vi.spyOn(target, 'removeEventListener'),
  }))
  const { canvas, attached } = mountInput()
  attached.detach()
  const calls = ({ mock }) => mock.calls.map(([type, fn, { capture }], i) => [mock.contexts[i], type, fn, capture])
  expect(spies[1].add).toHaveBeenCalled()
  for (const { add, remove } of spies) expect(calls(remove)).toEqual(calls(add))
  expect(canvas.style.touchAction).toBe('')
})
