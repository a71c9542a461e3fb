import { createWorld } from 'playset'
import ReactDom from 'react-dom'
import { expect, onTestFinished, test, vi } from 'vitest'
import { guardFrames, setRootRunning } from '../../src/embed/fiber-internals.js'
import { CarryContexts } from '../../src/label/carry-contexts.js'

const UNSUPPORTED = expect.objectContaining({ code: 'UNSUPPORTED_PEER' })

test.each([undefined, { active: true }, { subscribe() {} }])(
  'an Embed refuses a fiber whose internals are %o',
  (internal) => {
    const store = { getState: () => ({ internal }) } as never
    expect(() => guardFrames(store, () => {})).toThrow(UNSUPPORTED)
    expect(() => setRootRunning(store, true)).toThrow(UNSUPPORTED)
  },
)

test('a Label refuses a React whose tree it cannot read', () => {
  expect(() => new CarryContexts({ children: () => null }).render()).toThrow(UNSUPPORTED)
})

test('a restore refuses a react-dom that does not say whether it is rendering', () => {
  const world = createWorld({ capacity: 16 })
  const saved = world.snapshot()
  const { d: dispatcher } = Reflect.get(ReactDom, '__DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE')
  const spy = vi.spyOn(dispatcher, 'f').mockReturnValue(undefined)
  onTestFinished(() => spy.mockRestore())
  expect(() => world.restore(saved)).toThrow(UNSUPPORTED)
})
