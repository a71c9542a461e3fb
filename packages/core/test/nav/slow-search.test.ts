import { CharacterBody, Collider } from 'playset/core'
import { expect, test } from 'vitest'
import type { Xy } from '../collision/geometry.js'
import { apart, createLevel, seeded } from './level.js'

const CELL = 0.25
const RADIUS = 0.4

/** The length of the way from each cell of a fine grid to `goal`, through cells with at least `room` round them. */
function flood(clearances: number[], side: number, goal: number, room: number) {
  const costs = clearances.map(() => Infinity)
  costs[goal] = 0
  for (const open = [goal]; open.length > 0;) {
    for (const from of new Set(open.splice(0))) {
      for (const dx of [-1, 0, 1]) {
        for (const dy of [-1, 0, 1]) {
          const [to, column] = [from + dy * side + dx, (from % side) + dx]
          const cost = costs[from] + Math.hypot(dx, dy) * CELL
          if (column < 0 || column >= side || !(clearances[to] >= room) || cost >= costs[to] - 1e-9) continue
          costs[to] = cost
          open.push(to)
        }
      }
    }
  }
  return costs
}

test.each([
  { seed: 1, walls: 20, half: 9, plane: 'xy', unit: 1, body: false },
  { seed: 2, walls: 30, half: 9, plane: 'xz', unit: 32, body: false },
  { seed: 3, walls: 24, half: 9, plane: 'xz', unit: 1, body: true },
  { seed: 4, walls: 100, half: 20, plane: 'xy', unit: 16, body: false },
  { seed: 5, walls: 110, half: 24, plane: 'xz', unit: 0.01, body: false },
] as const)(
  'agents agree with a slow search, and keep out of walls: %o',
  ({ seed, walls, half, plane, unit, body }) => {
    const { scatter, marker, agent, where, clearance, state, run, errors } = createLevel(plane, unit)
    scatter(seed, walls, half)
    const side = ((half + 6) * 2) / CELL
    const pointOf = (cell: number): Xy => [
      ((cell % side) - side / 2) * CELL,
      (Math.floor(cell / side) - side / 2) * CELL,
    ]
    const clearances = Array.from({ length: side * side }, (_, cell) => clearance(pointOf(cell)))
    const random = seeded(seed + 100)
    function openCell() {
      for (;;) {
        const cell = Math.floor(random(0, side * side))
        if (clearances[cell] > 0.6 && pointOf(cell).every((value) => Math.abs(value) < half + 2)) return cell
      }
    }
    const goal = openCell()
    const target = marker(pointOf(goal))
    const roomy = flood(clearances, side, goal, RADIUS * 1.15 + 0.04)
    const tight = flood(clearances, side, goal, RADIUS - CELL * 0.71)
    const solid = [
      [CharacterBody, { topDown: true }],
      [Collider, { shape: 'circle', radius: RADIUS * unit, layer: 'agents', mask: ['default'] }],
    ] as const
    const walkers = Array.from({ length: 60 }, openCell).map((cell) => {
      const entity = agent(pointOf(cell), { target, speed: 12, avoidOthers: false }, ...(body ? solid : []))
      return { cell, entity, last: pointOf(cell), walked: 0 }
    })
    let nearest = Infinity
    run(500, (tick) => {
      for (const walker of walkers) {
        const now = where(walker.entity)
        const step = apart(now, walker.last)
        if (step > 0 && tick % 2 === 0) nearest = Math.min(nearest, clearance(now))
        walker.walked += step
        walker.last = now
      }
    })
    expect(nearest).toBeGreaterThan(RADIUS * 0.99)
    expect(walkers.filter(({ cell }) => roomy[cell] < Infinity).length).toBeGreaterThan(20)
    for (const { cell, entity, walked, last } of walkers) {
      const { arrived, reachable, velocity } = state(entity)
      expect(Math.hypot(velocity.x, velocity.y, velocity.z), `at ${last.join()}`).toBe(0)
      if (tight[cell] === Infinity) expect(reachable).toBe(false)
      if (roomy[cell] === Infinity) continue
      expect([arrived, reachable], `at ${last.join()}`).toEqual([true, true])
      expect(apart(last, pointOf(goal))).toBeLessThan(0.01)
      expect(walked).toBeLessThan(roomy[cell] * (walls > 50 ? 1.1 : 1.01) + 0.01)
    }
    expect(errors).toEqual([])
  },
)
