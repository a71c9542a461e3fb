import { Area, Collider, createWorld, Transform } from 'playset/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Quadtree } from '../../src/features/collision/2d/quadtree.js'
import { Shapes } from '../../src/features/collision/2d/shapes.js'
import { TouchTest } from '../../src/features/collision/2d/touch-test.js'
import { Layers } from '../../src/features/collision/shared/layers.js'

/** How often each costly step is taken while `run` runs. */
function countWork(run: () => void) {
  const spies = {
    shifts: vi.spyOn(Shapes.prototype, 'shift'),
    moves: vi.spyOn(Shapes.prototype, 'move'),
    puts: vi.spyOn(Quadtree.prototype, 'put'),
    searches: vi.spyOn(Quadtree.prototype, 'search'),
    masks: vi.spyOn(Layers.prototype, 'covers'),
    tests: vi.spyOn(TouchTest.prototype, 'touches'),
  }
  run()
  const counts = Object.fromEntries(Object.entries(spies).map(([name, spy]) => [name, spy.mock.calls.length]))
  vi.restoreAllMocks()
  return counts
}

function tiled(side: number) {
  const world = createWorld()
  onTestFinished(() => world.dispose())
  for (let i = 0; i < side * side; i++)
    world.spawn([Transform, { position: [i % side, Math.floor(i / side), 0] }], Collider)
  const walker = world.spawn([Transform, { position: [2.3, 2.3, 0] }], Collider, Area)
  world.step()
  return { world, walker }
}

test('shapes at rest cost nothing, in contact or not', () => {
  const { world } = tiled(20)
  expect(countWork(() => world.step(20))).toEqual({ shifts: 0, moves: 0, puts: 0, searches: 0, masks: 0, tests: 0 })
})

test('a crowd on one point that ignores itself is not compared pair by pair', () => {
  const { world } = tiled(1)
  for (let i = 0; i < 1000; i++) world.spawn([Collider, { layer: 'shots', mask: ['default'] }], Area)
  expect(countWork(() => world.step()).masks).toBeLessThan(5000)
})

test('a moving shape costs the same among 100 static ones as among 2,500', () => {
  const [few, many] = [10, 50].map((side) => {
    const { world, walker } = tiled(side)
    world.addSystem(() => void (world.get(walker, Transform).position.x += 0.1))
    return countWork(() => world.step(20))
  })
  expect(few.puts).toBeGreaterThan(0)
  expect(few.tests).toBeGreaterThan(0)
  expect(many).toEqual(few)
})
