import fc from 'fast-check'
import {
  Animator,
  CharacterBody,
  Collider,
  FootIk,
  Freeze,
  LookAt,
  MeshRenderer,
  Part,
  RootMotion,
  Transform,
  TwoBoneIk,
  type Entity,
  type World,
} from 'playset/core'
import { Matrix4, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { worldWith } from '../animation/models.js'
import { describeCorpus } from '../corpus.js'
import { expectNear, FIGURE, figureWorld, gapBetween, placeOf } from './figure-world.js'
import { figure } from './figure.js'

const pointOf = (world: World, entity: Entity) => new Vector3().copy(world.worldPosition(entity))
const axisOf = (world: World, entity: Entity, axis: number) =>
  new Vector3().setFromMatrixColumn(new Matrix4().fromArray(world.worldMatrix(entity)), axis).normalize()
const placed = [Transform, { position: [5, 1, -2], rotation: [0, 0.7, 0], scale: 2 }] as const

describe('LookAt', () => {
  test('faces its target while the body moves, and lets go when that is gone', async () => {
    const { world, part } = await figureWorld({ clip: 'Idle' }, { more: [placed] })
    const bird = world.spawn([Transform, { position: [14, 7, 0] }])
    const head = part('head', [LookAt, { target: bird, offset: [0, 1, 0] }])
    world.step(60)
    expect(axisOf(world, head, 2).angleTo(new Vector3(14, 8, 0).sub(pointOf(world, head)))).toBeLessThan(0.005)
    world.destroy(bird)
    world.step(13)
    expectNear(axisOf(world, head, 2).toArray(), [Math.sin(0.7), 0, Math.cos(0.7)])
  })

  test('keeps to its limit and never jumps, as its goal circles it', async () => {
    const { world, part } = await figureWorld({ speed: 0 })
    const head = part('head', [LookAt, { limit: 1 }])
    const yaws = Array.from({ length: 200 }, (_, tick) => {
      world.set(head, LookAt, { point: [Math.sin(tick / 25), 1.7, Math.cos(tick / 25)] })
      world.step()
      const { x, z } = axisOf(world, head, 2)
      return Math.atan2(x, z)
    })
    expect([Math.max(...yaws), Math.min(...yaws)]).toEqual([expect.closeTo(1), expect.closeTo(-1)])
    expect(gapBetween(yaws.slice(1), yaws)).toBeLessThan(0.06)
  })
})

describe('TwoBoneIk', () => {
  test('puts the hand on any point in reach, points at any other, and stretches no bone', async () => {
    const { world, part } = await figureWorld({ clip: 'Walk' }, { more: [placed] })
    const [arm, forearm, hand] = [part('arm'), part('forearm'), part('hand', [TwoBoneIk, { fade: 0 }])]
    const bone = 2 * Math.hypot(0.3, 0.05)
    const coordinate = fc.double({ min: -1.2, max: 1.2, noNaN: true })
    const property = fc.property(coordinate, coordinate, coordinate, (x, y, z) => {
      const point = pointOf(world, arm).add({ x, y, z })
      world.set(hand, TwoBoneIk, { point })
      world.step()
      const [shoulder, elbow, wrist] = [arm, forearm, hand].map((entity) => pointOf(world, entity))
      const expected = point
        .sub(shoulder)
        .clampLength(0, 2 * bone)
        .add(shoulder)
      expectNear([...wrist, shoulder.distanceTo(elbow), elbow.distanceTo(wrist)], [...expected, bone, bone])
    })
    fc.assert(property, { seed: 17, numRuns: 200 })
  })

  test.each([1, -1])('points the elbow along a pole of y = %d', async (y) => {
    const { world, part } = await figureWorld({ speed: 0 })
    const forearm = part('forearm')
    part('hand', [TwoBoneIk, { point: [0.6, 1.5, 0], pole: [0, y, 0] }])
    world.step(20)
    expectNear(placeOf(world, forearm), [0.4, 1.5 + y * Math.sqrt(0.3 ** 2 + 0.05 ** 2 - 0.2 ** 2), 0])
  })
})

test('FootIk stands both feet on a slope, tilted with it, and comes back exactly from a save', async () => {
  const { world, part } = await figureWorld({ clip: 'Idle' })
  const ground = world.spawn([Transform, { rotation: [0, 0, 0.4] }])
  world.spawnChild(ground, [Transform, { position: [0, -0.5, 0] }], [Collider, { shape: 'box', size: [10, 1, 10] }])
  const feet = ['foot.l', 'foot.r'].map((name) => part(name, FootIk))
  await world.ready()
  world.step(3)
  const save = world.snapshot()
  const run = () => {
    world.step(60)
    return feet.flatMap((foot) => world.worldMatrix(foot))
  }
  const first = run()
  for (const [i, x] of [0.2, -0.2].entries()) {
    expectNear(
      [...placeOf(world, feet[i]), ...axisOf(world, feet[i], 1)],
      [x, 0.1 + x * Math.tan(0.4), 0, -Math.sin(0.4), Math.cos(0.4), 0],
      1e-4,
    )
  }
  world.restore(save)
  expect(run()).toEqual(first)
})

describe('RootMotion', () => {
  test.each([{}, { isFromFbx: true }])(
    'moves the entity as far as the clip, and leaves the height in the pose: %j',
    async (options) => {
      const { world, hero, part } = await figureWorld(
        { clip: 'Lunge', loop: false },
        {
          files: { '/figure.glb': figure(options).glb() },
          more: [RootMotion, [Transform, { rotation: [0, Math.PI / 2, 0], scale: 2 }]],
        },
      )
      const hips = part('hips')
      world.step(30)
      expectNear([...placeOf(world, hero), ...placeOf(world, hips)], [1, 0, 0, 1, 2.5, 0])
      world.step(60)
      expectNear(placeOf(world, hero), [4, 0, 0])
    },
  )

  test.each([1, -1, 7.5, 240])('goes round a circle by a clip that curves, at a speed of %d', async (speed) => {
    const { world, hero, part } = await figureWorld({ clip: 'Curve', speed }, { more: [RootMotion] })
    const hips = part('hips')
    world.step(100)
    const angle = (speed * (100 / 60) * Math.PI) / 2
    expectNear(
      [...placeOf(world, hero), ...axisOf(world, hips, 2)],
      [1 - Math.cos(angle), 0, Math.sin(angle), Math.sin(angle), 0, Math.cos(angle)],
      2e-3,
    )
  })

  test('takes a one-shot its whole way through a fade, and through a restore', async () => {
    const { world, hero, part, errors } = await figureWorld({ clip: 'Idle', fade: 0.5 }, { more: [RootMotion] })
    const hips = part('hips')
    world.step(5)
    world.set(hero, Animator, { clip: 'Lunge', loop: false })
    world.step(40)
    const before = placeOf(world, hips)
    world.restore(world.snapshot())
    expect(placeOf(world, hips)).toEqual(before)
    world.step(40)
    expectNear(placeOf(world, hero), [0, 0, 2])
    expect(errors).toEqual([])
  })

  test('drives the CharacterBody above it into a wall, rests in a Freeze, and then lets the game steer', async () => {
    const { world } = worldWith({ '/figure.glb': FIGURE })
    world.spawn([Transform, { position: [0, 0, 2] }], [Collider, { shape: 'box', size: [5, 5, 1] }])
    const body = world.spawn(CharacterBody, [Collider, { shape: 'sphere', radius: 0.5 }])
    const model = world.spawnChild(
      body,
      [MeshRenderer, { src: '/figure.glb' }],
      [Animator, { clip: 'Lunge', fade: 0 }],
      RootMotion,
    )
    await world.ready()
    world.step(30)
    const save = world.snapshot()
    world.resource(Freeze).active = true
    world.step(30)
    expectNear(placeOf(world, body), [0, 0, 0.5])
    world.restore(save)
    world.step(60)
    expectNear(placeOf(world, body), [0, 0, 1], 0.03)
    world.set(model, Animator, { clip: 'Walk' })
    world.step(1)
    expect(world.get(body, CharacterBody).velocity.z).toBe(0)
    world.get(body, CharacterBody).velocity.x = 1
    world.step(60)
    expect(placeOf(world, body)[0]).toBeCloseTo(1)
  })
})

test.each([
  ['hand', [TwoBoneIk, { lower: 'elbow' }], /no part "elbow".*forearm/],
  ['hand', [TwoBoneIk, { lower: 'head' }], /needs two bones above "hand".*forearm, arm, spine/],
  ['hips', FootIk, /needs two bones above "hips"/],
  ['thigh.l', FootIk, /"thigh.l" hangs on the trunk/],
  ['', LookAt, /LookAt needs a bone/],
  ['hips', RootMotion, /for a whole model/],
  ['', [RootMotion, { bone: 'head' }], /no clip takes "head" anywhere/],
] as const)('a mistake gets one error, and the game goes on: %s %#', async (name, entry, message) => {
  const { world, errors } = worldWith({ '/figure.glb': FIGURE })
  for (let i = 0; i < 2; i++) {
    const model = world.spawn([MeshRenderer, { src: '/figure.glb' }], Animator)
    world.add(name ? world.spawnChild(model, [Part, { name }]) : model, ...([entry].flat() as [typeof LookAt]))
  }
  await world.ready()
  world.step(3)
  expect([errors.map((error) => error.message), world.paused]).toEqual([[expect.stringMatching(message)], false])
})

describeCorpus('rigging', (corpus) => {
  test('the knight dodges by his root, and falls where he stands', async () => {
    const files = { '/figure.glb': corpus.read('gltf/KayKitKnight/Knight.glb') }
    const { world, hero } = await figureWorld(
      { clip: 'Dodge_Backward', loop: false, fade: 0 },
      { files, more: [RootMotion] },
    )
    world.step(40)
    world.set(hero, Animator, { clip: 'Death_A' })
    world.step(60)
    expectNear(placeOf(world, hero), [0, 0, -0.65])
  })
})
