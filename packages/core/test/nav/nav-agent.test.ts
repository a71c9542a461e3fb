import { CharacterBody, Collider, NavAgent, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { apart, createLevel } from './level.js'

/** A closed room of 10 by 10 round the origin. Gives its right wall. */
function room({ rect }: ReturnType<typeof createLevel>) {
  rect([0, 5], 11, 1)
  rect([0, -5], 11, 1)
  rect([-5, 0], 1, 11)
  return rect([5, 0], 1, 11)
}

test('it walks a straight line, stops at its distance, and lets the world sleep', () => {
  const { world, marker, agent, where, state, run } = createLevel()
  const target = marker([6, 8])
  const walker = agent([0, 0], { target, speed: 5, stopDistance: 2 })
  run(60)
  expect(apart(where(walker), [3, 4])).toBeLessThan(1e-9)
  expect([state(walker).arrived, state(walker).reachable]).toEqual([false, true])
  expect(state(walker).velocity.y).toBeCloseTo(4)
  run(60)
  expect(state(walker).remainingDistance).toBeCloseTo(2)
  expect([state(walker).arrived, world.needsTick]).toEqual([true, false])
  world.get(target, Transform).position.x = 20
  expect(world.needsTick).toBe(true)
})

test.each([[[4, 9, 3]], [[4, 3]], [{ x: 4, y: 9, z: 3 }]])(
  'it goes to the destination %j and faces it',
  (destination) => {
    const { world, agent, where, run } = createLevel('xz')
    const walker = agent([8, 7], { destination, turnSpeed: 10 })
    run(90)
    expect(apart(where(walker), [4, 3])).toBeLessThan(1e-3)
    expect(world.get(walker, Transform).rotation.y).toBeCloseTo(-Math.PI * 0.75, 2)
  },
)

test('it stops while its target is dead, and finds a name again', () => {
  const { world, marker, agent, where, state, run } = createLevel()
  const walker = agent([0, 0], { target: 'hero' })
  for (const x of [3, -3]) {
    const before = where(walker)
    run(5)
    expect([where(walker), state(walker).reachable]).toEqual([before, false])
    const hero = marker([x, 0])
    world.setName(hero, 'hero')
    run(70)
    expect(where(walker)[0]).toBeCloseTo(x)
    world.destroy(hero)
  }
})

test.each([
  [1, true],
  [0.95, false],
])('a radius of 0.5 and a gap of %d', (gap, fits) => {
  const level = createLevel()
  level.world.destroy(room(level))
  for (const side of [-1, 1]) level.rect([5, side * (2.5 + gap / 2)], 1, 5)
  const walker = level.agent([0, 3], { destination: [9, 4], radius: 0.5 })
  level.run(200)
  expect([level.state(walker).arrived, level.state(walker).reachable]).toEqual([fits, fits])
})

test('a boxy character gets round corners and through a gap a little wider than it', () => {
  const level = createLevel('xy', 16)
  level.world.destroy(room(level))
  for (const side of [-1, 1]) level.rect([5, side * 3], 1, 5)
  const collider = { size: [14, 14], offset: [0, -4] }
  const walker = level.agent(
    [4, 3],
    { destination: [112, 64], radius: 0 },
    [CharacterBody, { topDown: true }],
    [Collider, collider],
  )
  level.run(120)
  expect(level.state(walker).arrived).toBe(true)
})

test('shut in or out, it goes to the nearest point, and on as soon as the wall moves', () => {
  const level = createLevel()
  const { world, agent, where, state, run } = level
  const door = room(level)
  const inside = agent([-3, -3], { destination: [9, 1], radius: 0.5 })
  const outside = agent([9, -3], { destination: [-1, 3], radius: 0.5, stopDistance: 0.5 })
  run(300)
  expect(apart(where(inside), [4, 1])).toBeLessThan(0.01)
  expect(apart(where(outside), [-1, 6])).toBeLessThan(0.01)
  for (const walker of [inside, outside])
    expect([state(walker).arrived, state(walker).reachable]).toEqual([false, false])
  world.get(door, Transform).position.y = 30
  run(1)
  for (const walker of [inside, outside]) expect(state(walker).reachable).toBe(true)
  run(300)
  for (const walker of [inside, outside]) expect(state(walker).arrived).toBe(true)
})

test('it reaches a target that hugs a thin wall from the right side, and a solid one', () => {
  const { rect, circle, marker, agent, where, state, run } = createLevel()
  rect([0, 0], 0.1, 6)
  const chaser = agent([-0.6, 0], { target: marker([0.2, 0]), stopDistance: 1 })
  const besieger = agent([-3, 0], { target: circle([8, 0], 2), stopDistance: 3 })
  run(200)
  expect(where(chaser)[0]).toBeGreaterThan(0.4)
  expect([state(chaser).arrived, state(besieger).arrived]).toEqual([true, true])
})

test('blockedBy chooses the walls, and its own collider is none', () => {
  const { world, rect, agent, where, run } = createLevel()
  world.set(rect([2, 0], 1, 10), Collider, { layer: 'water' })
  const props = { destination: [4, 0], avoidOthers: false, radius: 0 }
  const [flier, walker] = [agent([0, 0], { ...props, blockedBy: ['rock'] }, Collider), agent([0, 0], props, Collider)]
  run(45)
  expect(where(flier)[0]).toBeCloseTo(4)
  expect(where(walker)[1] ** 2).toBeGreaterThan(9)
})

test('under a turned and scaled parent it moves and faces in world space', () => {
  const { world, rect, agent, where, run } = createLevel()
  rect([3, -0.1], 1, 4)
  const walker = agent([0, 0], { destination: [6, 0], turnSpeed: 20 })
  world.reparent(walker, world.spawn([Transform, { rotation: { z: 1 }, scale: 3 }]))
  run(120)
  expect(apart(where(walker), [6, 0])).toBeLessThan(1e-3)
  expect(world.get(walker, Transform).rotation.z).toBeCloseTo(-1.8, 0)
})

test('a knock-back carries a stopped agent, but not through a wall; one born in a wall comes out', () => {
  const { rect, agent, where, clearance, state, run } = createLevel()
  rect([3, 0], 0.1, 4)
  const free = agent([0, 9], { destination: [0, 0], speed: 0, knockback: [16, 0] })
  const hit = agent([0, 0], { speed: 0, knockback: [5000, 0] })
  const buried = agent([3.01, 1.5], {})
  run(120)
  expect(where(free)[0]).toBeCloseTo(2, 1)
  expect(state(free).knockback.x).toBe(0)
  expect(where(hit)[0]).toBeCloseTo(2.55, 1)
  expect(clearance(where(buried))).toBeCloseTo(0.4, 1)
})

test.each([{ speed: NaN }, { radius: -1 }, { destination: [1, NaN] }, { knockback: [Infinity, 0] }])(
  '%o is reported once',
  (bad) => {
    const { world, errors, agent, where, run } = createLevel()
    const [broken, sound] = [0, 0.1].map((y) => agent([0, y], { destination: [1, 0] }))
    world.set(broken, NavAgent, bad)
    run(30)
    expect(errors.map(({ code, entity }) => [code, entity])).toEqual([['INVALID_NAV_AGENT', broken]])
    expect(where(broken)).toEqual([0, 0])
    expect(where(sound)[0]).toBeCloseTo(1)
  },
)
