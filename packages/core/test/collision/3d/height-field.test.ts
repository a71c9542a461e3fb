import { CharacterBody, Collider, raycast, RigidBody } from 'playset/core'
import { Mesh, PlaneGeometry, Raycaster, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { stage } from './stage.js'

const heights = Array.from({ length: 9 }, (_, z) =>
  Array.from({ length: 13 }, (_, x) => Math.sin(x / 2) * Math.cos(z / 3)),
)
const hills = { shape: 'heightfield', heights, size: [24, 0.8, 16] }
const groundAt = (world, x, z) =>
  raycast(world, { origin: [x, 9, z], direction: [0, -1, 0], mask: ['default'] })?.point.y

test("its surface is that of three's PlaneGeometry with the same heights, and follows new ones", async () => {
  const { world, put } = await stage()
  const field = put('hills', [0, 0, 0], hills)
  const geometry = new PlaneGeometry(24, 16, 12, 8).rotateX(-Math.PI / 2)
  heights.flat().forEach((height, i) => geometry.attributes.position.setY(i, height * 0.8))
  for (let i = 0; i < 50; i++) {
    const [x, z] = [world.random() * 24 - 12, world.random() * 16 - 8]
    const [hit] = new Raycaster(new Vector3(x, 9, z), new Vector3(0, -1, 0)).intersectObject(new Mesh(geometry))
    expect(groundAt(world, x, z)).toBeCloseTo(hit.point.y, 4)
  }
  expect(groundAt(world, 12.1, 0)).toBeUndefined()
  world.set(field, Collider, {
    heights: [
      [5, 5],
      [5, 5],
    ],
  })
  expect(groundAt(world, 1, 2)).toBeCloseTo(4)
})

test('it carries characters and rigid bodies, the same after a restore', async () => {
  const { world, put, at, errors } = await stage()
  put('hills', [0, 0, 0], hills)
  const ball = put('ball', [2, 3, 4], { shape: 'sphere', layer: 'things' }, RigidBody)
  const hero = put('hero', [-10, 2.5, 0], { shape: 'capsule', layer: 'things' }, [
    CharacterBody,
    { velocity: [6, -9, 0] },
  ])
  world.step(30)
  const save = world.snapshot()
  world.step(120)
  expect(at(hero).x).toBeGreaterThan(4)
  expect(at(hero).y - groundAt(world, at(hero).x, at(hero).z)).toBeCloseTo(1, 1)
  expect(at(ball).y - groundAt(world, at(ball).x, at(ball).z)).toBeCloseTo(0.5, 1)
  const expected = world.hash()
  for (const target of [world, (await stage()).world]) {
    target.restore(save)
    await target.ready()
    target.step(120)
    expect(target.hash()).toBe(expected)
  }
  expect(errors).toEqual([])
})

test('bad heights are refused, and a field that cannot be is reported', async () => {
  const { world, put, errors } = await stage()
  for (const bad of [
    [1, 2],
    [[1, 2]],
    [[1, 2], [1]],
    [
      [1, 2],
      [1, NaN],
    ],
  ]) {
    expect(() => put('bad', [0, 0, 0], { ...hills, heights: bad })).toThrow('rows')
  }
  put('empty', [0, 0, 0], { shape: 'heightfield' })
  put('rigid', [0, 0, 0], hills, RigidBody)
  world.step(2)
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringContaining('no heights'),
    expect.stringContaining('cannot be a rigid'),
  ])
})
