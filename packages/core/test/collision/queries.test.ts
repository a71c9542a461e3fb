import { Area, Collider, KinematicBody, overlap, raycast, shapeCast, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { createScene } from './scene.js'

const RIGHT = { origin: [-5, 0, 0], direction: [1, 0, 0] } as const

test('an empty world has nothing to find', () => {
  const { world } = createScene()
  expect(raycast(world, RIGHT)).toBeUndefined()
  expect(shapeCast(world, { ...RIGHT, shape: 'circle' })).toBeUndefined()
  expect(overlap(world, { shape: 'rect' })).toEqual([])
})

test('a ray gives the point, normal and distance, up to its length', () => {
  const { world, put } = createScene()
  const entity = put('box', 0, { size: 2 })
  const hit = raycast(world, { origin: [-5, 0.5, 3], direction: [2, 0, 0] })!
  expect(hit).toMatchObject({ entity, point: { y: 0.5, z: 3 }, normal: { x: -1, y: 0, z: 0 } })
  expect([hit.point.x, hit.distance]).toEqual([-1, 4])
  expect(raycast(world, { ...RIGHT, distance: 4 })?.entity).toBe(entity)
  expect(raycast(world, { ...RIGHT, distance: 3.999 })).toBeUndefined()
})

test('a ray from inside hits at once, and one that leaves a surface does not', () => {
  const { world, put } = createScene()
  const entity = put('box', 0, { size: 2 })
  const inside = { entity, distance: 0, point: { x: 0, y: 0, z: 9 }, normal: { x: 0, y: 0, z: 1 } }
  expect(raycast(world, { origin: [0, 0, 9], direction: [0, 0, -1] })).toEqual(inside)
  expect(raycast(world, { origin: [1, 0, 0], direction: [1, 1, 0] })).toBeUndefined()
  expect(raycast(world, { origin: [1, 0, 0], direction: [-1, 1, 0] })?.distance).toBe(0)
})

test('a ray from anywhere inside a concave polygon hits at once, whichever way it points', () => {
  const { world, put } = createScene()
  const points = [
    [0, 0],
    [4, 0],
    [4, 2],
    [2, 2],
    [2, 4],
    [0, 4],
  ]
  put('corner', 0, { shape: 'polygon', points })
  const inside = { distance: 0, normal: { x: expect.any(Number), y: expect.any(Number), z: expect.any(Number) } }
  for (const origin of [
    [1, 1, 0],
    [3, 1, 0],
    [1, 3, 0],
  ]) {
    for (const direction of [
      [1, 1, 0],
      [-1, -1, 0],
      [1, -1, 0],
      [1, 0, 0],
      [0, 0, -1],
    ]) {
      expect(raycast(world, { origin, direction })).toMatchObject(inside)
    }
  }
})

test('a ray does not slip between two tiles, and a shape slides over them', () => {
  const { world, put } = createScene()
  const tiles = [0, 1, 2, 3].map((x) => put('tile', [x, 0, 0]))
  const down = { origin: [1.5, 5, 0], direction: [0, -1, 0] } as const
  expect(raycast(world, down)).toMatchObject({ entity: tiles[1], normal: { x: 0, y: 1, z: 0 } })
  for (const shape of ['rect', 'circle'] as const) {
    expect(shapeCast(world, { shape, origin: [0, 1, 0], direction: [1, 0, 0] })).toBeUndefined()
    expect(shapeCast(world, { shape, ...down })?.distance).toBeCloseTo(4, 4)
  }
})

test('exclude takes a name, and leaves out all the colliders of a body', () => {
  const { world, put } = createScene()
  const arm = world.spawnChild(put('hero', 0, {}, KinematicBody), [Transform, { position: [1, 0, 0] }], Collider)
  const smoke = put('smoke', [3, 0, 0], {}, Area)
  const wall = put('wall', [5, 0, 0])
  expect(raycast(world, { ...RIGHT, exclude: 'hero' })?.entity).toBe(smoke)
  expect(raycast(world, { ...RIGHT, exclude: 'hero', areas: false })?.entity).toBe(wall)
  expect(overlap(world, { shape: 'circle', radius: 1, exclude: arm })).toEqual([world.find('hero')])
})

test('a list of points may be filled anew for each query', () => {
  const { world, put } = createScene()
  const far = put('far', [9, 0, 0])
  const points = [
    [0, -1],
    [1, 0],
    [0, 1],
  ]
  expect(overlap(world, { shape: 'polygon', points })).toEqual([])
  points[1][0] = 20
  expect(overlap(world, { shape: 'polygon', points })).toEqual([far])
})

test('a query that makes no sense says why', () => {
  const { world, put } = createScene()
  put('box', 0)
  const refusal = (text: string) =>
    expect.objectContaining({ code: 'INVALID_QUERY', message: expect.stringContaining(text) })
  expect(() => raycast(world, { ...RIGHT, direction: [0, 0, 0] })).toThrow(refusal('no direction'))
  expect(() => raycast(world, { ...RIGHT, origin: [NaN, 0, 0] })).toThrow(refusal('origin (NaN'))
  expect(() => raycast(world, { ...RIGHT, distance: -1 })).toThrow(refusal('distance -1'))
  expect(() => overlap(world, { shape: 'circle', radius: -1 })).toThrow(refusal('radius -1'))
  expect(() => shapeCast(world, { ...RIGHT, shape: 'polygon' })).toThrow(refusal('0 points'))
})
