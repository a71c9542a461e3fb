import {
  CharacterBody,
  Collider,
  createWorld,
  MeshRenderer,
  NavAgent,
  raycast,
  RigidBody,
  Transform,
  type Component,
  type ComponentEntry,
  type World,
} from 'playset/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { hullPoints, MAX_HULL_POINTS } from '../../src/features/collision/3d/hull-points.js'

function worldWith(options = {}): World {
  const world = createWorld({ capacity: 1024, ...options })
  onTestFinished(() => world.dispose())
  return world
}

const weightless = [RigidBody, { gravityScale: 0, velocity: [0, 0, 1] }] as const

test.each<[string, 'rect' | 'box', ComponentEntry[], ComponentEntry[]]>([
  ['2D walls', 'rect', [], []],
  ['2D colliders of a character', 'rect', [[CharacterBody, { velocity: [1, 0, 0] }]], []],
  ['3D walls', 'box', [], []],
  ['3D colliders of a rigid body', 'box', [weightless], []],
  ['rigid bodies', 'box', [], [weightless]],
])('a chain of nested %s costs in step with its length', async (_, shape, onRoot, onEach) => {
  async function stepsUp(length: number): Promise<number> {
    const world = worldWith()
    world.spawn([Transform, { position: [0, -9, 0] }], [Collider, { shape }])
    world.spawn([Transform, { position: [0, -20, 0] }], NavAgent)
    await world.ready()
    const spy = vi.spyOn(world.hierarchy, 'parent')
    const links = [world.spawn(...onRoot)]
    for (let i = 0; i < length; i++) {
      links.push(world.spawnChild(links[i], [Transform, { position: [2, 0, 0] }], [Collider, { shape }], ...onEach))
    }
    world.step()
    for (const link of links) world.get(link, Transform).position.y = 1
    world.teleport(links[0], [0, 0, 0])
    world.step()
    world.restore(world.snapshot())
    const count = spy.mock.calls.length
    expect(raycast(world, { origin: [2 * length, 999, 0], direction: [0, -1, 0] })?.point.y).toBeCloseTo(length + 0.5)
    return count
  }
  expect(await stepsUp(200)).toBeLessThan((await stepsUp(20)) * 11)
})

const around = (count: number, point: (angle: number, i: number) => number[]) =>
  Array.from({ length: count }, (_, i) => point((i / count) * 2 * Math.PI, i))
const cylinder = around(18000, (angle, i) => [Math.cos(angle), i % 2, Math.sin(angle)])
const sphere = around(5000, (angle, i) => {
  const y = angle / Math.PI - 1
  return [Math.cos(i * 2.39996), y, Math.sin(i * 2.39996)].map((part, k) => (k === 1 ? y : part * Math.sqrt(1 - y * y)))
})
const grid = around(4096, (_, i) => [i & 15, ((i >> 4) & 15) / 1000, i >> 8])

test.each([
  ['cylinder', cylinder, 0.001],
  ['sphere', sphere, 0.01],
  ['thin, filled box', grid, 0],
])('the points chosen for the hull of a %s reach as far as all of them', (_, points, tolerance) => {
  const all = Float32Array.from(points.flat())
  const chosen = hullPoints(all)
  expect(chosen.length).toBeLessThanOrEqual(MAX_HULL_POINTS * 3)
  for (const [x, y, z] of sphere.filter((_point, i) => i % 37 === 0)) {
    const [ours, theirs] = [chosen, all].map((list) => {
      let reach = -Infinity
      for (let i = 0; i < list.length; i += 3) reach = Math.max(reach, list[i] * x + list[i + 1] * y + list[i + 2] * z)
      return reach
    })
    expect(theirs - ours).toBeLessThanOrEqual(tolerance)
  }
})

test.each([
  ['cylinder', cylinder],
  ['sphere', sphere],
])(
  'the hull of a finely divided %s collides',
  async (_, points) => {
    const faces = points.slice(2).map((_point, i) => `f ${i + 1} ${i + 2} ${i + 3}`)
    const file = [...points.map((point) => `v ${point.join(' ')}`), ...faces].join('\n')
    const world = worldWith({ read: async () => new TextEncoder().encode(file) })
    world.spawn([MeshRenderer, { src: 'fine.obj' }], [Collider, { shape: 'hull' }])
    await world.ready()
    world.step()
    expect(raycast(world, { origin: [0, 5, 0], direction: [0, -1, 0] })?.point.y).toBeCloseTo(1, 1)
    expect(raycast(world, { origin: [5, 0.1, 0], direction: [-1, 0, 0] })?.point.x).toBeCloseTo(1, 1)
  },
  30_000,
)

const BAD_MASKS = [1, true, [1], ['walls', null], [['walls']], { walls: true }]

test.each<[Component, string, unknown[]]>([
  [Collider, 'mask', BAD_MASKS],
  [CharacterBody, 'blockedBy', BAD_MASKS],
  [RigidBody, 'blockedBy', BAD_MASKS],
  [NavAgent, 'blockedBy', BAD_MASKS],
  [Collider, 'points', [3, null, 'a', [0, 0, 1, 0], [[0]], [['0', '0']], [null]]],
  [NavAgent, 'destination', [3, 'hero', [], [1], ['1', '2'], { y: 1 }]],
])('a bad value is refused at the write (%#)', (component, field, values) => {
  const world = worldWith()
  const entity = world.spawn(component)
  const hash = world.hash()
  const refusal = expect.objectContaining({ code: 'INVALID_VALUE' })
  for (const value of values) {
    expect(() => world.set(entity, component, { [field]: value })).toThrow(refusal)
    expect(() => Object.assign(world.get(entity, component), { [field]: value })).toThrow(refusal)
    expect(() => world.spawn([component, { [field]: value }])).toThrow(refusal)
  }
  expect(world.hash()).toBe(hash)
})

test('a query refuses a number as its mask', () => {
  const ray = { origin: [0, 0, 0], direction: [1, 0, 0], mask: 1 as never }
  expect(() => raycast(worldWith(), ray)).toThrow(expect.objectContaining({ code: 'INVALID_QUERY' }))
})
