import { NavAgent, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import type { Xy } from '../collision/geometry.js'
import { apart, createLevel, seeded } from './level.js'

const closestPair = (points: Xy[]) => Math.min(...points.flatMap((a, i) => points.slice(0, i).map((b) => apart(a, b))))

test.each([1, 32])('a crowd passes a doorway, surrounds its target and comes to rest, in units of %d', (unit) => {
  const { rect, marker, agent, where, clearance, run } = createLevel('xz', unit)
  for (const side of [-1, 1]) rect([0, side * 20.8], 1, 40)
  const target = marker([9, 0])
  const crowd = Array.from({ length: 80 }, (_, n) =>
    agent([-3 - (n % 8), (n >> 3) - 5], { target, speed: 4, stopDistance: 1.2 }),
  )
  let nearest = Infinity
  run(1500, () => (nearest = Math.min(nearest, ...crowd.map((one) => clearance(where(one))))))
  const points = crowd.map(where)
  expect(nearest).toBeGreaterThan(0.399)
  expect(Math.max(...points.map((point) => apart(point, [9, 0])))).toBeLessThan(6)
  expect(points.filter(([x]) => x > 9).length).toBeGreaterThan(20)
  expect(closestPair(points)).toBeGreaterThan(0.65)
  run(7)
  expect(Math.max(...crowd.map((one, n) => apart(where(one), points[n])))).toBeLessThan(0.02)
})

test('a crowd that waits at a doorway stays in front of it', () => {
  const { rect, agent, where, run } = createLevel()
  for (const side of [-1, 1]) rect([0, side * 50.8], 1, 100)
  const crowd = Array.from({ length: 400 }, (_, n) =>
    agent([-3 - (n % 20), Math.floor(n / 20) - 9.5], { destination: [30, 0], speed: 4 }),
  )
  run(840)
  const waiting = crowd.map(where).filter(([x]) => x < 0)
  expect(waiting.length).toBeLessThan(320)
  expect(Math.abs(waiting.reduce((sum, [, y]) => sum + y, 0) / waiting.length)).toBeLessThan(1.5)
})

test('agents born on one spot part', () => {
  const { agent, where, run } = createLevel()
  const crowd = Array.from({ length: 40 }, (_, n) => agent([0, 0], n % 2 ? { destination: [0, 0] } : {}))
  run(300)
  expect(closestPair(crowd.map(where))).toBeGreaterThan(0.6)
})

test('agents that meet head on pass each other, and one that stands', () => {
  const { agent, where, state, run } = createLevel()
  const all = [
    agent([-5, 0], { destination: [5, 0] }),
    agent([5, 0], { destination: [-5, 0] }),
    agent([3, 0], { speed: 0 }),
  ]
  run(200, () => expect(closestPair(all.map(where))).toBeGreaterThan(0.55))
  expect([state(all[0]).arrived, state(all[1]).arrived, where(all[2])]).toEqual([true, true, [3, 0]])
})

test.each([24, 200])('a fresh world with the same components goes on identically, among %d walls', (walls) => {
  const half = Math.sqrt(walls) * 2.2
  function start() {
    const level = createLevel('xz')
    level.scatter(walls, walls, half)
    const target = level.marker([0, 0])
    const random = seeded(9)
    const crowd = Array.from({ length: 100 }, (_, n) =>
      level.agent([random(-half, half), random(-half, half)], { target, radius: n % 3 ? 0.4 : 0.25, turnSpeed: 5 }),
    )
    const chase = (from: number, ticks: number) =>
      level.run(ticks, (tick) => level.world.set(target, Transform, { position: level.at([(from + tick) / 20, 1]) }))
    const read = () =>
      [target, ...crowd].map((entity) => {
        const { position, rotation } = level.world.get(entity, Transform)
        const { velocity, distance, arrived } = level.state(entity === target ? crowd[0] : entity)
        const [x, y, z] = [position.x, position.y, position.z]
        return {
          entity,
          position: [x, y, z],
          rotation: { y: rotation.y },
          velocity: [velocity.x, 0, velocity.z],
          distance,
          arrived,
        }
      })
    return { world: level.world, target, chase, read }
  }
  const original = start()
  for (const from of [0, 30, 60]) {
    const copy = start()
    for (const { entity, position, rotation, velocity } of original.read()) {
      copy.world.set(entity, Transform, { position, rotation })
      if (entity !== copy.target) copy.world.set(entity, NavAgent, { velocity })
    }
    original.chase(from, 30)
    copy.chase(from, 30)
    expect(copy.read()).toEqual(original.read())
  }
})
