// Crowds in which each member moves and then asks, so that queries use their grid, their tree of pending shapes and
// what they keep from the query before.

import { Area, KinematicBody, overlap, raycast, shapeCast, StaticBody, type Entity } from 'playset/core'
import { expect, test } from 'vitest'
import { stage } from './3d/stage.js'
import { createScene } from './scene.js'

/** A rect where `radius` is 0, and otherwise a circle with no `half`. */
interface Flat {
  at: number[]
  readonly half: number[]
  readonly radius: number
}

function overlapsSlowly(a: Flat, b: Flat): boolean {
  const gaps = [0, 1].map((k) => Math.abs(a.at[k] - b.at[k]) - a.half[k] - b.half[k])
  if (gaps.every((gap) => gap < 0)) return true
  return gaps.reduce((sum, gap) => sum + Math.max(0, gap) ** 2, 0) < (a.radius + b.radius) ** 2
}

const valuesOf = ({ half, radius }: Flat) =>
  radius > 0 ? ({ shape: 'circle', radius } as const) : ({ shape: 'rect', size: [half[0] * 2, half[1] * 2] } as const)

test.each([0, -1e4, 3e10])('2D overlaps equal brute force in a crowd round %d that moves and changes', (centre) => {
  const { world, put, move } = createScene()
  // Quarters are exact, and make many shapes just touch.
  const upTo = (most: number) => Math.ceil(world.random() * most * 4) / 4
  const spot = () => [centre + upTo(24) - 12, upTo(24) - 12]
  const flat = (most: number): Flat =>
    world.random() < 0.5
      ? { at: spot(), half: [0, 0], radius: upTo(most) }
      : { at: spot(), half: [upTo(most), upTo(most)], radius: 0 }
  const crowd = new Map<Entity, Flat>()
  let hits = 0
  for (let tick = 0; tick < 12; tick++) {
    while (crowd.size < 100) {
      const shape = flat(world.random() < 0.1 ? 6 : 0.75)
      const body = [Area, StaticBody, KinematicBody][crowd.size % 3]
      crowd.set(put('', shape.at, { ...valuesOf(shape), mask: [] }, body), shape)
    }
    for (const [entity, shape] of crowd) {
      const asked = flat(world.random() < 0.1 ? 15 : 2)
      const expected = [...crowd].filter(([, other]) => overlapsSlowly(asked, other)).map(([other]) => other)
      expect(overlap(world, { ...valuesOf(asked), position: asked.at })).toEqual(expected)
      hits += expected.length
      shape.at = world.random() < 0.2 ? spot() : shape.at.map((part) => part + upTo(0.75) - 0.5)
      move(entity, shape.at)
      if (world.random() > 0.15) continue
      world.destroy(entity)
      crowd.delete(entity)
    }
    world.step()
  }
  expect(hits).toBeGreaterThan(3000)
})

test.each([
  ['the ground', [30, 2, 30]],
  ['a wall', [30, 30, 2]],
  ['a side wall', [2, 30, 30]],
])('3D queries equal brute force in a crowd that moves on %s', async (_, extent) => {
  const { world, put, move } = await stage()
  const spot = () => extent.map((size) => world.random() * size)
  const crowd = new Map<Entity, number[]>()
  let hits = 0
  for (let tick = 0; tick < 4; tick++) {
    while (crowd.size < 80) {
      const at = spot()
      crowd.set(put('', at, { shape: 'sphere', radius: 1, mask: [] }, Area), at)
    }
    for (const entity of crowd.keys()) {
      const [origin, target] = [spot(), spot()]
      const radius = 1 + world.random() * 2
      const offsets = [...crowd.values()].map((at) => at.map((part, k) => part - origin[k]))
      const expected = [...crowd.keys()].filter((__, n) => Math.hypot(...offsets[n]) < radius + 1.0001)
      expect(overlap(world, { shape: 'sphere', radius, position: origin })).toEqual(expected)
      hits += expected.length

      const direction = target.map((part, k) => part - origin[k])
      const reaches = offsets.map((to) => {
        const along = to.reduce((sum, part, k) => sum + part * direction[k], 0) / Math.hypot(...direction)
        const half = Math.sqrt(1 - Math.hypot(...to) ** 2 + along ** 2)
        return along + half >= 0 ? Math.max(0, along - half) : Infinity
      })
      expect(raycast(world, { origin, direction })?.distance ?? Infinity).toBeCloseTo(Math.min(...reaches), 2)

      crowd.set(entity, target)
      move(entity, target)
      if (world.random() > 0.1) continue
      world.destroy(entity)
      crowd.delete(entity)
    }
    world.step()
  }
  expect(hits).toBeGreaterThan(200)
})

test('a query neither takes from the one before nor changes its result', () => {
  const { world, put } = createScene()
  const [right, above] = [put('right', [3, 0, 0]), put('above', [0, 3, 0])]
  const bar = { shape: 'rect', size: [8, 1] } as const
  const found = overlap(world, bar)
  const hit = shapeCast(world, { shape: 'circle', origin: 0, direction: [1, 0, 0] })
  const copy = structuredClone(hit)
  expect(overlap(world, { ...bar, rotation: [0, 0, Math.PI / 2] })).toEqual([above])
  expect(overlap(world, { ...bar, exclude: [right] })).toEqual([])
  for (let i = 0; i < 2; i++) {
    expect(() => overlap(world, { ...bar, size: [0, 1] })).toThrow('size (0, 1)')
    expect(() => overlap(world, { ...bar, sise: 1 } as never)).toThrow('no option "sise"')
  }
  expect(overlap(world, bar)).toEqual([right])
  expect(overlap(world, { shape: 'rect' })).toEqual([])
  expect(raycast(world, { origin: 0, direction: [0, 1, 0] })?.entity).toBe(above)
  expect([found, hit]).toEqual([[right], copy])
})
