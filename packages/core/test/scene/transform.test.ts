import fc from 'fast-check'
import { createWorld, Transform, type Quat, type Vec3 } from 'playset/core'
import { Euler, Object3D, Quaternion } from 'three'
import { expect, test } from 'vitest'

const between = (min: number, max: number) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100)
const triple = (part: fc.Arbitrary<number>) => fc.tuple(part, part, part)
const angles = triple(fc.oneof(between(-10, 10), fc.constantFrom(0, Math.PI / 2, -Math.PI / 2, Math.PI)))
const size = fc.oneof(between(0.5, 2), between(-2, -0.5))

const turnOf = ({ x, y, z }: Vec3) => new Quaternion().setFromEuler(new Euler(x, y, z))
const expectSameTurn = ({ x, y, z, w }: Quat, expected: Quaternion) =>
  expect(Math.abs(new Quaternion(x, y, z, w).dot(expected))).toBeCloseTo(1, 9)
const expectClose = (actual: number[], expected: number[]) =>
  expect(Math.max(...actual.map((value, i) => Math.abs(value - expected[i])))).toBeLessThan(1e-6)

test('rotation and quaternion agree with three, and the last written wins, by any means', () => {
  const write = fc.record({
    form: fc.constantFrom('rotation' as const, 'quaternion' as const),
    by: fc.constantFrom('set', 'view', 'axes', 'each', 'columns'),
    angles,
    check: fc.boolean(),
  })
  const property = fc.property(fc.array(write, { minLength: 1 }), fc.boolean(), (writes, inTicks) => {
    const world = createWorld({ capacity: 4 })
    const entity = world.spawn()
    const transform = world.get(entity, Transform)
    const query = world.query(Transform)
    const actions = writes.map(({ form, by, angles: [x, y, z], check }, i) => () => {
      const turn = turnOf({ x, y, z })
      const value = form === 'rotation' ? { x, y, z } : { x: turn.x, y: turn.y, z: turn.z, w: turn.w }
      if (by === 'set') world.set(entity, Transform, { [form]: value })
      if (by === 'view') Object.assign(transform, { [form]: value })
      if (by === 'axes') Object.assign(transform[form], value)
      if (by === 'each') query.each((_, lent) => Object.assign(lent[form], value))
      if (by === 'columns') {
        const columns = query.columns(Transform)[form]
        for (const [axis, part] of Object.entries(value)) columns[axis as 'x'][0] = part
      }
      if (!check && i < writes.length - 1) return
      expectSameTurn(transform.quaternion, turn)
      expectSameTurn(turnOf(transform.rotation), turn)
      expect(transform[form]).toEqual(value)
    })
    for (const action of actions) {
      if (inTicks) world.addSystem(action)
      else action()
    }
    world.step()
  })
  fc.assert(property, { seed: 7, numRuns: 400 })
})

test('rotation.y += dt works through any number of turns, and reaches the quaternion columns', () => {
  const world = createWorld({ capacity: 4 })
  const transform = world.get(world.spawn(), Transform)
  const { quaternion } = world.query(Transform).columns(Transform)
  world.addSystem(({ dt }) => void (transform.rotation.y += dt))
  world.step(1200)
  expect(quaternion.y[0]).toBeCloseTo(Math.sin(10), 9)
  expectClose(Object.values(transform.rotation), [0, 20, 0])
})

const pose = (scale: fc.Arbitrary<[number, number, number]>) =>
  fc.record({ position: triple(between(-9, 9)), rotation: angles, scale })

test('world matrices agree with three', () => {
  const property = fc.property(fc.array(pose(triple(size)), { minLength: 1, maxLength: 5 }), (chain) => {
    const world = createWorld({ capacity: 8 })
    let entity = world.spawn()
    let object = new Object3D()
    for (const values of chain) {
      entity = world.spawnChild(entity, [Transform, values])
      object = object.add(new Object3D()).children[0]
      object.position.set(...values.position)
      object.rotation.set(...values.rotation)
      object.scale.set(...values.scale)
    }
    object.updateWorldMatrix(true, false)
    expectClose(world.worldMatrix(entity), object.matrixWorld.elements)
    expect(Object.values(world.worldPosition(entity)).map((part) => part + 0)).toEqual(
      world.worldMatrix(entity).slice(12, 15),
    )
  })
  fc.assert(property, { seed: 8, numRuns: 200 })
})

test('reparent keeps the world pose, mirrored ones too', () => {
  const even = pose(size.map((s) => [s, s, s]))
  const property = fc.property(even, even, pose(triple(size)), (from, to, own) => {
    const world = createWorld({ capacity: 4 })
    const child = world.spawnChild(world.spawn([Transform, from]), [Transform, own])
    const before = world.worldMatrix(child)
    for (const parent of [world.spawn([Transform, to]), null]) {
      world.reparent(child, parent)
      expectClose(world.worldMatrix(child), before)
    }
  })
  fc.assert(property, { seed: 9, numRuns: 200 })
})

test('a parent that is only moved leaves angles and scales as they were written', () => {
  const world = createWorld({ capacity: 4 })
  const child = world.spawn([Transform, { rotation: [0, 9, 0], scale: [1, -2, 1] }])
  world.reparent(child, world.spawn([Transform, { position: [1, 0, 0] }]))
  expect(world.get(child, Transform)).toMatchObject({ position: { x: -1 }, rotation: { y: 9 }, scale: { y: -2 } })
})

test('a hierarchy may be 100,000 deep or wide', () => {
  const world = createWorld()
  const root = world.spawn()
  let leaf = root
  for (let i = 0; i < 100_000; i++) leaf = world.spawnChild(leaf, [Transform, { position: [1, 0, 0] }])
  expect(world.worldPosition(leaf).x).toBe(100_000)
  expect(() => world.reparent(root, leaf)).toThrow('its own ancestor')
  world.destroy(root)
  expect(world.query().count).toBe(0)

  const parent = world.spawn()
  const children = Array.from({ length: 100_000 }, () => world.spawnChild(parent))
  for (const child of children.slice(1, -1)) world.destroy(child)
  expect(world.children(parent)).toEqual([children[0], children.at(-1)])
})
