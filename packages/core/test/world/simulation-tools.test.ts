// The parts of the engine that a feature which moves entities, as physics does, is built on.

import {
  composeMatrix,
  createWorld,
  decomposeMatrix,
  defineComponent,
  defineEvent,
  defineService,
  entityRef,
  invertMatrix,
  MATRIX_SIZE,
  nearestName,
  ONLY_POSITION,
  PlaysetError,
  quaternionFromEuler,
  sineAndCosine,
  Transform,
  type WorldOptions,
} from 'playset/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { internalsOf } from '../../src/kernel/world/world.js'

const Ping = defineEvent('Ping', { entity: entityRef() })

function emptyWorld(options: WorldOptions = {}) {
  const world = createWorld({ capacity: 16, ...options })
  onTestFinished(() => world.dispose())
  return world
}

test('isEmpty tells of waiting changes without taking them', () => {
  const Health = defineComponent('Health', { left: 3 })
  const world = emptyWorld()
  const changes = world.changes(Health)
  expect(changes.isEmpty).toBe(true)
  world.spawn(Health)
  expect([changes.isEmpty, changes.isEmpty]).toEqual([false, false])
  expect(changes.take().size).toBe(1)
  expect(changes.isEmpty).toBe(true)
})

test('translate moves by a step in world space, and says that only the position changed', () => {
  const world = emptyWorld()
  const child = world.spawnChild(world.spawn([Transform, { rotation: [0, 0, Math.PI / 2], scale: 2 }]))
  const index = world.entities.indexOf(child)
  const changes = world.changes(Transform)
  changes.take()
  world.poses.translate(index, Float64Array.of(4, 0, 0))
  expect(world.worldPosition(child)).toEqual({ x: expect.closeTo(4), y: expect.closeTo(0), z: 0 })
  expect(changes.take().flags[index]).toBe(ONLY_POSITION)
  world.store(Transform).markChanged(index, ONLY_POSITION)
  expect(changes.take().flags[index]).toBe(ONLY_POSITION)
})

test('a raw write to either form of a rotation reaches the other form, and world.changes', () => {
  const world = emptyWorld()
  const index = world.entities.indexOf(world.spawn())
  const { rotation, quaternion } = world.store(Transform).columns
  const changes = world.changes(Transform)
  changes.take()

  rotation.z[index] = 1
  world.poses.markRotationChanged(index)
  world.poses.refreshQuaternion(index)
  expect(world.poses.columns[5][index]).toBeCloseTo(Math.sin(0.5))
  expect([...changes.take()]).toEqual([index])

  quaternion.z[index] = Math.sin(0.25)
  quaternion.w[index] = Math.cos(0.25)
  world.poses.markQuaternionChanged(index)
  world.poses.refreshRotation(index)
  expect(rotation.z[index]).toBeCloseTo(0.5)
  expect([...changes.take()]).toEqual([index])
})

test('quaternionFromEuler gives the bits that a Transform has', () => {
  const world = emptyWorld()
  for (const rotation of [
    { x: 0.3, y: -2, z: 7 },
    { x: 0, y: 0, z: 0 },
  ]) {
    const { x, y, z, w } = world.get(world.spawn([Transform, { rotation }]), Transform).quaternion
    expect(quaternionFromEuler(rotation)).toEqual({ x, y, z, w })
  }
})

test('a pose becomes a matrix, which can be inverted and taken apart', () => {
  const matrix = new Float64Array(MATRIX_SIZE)
  composeMatrix(Float64Array.of(2, 4, 6, 0, 0, 0, 1, 2, 2, 2), matrix, 0)
  expect(invertMatrix(matrix)).toBe(true)
  expect(decomposeMatrix(matrix)).toMatchObject({ position: [-1, -2, -3], scale: [0.5, 0.5, 0.5] })
  expect(invertMatrix(new Float64Array(MATRIX_SIZE))).toBe(false)
})

test('sineAndCosine replaces an angle with both', () => {
  const pair = Float64Array.of(2, 0)
  sineAndCosine(pair, 0)
  expect([...pair]).toEqual([expect.closeTo(Math.sin(2), 14), expect.closeTo(Math.cos(2), 14)])
})

test('nearestName finds the name that a typo meant', () => {
  expect(['plyaer', 'wall'].map((name) => nearestName(name, ['player', 'enemy']))).toEqual(['player', undefined])
})

test('deliverEvents runs listeners within the system, which then sees what they doomed', () => {
  const world = emptyWorld()
  const coin = world.spawn()
  const seen: boolean[] = []
  world.on(Ping, ({ entity }) => world.destroyLater(entity))
  world.addSystem(() => {
    world.emit(Ping, { entity: coin })
    seen.push(world.doomed.has(coin))
    world.deliverEvents()
    seen.push(world.doomed.has(coin))
  })
  world.step()
  expect(seen).toEqual([false, true])
})

test("hasListener counts only an entity's own listeners", () => {
  const world = emptyWorld()
  const entity = world.spawn()
  world.on(Ping, () => {})
  expect([world.hasListener(entity, Ping), world.hasListener(0, Ping)]).toEqual([false, false])
  internalsOf(world).eventLog.listen(Ping, entity, { name: 'onPing', call() {} })
  expect(world.hasListener(entity, Ping)).toBe(true)
})

test('tryService makes no state', () => {
  const Counter = defineService('Counter', { create: () => ({ count: 0 }) })
  const world = emptyWorld()
  expect(world.tryService(Counter)).toBeUndefined()
  const state = world.service(Counter)
  expect(world.tryService(Counter)).toBe(state)
})

test('reportOrThrow stops the tick only where nobody would hear the error', () => {
  const error = new PlaysetError('game/BAD', 'Something is bad.')
  const onError = vi.fn()
  const [heard, unheard] = [emptyWorld({ onError }), emptyWorld()]
  for (const world of [heard, unheard]) world.addSystem(() => world.reportOrThrow(error, 'check'))
  heard.step()
  expect(onError.mock.calls).toEqual([[error]])
  expect(heard.paused).toBe(false)
  expect(() => unheard.step()).toThrow(expect.objectContaining({ system: 'check', cause: error }))
})
