import fc from 'fast-check'
import {
  angleDifference,
  createWorld,
  directionTo,
  distanceTo,
  headingTo,
  moveTowards,
  Transform,
  turnTowards,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'

function stage() {
  const world = createWorld()
  const hero = world.spawn([Transform, { position: [1, 1, 1] }])
  world.setName(hero, 'hero')
  return { world, hero }
}

const number = (size: number) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * size) / 1000)
const triple = (size: number) => fc.tuple(number(size), number(size), number(size))

test('places are entities, names, refs or points, with or without a plane', () => {
  const { world, hero } = stage()
  for (const from of [hero, 'hero', { current: hero }, [1, 1, 1], { x: 1, y: 1, z: 1 }]) {
    expect(distanceTo(world, from, [4, 13, 5])).toBe(13)
    expect(distanceTo(world, from, [4, 13, 5], { plane: 'xz' })).toBe(5)
    expect(directionTo(world, from, [4, 5], { plane: 'xy' })).toEqual({ x: 0.6, y: 0.8, z: 0 })
    expect(headingTo(world, from, [5, 9, 1])).toBeCloseTo(Math.PI / 2)
    expect(headingTo(world, from, [0, 1], { plane: 'xy' })).toBe(Math.PI)
  }
})

test('a missing entity is infinitely far, and nothing goes towards it', () => {
  const { world, hero } = stage()
  const before = world.hash()
  expect(distanceTo(world, hero, 'nobody')).toBe(Infinity)
  for (const to of ['nobody', hero]) expect(directionTo(world, hero, to)).toEqual({ x: 0, y: 0, z: 0 })
  expect([moveTowards(world, hero, undefined, 1), turnTowards(world, 'nobody', hero, 1)]).toEqual([false, false])
  expect(world.hash()).toBe(before)
})

test('mistakes are named', () => {
  const { world, hero } = stage()
  expect(() => distanceTo(world, hero, [NaN, 0])).toThrow('distanceTo got the point (NaN, 0, 0)')
  expect(() => moveTowards(world, hero, [0, 0], NaN)).toThrow('moveTowards got the step NaN')
  expect(() => headingTo(world, hero, hero, { plane: 'yz' as 'xy' })).toThrow('does not know the plane "yz"')
  expect(() => directionTo([0, 0] as unknown as World, hero, hero)).toThrow('got no world')
})

test('numbers and angles step, and never overshoot', () => {
  expect([moveTowards(1, 5, 3), moveTowards(1, -0.1, 3), moveTowards(1, 5, -1)]).toEqual([4, -0.1, 0])
  expect([turnTowards(3, -3, 0.125), turnTowards(3, -3, 1)]).toEqual([3.125, -3])
  expect(angleDifference(0.5 + 20 * Math.PI, -0.5)).toBeCloseTo(-1)
})

test('an entity arrives exactly, and keeps its height on the ground plane', () => {
  const { world, hero } = stage()
  let ticks = 1
  while (!moveTowards(world, 'hero', [0.1, 7, 0.3], 0.1, { plane: 'xz' })) ticks++
  expect([ticks, world.worldPosition(hero)]).toEqual([12, { x: 0.1, y: 1, z: 0.3 }])
})

test('under any parent, and with any tilt, an entity moves by its step and comes to face its goal', () => {
  const property = fc.property(triple(3), triple(1), triple(9), fc.boolean(), (turn, tilt, goal, is2D) => {
    const world = createWorld({ capacity: 8 })
    const rotation = is2D ? [0, 0, turn[2]] : [0, turn[1], 0]
    const parent = world.spawn([Transform, { position: [20, 0, 0], rotation, scale: [turn[0] < 0 ? -2 : 2, 1, 3] }])
    const entity = world.spawnChild(parent, [Transform, { rotation: tilt }])
    const distance = distanceTo(world, entity, goal)
    expect(moveTowards(world, entity, goal, 2)).toBe(false)
    expect(distanceTo(world, entity, goal)).toBeCloseTo(distance - 2, 9)

    const options = { plane: is2D ? 'xy' : 'xz' } as const
    const front = () => world.worldMatrix(entity).slice(is2D ? 0 : 8, is2D ? 3 : 11)
    const tiltBefore = front()[is2D ? 2 : 1]
    let ticks = 0
    while (!turnTowards(world, entity, goal, 0.5, options)) expect(++ticks).toBeLessThan(7)
    const off = angleDifference(headingTo(world, [0, 0, 0], front(), options), headingTo(world, entity, goal, options))
    expect(off).toBeCloseTo(0, 9)
    expect(front()[is2D ? 2 : 1]).toBeCloseTo(tiltBefore, 9)
  })
  fc.assert(property, { seed: 1 })
})
