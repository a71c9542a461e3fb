import { Joint, MeshRenderer, RigidBody } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { describeCorpus } from '../corpus.js'
import { stage as stage3D } from './3d/stage.js'
import { stage as stage2D } from './rigid-2d/stage.js'

describe.each([
  ['2D', stage2D],
  ['3D', stage3D],
])('in %s, a plank that is hinged to the world', (_, stage) => {
  /** It reaches from its hinge at the origin to x = 2, and its underside is at y = -0.1. */
  async function plank(joint = {}) {
    const scene = await stage()
    const hinge = { type: 'hinge', anchor: [-1, 0, 0], axis: [0, 0, 1], ...joint }
    const entity = scene.put('plank', [1, 0, 0], { size: [2, 0.2, 1] }, RigidBody, [Joint, hinge])
    scene.put('post', [0, 0, 0], { size: [1, 1, 2] })
    return { ...scene, angle: () => scene.world.get(entity, Joint).position }
  }

  test('swings through the post that it starts in, lands on the floor, and repeats from a save', async () => {
    const { world, put, angle } = await plank()
    put('floor', [0, -1.6, 0], { size: [9, 1, 9] })
    world.step(5)
    const saved = world.snapshot()
    world.step(90)
    expect(angle()).toBeCloseTo(-0.53, 1)
    const hash = world.hash()
    world.restore(saved)
    world.step(90)
    expect(world.hash()).toBe(hash)
  })

  test.each([0, 0.04])('rests on a support that it starts %f deep in', async (depth) => {
    const { world, put, angle } = await plank()
    put('support', [2, depth - 0.6, 0], { size: [1, 1, 2] })
    world.step(60)
    expect(angle()).toBeCloseTo(0, 1)
  })

  test('lies on a floor that keeps it from turning either way', async () => {
    const { world, put, angle } = await plank({ anchor: [-0.7, 0, 0] })
    put('floor', [0, -0.6, 0], { size: [9, 1, 9] })
    world.step(60)
    expect(angle()).toBeCloseTo(0, 1)
  })

  test('is held by the post with `collide`', async () => {
    const { world, angle } = await plank({ collide: true })
    world.step(20)
    expect(Math.abs(angle())).toBeLessThan(0.2)
  })
})

describeCorpus('KayKit', (corpus) => {
  test('a door turns in its frame', async () => {
    const { world, put, floor } = await stage3D({ read: () => corpus.read('gltf/KayKitDungeon/wall_doorway.glb') })
    const src = '/doorway.glb'
    floor()
    put('frame', [0, 0, 0], { shape: 'mesh' }, [MeshRenderer, { src, omit: ['wall_doorway_door'] }])
    const door = put(
      'door',
      [-0.82, 0, 0],
      { shape: 'hull' },
      [MeshRenderer, { src, node: 'wall_doorway_door' }],
      RigidBody,
      [Joint, { type: 'hinge', motorTarget: 1, frequency: 1, damping: 1 }],
    )
    await world.ready()
    world.step(120)
    expect(world.get(door, Joint).position).toBeCloseTo(1, 1)
  })
})
