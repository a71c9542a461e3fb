import { readFileSync } from 'node:fs'
import {
  Animator,
  CharacterBody,
  Collider,
  Freeze,
  getModelPose,
  Joint,
  MeshRenderer,
  Part,
  Presentation,
  Ragdoll,
  RagdollLimb,
  raycast,
  record,
  replay,
  RigidBody,
  Transform,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { describeCorpus } from '../../corpus.js'
import { near, stage } from './stage.js'

const HERO = readFileSync(new URL('../../../../../assets/rigged/hero.glb', import.meta.url))
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)

/** A character with a capsule, and its model on a child. */
async function actor({ file = HERO, clip = 'Run', pose = {} } = {}) {
  const scene = await stage({ read: () => file })
  const { world } = scene
  scene.floor()
  const body = scene.put('body', [0, 0.91, 0], { shape: 'capsule', radius: 0.3, height: 1.8 }, CharacterBody)
  const model = world.spawnChild(
    body,
    [Transform, { position: [0, -0.9, 0], ...pose }],
    [MeshRenderer, { src: '/model.glb' }],
    [Animator, { clip }],
  )
  await world.ready()
  const limbs = () => world.get(model, Ragdoll).limbs
  return {
    ...scene,
    body,
    model,
    limbs,
    part: (name) => world.spawnChild(model, [Part, { name }]),
    bones: () => limbs().map((limb) => world.get(limb, RagdollLimb).bone),
    fastest: () =>
      Math.max(...limbs().map((limb) => distance(world.get(limb, RigidBody).velocity, { x: 0, y: 0, z: 0 }))),
    fall: async (values = {}, ticks = 1) => {
      world.add(model, Ragdoll, values)
      await world.ready()
      world.step(ticks)
    },
  }
}

describe('a ragdoll', () => {
  test.each([1, [-1.5, 1.5, 1.5]])(
    'at the scale %j starts from the pose, holds together and comes to rest',
    async (scale) => {
      const { world, at, part, fall, fastest, errors, model } = await actor({ pose: { scale, rotation: [0, 1, 0] } })
      const parts = ['head', 'leftHand', 'leftForearm', 'rightFoot'].map(part)
      world.step(17)
      const before = parts.map(at)
      await fall()
      for (const [i, own] of parts.entries()) expect(distance(at(own), before[i])).toBeLessThan(0.06)
      for (let i = 0; i < 240; i++) {
        world.step()
        expect(fastest()).toBeLessThan(9)
      }
      expect(fastest()).toBe(0)
      expect(at(parts[0]).y).toBeLessThan(0.6)
      expect(Math.min(...parts.map((own) => at(own).y))).toBeGreaterThan(0)
      expect(distance(at(parts[1]), at(parts[2]))).toBeCloseTo(distance(before[1], before[2]), 2)
      // The clip plays on, and moves nothing.
      const { matrices } = getModelPose(world, model)
      world.step(10)
      expect(getModelPose(world, model).matrices.every((value, i) => Math.abs(value - matrices[i]) < 1e-9)).toBe(true)
      expect(errors).toEqual([])
    },
  )

  test('falls over from standing still, with knees that bend one way', async () => {
    const { world, at, part, fall, limbs, bones } = await actor({ clip: '' })
    const head = part('head')
    await fall()
    const knee = world.get(limbs()[bones().indexOf('leftShin')], Joint)
    expect([knee.type, knee.min > -0.3, knee.max > 1.5]).toEqual(['hinge', true, true])
    world.step(180)
    expect(at(head).y).toBeLessThan(0.45)
  })

  test.each([false, true])(
    "takes its character's velocity (body removed first: %s), and the character along",
    async (isRemoved) => {
      const { world, at, fall, body, limbs } = await actor()
      world.set(body, CharacterBody, { velocity: [5, 0, 0] })
      world.step(5)
      if (isRemoved) world.remove(body, CharacterBody)
      await fall()
      expect(world.get(limbs()[0], RigidBody).velocity.x).toBeCloseTo(5, 0)
      world.step(120)
      expect(at(body).x).toBeGreaterThan(2)
      expect(at(body)).toEqual(near(at(limbs()[0]).x, 0.9, at(limbs()[0]).z, 1))
    },
  )

  test('is hit by rays, moved by blows and teleports, and gives the model back when it goes', async () => {
    const { world, at, part, fall, body, model, limbs } = await actor({ clip: 'Idle' })
    const head = part('head')
    await fall({ impulse: [0, 0, -140] })
    const momentum = limbs()
      .map((limb) => world.get(limb, RigidBody))
      .reduce((sum, { mass, velocity }) => sum + mass * velocity.z, 0)
    expect(momentum / -140).toBeCloseTo(1, 0.7)
    world.step(120)
    expect(at(head).z).toBeLessThan(-1)
    world.teleport(body, [10, 0.9, 0])
    world.step(2)
    const hit = raycast(world, { origin: { ...at(limbs()[0]), y: 5 }, direction: [0, -1, 0] })
    expect([world.get(hit.entity, RagdollLimb).ragdoll, hit.point.x]).toEqual([model, expect.closeTo(10, 1)])
    world.remove(model, Ragdoll)
    world.step(2)
    expect([world.query(RigidBody).entities, world.query(Joint).entities]).toEqual([[], []])
    expect(world.get(body, Collider).enabled).toBe(true)
    expect(at(head).y).toBeGreaterThan(1)
    await fall()
    world.destroy(body)
    expect(world.query(RigidBody).entities).toEqual([])
  })

  test('goes on exactly from a save before or after it starts, replays, and stands still in a Freeze', async () => {
    const { world, at, part, model } = await actor()
    const head = part('head')
    const strike = (target) =>
      target.addSystem(() => {
        if (target.tick === 3) target.add(model, Ragdoll, { impulse: [90, 0, 0] })
      })
    const play = async (target, until) => {
      while (target.tick < until) {
        await target.ready()
        target.step()
      }
      return [target.hash(), target.worldPosition(head)]
    }
    strike(world)
    const recording = record(world)
    const saves = []
    for (const tick of [3, 4, 5, 15]) {
      await play(world, tick)
      saves.push(world.snapshot())
    }
    const expected = await play(world, 25)
    const tape = recording.stop()
    const other = (await stage({ read: () => HERO })).world
    strike(other)
    for (const save of saves) {
      for (const target of [world, other]) {
        target.restore(save)
        expect(await play(target, 25)).toEqual(expected)
      }
    }
    replay(other, tape)
    await other.ready()
    expect(await play(other, 25)).toEqual(expected)
    world.resource(Freeze).active = true
    world.step(5)
    expect(at(head)).toEqual(expected[1])
  })

  test('of a model with no skeleton is one body, which does not roll on', async () => {
    const file = readFileSync(new URL('../../../../../apps/sandbox/stories/robot.gltf', import.meta.url))
    const { fall, bones, fastest, errors } = await actor({ file, clip: '' })
    await fall({ impulse: [100, 0, 50] }, 240)
    expect(bones()).toContain('body')
    expect([fastest(), errors]).toEqual([0, []])
  })

  test('that is only for show leaves the simulation as it is', async () => {
    const { world, at } = await actor()
    const ghost = world.spawn(Presentation, [Transform, { position: [4, 0, 0] }], [MeshRenderer, { src: '/model.glb' }])
    const head = world.spawnChild(ghost, [Part, { name: 'head' }])
    world.add(ghost, Ragdoll, { impulse: [100, 0, 0] })
    await world.ready()
    world.step(90)
    expect(at(head).y).toBeCloseTo(0.3, 0)
    expect(world.query(RigidBody).entities.filter((entity) => entity > 0)).toEqual([])
  })

  test('takes a list of bones', async () => {
    const { fall, bones } = await actor()
    await fall({ bones: ['head', 'hips', 'leftThigh', 'rightThigh'] })
    expect(bones()).toEqual(['hips', 'head', 'leftThigh', 'rightThigh'])
  })

  test.each([
    ['no part "tail"', { bones: ['tail'] }],
    ['the mass 0', { mass: 0 }],
    ['beside a MeshRenderer', undefined],
  ])('reports once: %s', async (words, values) => {
    const { world, fall, body, errors } = await actor()
    if (values) await fall(values)
    else world.add(body, Ragdoll)
    world.step(5)
    expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining(words)])
    expect(world.query(RigidBody).entities).toEqual([])
  })
})

describeCorpus('ragdolls', (corpus) => {
  test.each([
    ['KayKitKnight/Knight.glb', 'Running_A', 0.8, ['hips', 'head', 'lowerarm.l', 'lowerleg.r']],
    ['Fox/Fox.glb', 'Run', 0.012, ['b_Hip_01', 'b_Head_05', 'b_LeftForeArm_010', 'b_Tail01_012']],
  ])('%s needs no set-up', async (path, clip, scale, expected) => {
    const { world, at, fall, bones, limbs, fastest, errors } = await actor({
      file: corpus.read(`gltf/${path}`),
      clip,
      pose: { scale },
    })
    world.step(20)
    await fall({ velocity: [1, 0, 2] }, 240)
    expect(bones()).toEqual(expect.arrayContaining(expected))
    expect(bones().filter((name) => /IK|control|root/i.test(name))).toEqual([])
    expect(Math.max(...limbs().map((limb) => at(limb).y))).toBeLessThan(0.6)
    expect([fastest(), errors]).toEqual([0, []])
  })
})
