import { reconciler } from '@react-three/fiber'
import { createWorld } from 'playset'
import ReactDom from 'react-dom'
import { expect, onTestFinished, test } from 'vitest'
import { createExtraRoot, guardFrames, setRootRunning } from '../../src/bindings/peer-internals.js'
import { Sync } from '../../src/bindings/world/react-sync.js'
import { CarryContexts } from '../../src/bindings/world/carry-contexts.js'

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

test.each(['createContainer', 'updateContainer'])('the gizmo refuses a fiber without %s', (name) => {
  const method = Reflect.get(reconciler, name)
  Reflect.set(reconciler, name, undefined)
  onTestFinished(() => void Reflect.set(reconciler, name, method))
  expect(() => createExtraRoot({} as never)).toThrow(UNSUPPORTED)
})

function worldWithJsx() {
  const world = createWorld({ capacity: 16 })
  world.use(Sync)
  return world
}

/** Replaces the function that says whether react-dom is rendering. */
function answerWith(ask: unknown) {
  const { d: dispatcher } = Reflect.get(ReactDom, '__DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE')
  const { f } = dispatcher
  dispatcher.f = ask
  onTestFinished(() => void (dispatcher.f = f))
}

test('a restore refuses a react-dom that cannot say whether it is rendering', () => {
  const world = worldWithJsx()
  const saved = world.snapshot()
  answerWith(undefined)
  expect(() => world.restore(saved)).toThrow(UNSUPPORTED)
})

test('a restore works where react-dom/client is not loaded, and so nothing answers', () => {
  const world = worldWithJsx()
  const saved = world.snapshot()
  const entity = world.spawn()
  answerWith(() => {})
  world.restore(saved)
  expect(world.isAlive(entity)).toBe(false)
})
