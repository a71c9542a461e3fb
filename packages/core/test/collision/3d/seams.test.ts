import { Capsule, Cuboid } from '@dimforge/rapier3d-deterministic-compat'
import { describe, expect, test } from 'vitest'
import { gapOfBox, gapOfCapsule } from '../../../src/features/collision/3d/box-gaps.js'
import { NO_TURN, rotated } from '../../../src/engine.js'
import { vector, ZERO } from '../../../src/features/collision/shared/vectors.js'
import { Collider, KinematicBody, MeshRenderer, quaternionFromEuler, RigidBody, Transform } from 'playset/core'
import { near, stage } from './stage.js'

/** Each rests with its middle 0.5 above the floor. */
const SHAPES = {
  crate: [{ shape: 'box' }, {}],
  plank: [{ shape: 'box', size: [3, 1, 0.8] }, {}],
  ball: [{ shape: 'sphere' }, {}],
  pawn: [{ shape: 'capsule', radius: 0.3, height: 1 }, { lockRotation: 'xyz' }],
}

/** A floor, a turned one, a wall and a ceiling: the rotations of all that is in the scene, gravity included. */
const TURNS = [
  [0, 0, 0],
  [0.4, 0.7, 0.3],
  [Math.PI / 2, 0, 0],
  [Math.PI, 1, 0],
]

/** What a slide over one slab gives. */
const SMOOTH = { hop: expect.closeTo(0, 1.8), share: expect.closeTo(1, 1.7) }

/** Slides a body over what `build` puts under a level. Gives its highest hop, and the share of the way that it went. */
async function slides(name, angles, speed, build, options = {}) {
  const turn = quaternionFromEuler(vector(...angles))
  const inWorld = (x, y, z) => rotated(vector(x, y, z), turn)
  const { world, put, run, at } = await stage({ gravity: inWorld(0, -9.81, 0), ...options })
  build(world, world.spawn([Transform, { rotation: angles }]))
  const [shape, values] = SHAPES[name]
  const body = put('', { position: inWorld(0, 0.5, 0.2), rotation: angles }, shape, [
    RigidBody,
    { friction: 0, ...values },
  ])
  await world.ready()
  run(45)
  world.set(body, RigidBody, { velocity: inWorld(speed, 0, speed / 40) })
  const back = { ...turn, w: -turn.w }
  let hop = 0
  for (let tick = 0; tick < 50; tick++) {
    run()
    hop = Math.max(hop, Math.abs(rotated(at(body), back).y - 0.5))
  }
  return { hop, share: rotated(at(body), back).x / ((speed * 50) / 60) }
}

/** Rows of boxes of any length, width and depth, with their tops at 0. */
const boxes =
  (collider = { shape: 'box' }, ...others) =>
  (world, level) => {
    for (let z = -2; z < 2;) {
      const width = 0.5 + world.random() * 1.5
      for (let x = -3; x < 28;) {
        const size = [0.3 + world.random() * 2, 0.2 + world.random(), width]
        const position = [x + size[0] / 2, -size[1] / 2, z + width / 2]
        world.spawnChild(level, [Transform, { position, scale: size }], [Collider, collider], ...others)
        x += size[0]
      }
      z += width
    }
  }

/** A level floor of unit squares, or of closed cubes, as an OBJ file. */
function tiles(isClosed) {
  const lines = []
  const face = (...corners) => lines.push(...corners.map((corner) => `v ${corner.join(' ')}`), 'f -4 -3 -2 -1')
  for (let i = 0; i < 33 * 4; i++) {
    const [x, z] = [(i >> 2) - 3, (i % 4) - 2]
    const top = [
      [x, 0, z],
      [x, 0, z + 1],
      [x + 1, 0, z + 1],
      [x + 1, 0, z],
    ]
    const bottom = top.map(([cornerX, , cornerZ]) => [cornerX, -1, cornerZ])
    face(...top)
    if (!isClosed) continue
    face(...bottom.toReversed())
    for (let k = 0; k < 4; k++) face(top[(k + 1) % 4], top[k], bottom[k], bottom[(k + 1) % 4])
  }
  return Buffer.from(lines.join('\n'))
}

describe.each(Object.keys(SHAPES))('a %s', (name) => {
  test.each(TURNS)('slides over flush boxes that are turned by %d, %d, %d', async (...angles) => {
    for (const speed of [2, 30]) expect(await slides(name, angles, speed, boxes())).toEqual(SMOOTH)
  })

  test('slides over flush kinematic boxes, hulls and meshes', async () => {
    expect(await slides(name, TURNS[1], 6, boxes({ shape: 'box' }, KinematicBody))).toEqual(SMOOTH)
    for (const shape of ['hull', 'mesh'])
      expect(await slides(name, TURNS[1], 6, boxes({ shape }, MeshRenderer))).toEqual(SMOOTH)
  })

  test.each([false, true])('slides over the inner edges of a mesh, of closed cubes: %s', async (isClosed) => {
    const build = (world, level) =>
      world.spawnChild(level, [MeshRenderer, { src: '/floor.obj' }], [Collider, { shape: 'mesh' }])
    for (const speed of [3, 30])
      expect(await slides(name, TURNS[1], speed, build, { read: () => tiles(isClosed) })).toEqual(SMOOTH)
  })
})

test.each([3, 100])('a crate at %d is still stopped by a low lip, and by a thin wall', async (speed) => {
  for (const height of [0.05, 3]) {
    const { world, put, run, at } = await stage()
    boxes()(world, world.spawn())
    put('', [3, height / 2, 0], { size: [0.02, height, 9] })
    const crate = put('', [0, 0.5, 0], {}, [RigidBody, { friction: 0, lockRotation: 'xyz' }])
    run(10)
    world.set(crate, RigidBody, { velocity: [speed, 0, 0] })
    run(70)
    expect(at(crate).x).toBeLessThan(2.52)
  }
})

test('a fast crate that slides over a mesh is stopped by a wall of that mesh', async () => {
  const wall = '\nv 9 0 -2\nv 9 0 2\nv 9 3 2\nv 9 3 -2\nf -4 -3 -2 -1'
  const { world, put, run, at } = await stage({ read: () => Buffer.from(tiles(false) + wall) })
  put('', [0, 0, 0], { shape: 'mesh' }, [MeshRenderer, { src: '/room.obj' }])
  const crate = put('', [0, 0.5, 0], {}, [RigidBody, { friction: 0, lockRotation: 'xyz' }])
  await world.ready()
  run(10)
  world.set(crate, RigidBody, { velocity: [150, 0, 0] })
  run(30)
  expect(at(crate).x).toBeCloseTo(8.5, 1)
})

test('bodies that tumble onto tiles stay above them, go on exactly after a restore, and sleep', async () => {
  const { world, put, run, at } = await stage()
  boxes()(world, world.spawn())
  for (const z of [-2, 2]) put('', [14, 1, z], { size: [34, 2, 0.2] })
  const bodies = Array.from({ length: 20 }, (_, i) =>
    put('', { position: [2 + i, 1 + (i % 4), 0], rotation: [i, i * 2, 0] }, { size: 0.2 + (i % 3) * 0.3 }, [
      RigidBody,
      { velocity: [2, -i, 0] },
    ]),
  )
  run(30)
  const saved = world.snapshot()
  run(60)
  const hash = world.hash()
  world.restore(saved)
  run(60)
  expect(world.hash()).toBe(hash)
  run(300)
  for (const body of bodies) {
    expect(at(body).y).toBeGreaterThan(0.09)
    expect(world.get(body, RigidBody).velocity).toMatchObject(ZERO)
  }
})

test.each([1, -1])('a crate slides off a mesh of the scale %d, and stays inside one', async (mirror) => {
  const { world, put, run, at } = await stage()
  put('', { position: [0, -1, 0], scale: [4 * mirror, 2, 4] }, { shape: 'mesh' }, MeshRenderer)
  const [outside, inside] = [0.25, -1.75].map((y) => put('', [0, y, 0], { size: 0.5 }, [RigidBody, { friction: 0 }]))
  run(20)
  for (const crate of [outside, inside]) world.set(crate, RigidBody, { velocity: [1, 0, 0] })
  run(115)
  expect(at(outside)).toEqual(near(115 / 60, 0.25, 0))
  expect(at(inside)).toEqual(near(1.75, -1.75, 0, 1))
  run(90)
  expect(at(outside).y).toBeLessThan(-1)
})

test("the gaps from a box are Rapier's", async () => {
  const { world } = await stage()
  const spread = (reach) => vector(...[0, 0, 0].map(() => (world.random() * 2 - 1) * reach))
  const box = new Cuboid(1, 0.5, 0.8)
  let compared = 0
  for (let i = 0; i < 400; i++) {
    const [position, turn] = [spread(1.5), quaternionFromEuler(spread(3))]
    const isBox = i % 2 === 0
    const shape = isBox ? new Cuboid(0.3, 0.7, 0.3) : new Capsule(0.4, 0.3)
    const gap = (isBox ? gapOfBox : gapOfCapsule)(vector(0.3, 0.7, 0.3), position, turn, box.halfExtents)
    const { distance } = box.contactShape(ZERO, NO_TURN, shape, position, turn, 9)
    if (!gap || (isBox && distance > 0)) continue
    expect(gap.distance).toBeCloseTo(distance, 2)
    compared++
  }
  expect(compared).toBeGreaterThan(150)
})
