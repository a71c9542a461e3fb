import { CharacterBody, Collider, createWorld, MeshRenderer, raycast, RigidBody, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { stage } from './stage.js'

/** A valley along z: 2 high at x = ±4, and 0 in the middle. */
const VALLEY =
  'mtllib none.mtl\nv -4 2 -4\nv -4 2 4\nv 0 0 -4\nv 0 0 4\nv 4 2 -4\nv 4 2 4\no a\nf 1 2 4 3\no b\nf 3 4 6 5\n'

function read(url) {
  if (url === 'valley.obj') return new TextEncoder().encode(VALLEY)
  throw new Error('not found')
}

const heightAt = (world, x, z = 0.01) => raycast(world, { origin: [x, 20, z], direction: [0, -1, 0] })?.point.y

test.each([
  ['mesh', 1],
  ['hull', 4],
])('a %s takes its OBJ model, scaled, by the first tick', async (shape, height) => {
  const world = createWorld({ read })
  world.spawn([Transform, { scale: [-1, 2, 1] }], [Collider, { shape }], [MeshRenderer, { src: 'valley.obj' }])
  await world.ready()
  expect(heightAt(world, 1)).toBeCloseTo(height, 3)
  world.dispose()
})

test.each([
  ['box', 0.4, 0.5],
  ['sphere', 0.3, 0.4],
  ['cylinder', 0.4, 0.5],
  ['cone', 0.25, 0],
  ['capsule', 0.3, 0.9],
  ['torus', 0.3, 0.4],
])('the built-in %s is a hull and a mesh', async (shape, x, y) => {
  const { world, put } = await stage()
  put('', [0, 0, 0], { shape: 'hull' }, [MeshRenderer, { shape }])
  put('', [5, 0, 0], { shape: 'mesh' }, [MeshRenderer, { shape }])
  expect([heightAt(world, x), heightAt(world, 5 + x)]).toEqual([expect.closeTo(y, 1), expect.closeTo(y, 1)])
})

test('a model asked for within a tick is there from the next, cached or not', async () => {
  const { world, put } = await stage({ read })
  const seen = []
  world.addSystem(() => void put('', [world.tick * 20, 0, 0], { shape: 'mesh' }, [MeshRenderer, { src: 'valley.obj' }]))
  world.addSystem(() => void seen.push([0, 20, 40].filter((x) => heightAt(world, x + 1) !== undefined)), {
    phase: 'late',
  })
  for (let tick = 0; tick < 3; tick++) {
    world.step()
    await world.ready()
  }
  expect(seen).toEqual([[], [0], [0, 20]])
})

test('a collider follows its renderer, and a missing file is reported once', async () => {
  const { world, put, run, errors } = await stage({ read })
  const entity = put('', [0, 0, 0], { shape: 'hull' }, MeshRenderer)
  for (const [values, height] of [
    [{ shape: 'capsule' }, 1],
    [{ src: 'valley.obj' }, 2],
    [{ src: 'gone.obj' }, undefined],
  ]) {
    world.set(entity, MeshRenderer, values)
    run()
    await world.ready()
    expect(heightAt(world, 0)).toEqual(height && expect.closeTo(height, 2))
  }
  run(3)
  expect(errors).toMatchObject([{ message: expect.stringContaining('gone.obj') }])
})

test('a hull comes to rest on a mesh, and a character walks through its valley', async () => {
  const { world, put, run, at } = await stage({ read })
  put('valley', [0, 0, 0], { shape: 'mesh' }, [MeshRenderer, { src: 'valley.obj' }])
  const ball = put('ball', [0, 2, -3], { shape: 'hull' }, [MeshRenderer, { shape: 'sphere' }], RigidBody)
  const hero = put('hero', [-3, 2.7, 1], { shape: 'capsule' }, CharacterBody)
  await world.ready()
  const body = world.get(hero, CharacterBody)
  body.velocity.y = -30
  run()
  for (let tick = 0; tick < 120; tick++) {
    Object.assign(body.velocity, { x: 3, y: -0.3 })
    run()
    expect(body.onFloor).toBe(true)
  }
  expect([at(hero).x, at(ball).y]).toEqual([expect.closeTo(3, 1), expect.closeTo(0.55, 1)])
})

test.each([
  ['hull', [], 'flat model'],
  ['mesh', [RigidBody], 'Use "hull"'],
])('a plane as a %s that cannot be is refused', async (shape, body, words) => {
  const { put, run, errors } = await stage()
  put('', [0, 0, 0], { shape }, [MeshRenderer, { shape: 'plane' }], ...body)
  run(2)
  expect(errors).toMatchObject([{ code: 'INVALID_COLLIDER', message: expect.stringContaining(words) }])
})
