import fc from 'fast-check'
import {
  Animator,
  Area,
  CharacterBody,
  Collider,
  CollisionEnter,
  Freeze,
  getClips,
  getPart,
  MeshRenderer,
  Part,
  Playback,
  Presentation,
  Transform,
  type Entity,
} from 'playset/core'
import { Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { worldWith } from '../animation/models.js'
import { describeCorpus } from '../corpus.js'
import { GltfBuilder, puppet } from './build-gltf.js'
import { expectNear, FIGURE, figureWorld, gapBetween, placeOf } from './figure-world.js'
import { figure } from './figure.js'
import { loadInThree, type Played } from './three-mixer.js'

const three = await loadInThree(FIGURE)
const ENDS = ['hand', 'head', 'foot.l', 'foot.r']
const MOVE = { move: { Idle: 0, Walk: 2, Run: 6 } }

/** A figure with a part on each limb, and a check of those against three.js. */
async function watched(...setup: Parameters<typeof figureWorld>) {
  const game = await figureWorld(...setup)
  const parts = ENDS.map((name) => game.part(name))
  const matrices = () => parts.flatMap((part) => game.world.worldMatrix(part))
  function expectPose(...played: Played[]): void {
    three.pose(...played)
    expectNear(
      matrices(),
      ENDS.flatMap((name) => three.node(name).matrixWorld.elements),
    )
  }
  return { ...game, matrices, expectPose }
}

describe('a part', () => {
  test('has the pose of its bone at once, and as each tick ends', async () => {
    const { world, expectPose, animator } = await watched({ clip: 'Run', time: 0.11 })
    for (let tick = 0; tick < 40; tick++) {
      expectPose({ clip: 'Run', time: animator().time })
      world.step()
    }
  })

  test.each([
    ['LINEAR', [2, 6], [2, 3, 6]],
    ['STEP', [2, 6], [2, 2, 6]],
    // Tangents of 2 a second lie on the straight line.
    ['CUBICSPLINE', [9, 2, 2, 2, 6, 9], [2, 3, 6]],
  ])('follows %s keys', async (interpolation, keys, expected) => {
    const file = new GltfBuilder()
    file.clip(
      'Slide',
      file.add('nodes', { name: 'box' }),
      'translation',
      [1, 3],
      keys.flatMap((x) => [x, 0, 0]),
      interpolation,
    )
    const { world, hero, part } = await figureWorld({ loop: false, speed: 0 }, { files: { '/figure.glb': file.glb() } })
    const box = part('box')
    const xAt = (time: number) => {
      world.set(hero, Animator, { time })
      world.step()
      return placeOf(world, box)[0]
    }
    expect([0, 1.5, 3].map(xAt)).toEqual(expected)
  })

  test('applies its Transform on top of the clip, to the bones below it too', async () => {
    const { world, part } = await figureWorld({ clip: 'Walk', time: 0.3, speed: 0 })
    const spine = part('spine', [Transform, { position: [0, 0.1, 0], rotation: [0, 0.5, 0], scale: 2 }])
    const hand = part('hand')
    world.step()
    three.pose({ clip: 'Walk', time: 0.3 })
    const bone = three.node('spine').translateY(0.1).rotateY(0.5)
    bone.scale.setScalar(2)
    three.scene.updateMatrixWorld(true)
    expectNear(
      [spine, hand].flatMap((entity) => world.worldMatrix(entity)),
      [bone, three.node('hand')].flatMap((node) => node.matrixWorld.elements),
    )
    bone.scale.setScalar(1)
  })

  test('carries an area, which meets what the swing reaches and not its owner', async () => {
    const { world, part, animator } = await figureWorld(
      { clip: 'Swing', loop: false },
      { more: [CharacterBody, [Collider, { shape: 'sphere', radius: 3, mask: [] }]] },
    )
    const fist = part('hand', Area, [Collider, { shape: 'sphere', radius: 0.01 }])
    three.pose({ clip: 'Swing', time: 0.4 })
    world.spawn(
      [Transform, { position: three.node('hand').getWorldPosition(new Vector3()) }],
      [Collider, { shape: 'sphere', radius: 0.02 }],
    )
    const hits: number[] = []
    world.on(CollisionEnter, ({ entity }) => entity === fist && hits.push(animator().time))
    await world.ready()
    world.step(40)
    expect(hits).toEqual([expect.closeTo(0.39, 1)])
  })

  test('keeps its place in the world when it is taken off, and a child does when it is put on', async () => {
    const { world, hero, part } = await figureWorld({ clip: 'Walk', time: 0.2 })
    const hand = part('hand')
    const stone = world.spawn([Transform, { position: [1, 2, 3] }])
    world.reparent(stone, hand)
    const before = placeOf(world, hand)
    world.reparent(hand, null)
    expectNear([...placeOf(world, hand), ...placeOf(world, stone)], [...before, 1, 2, 3])
    expect(() => getPart(world, hero, 'hand')).toThrow('Put a <Part name="hand">')
  })

  test('that is only for show moves no simulated bone', async () => {
    const { world, part, expectPose, animator } = await watched({ clip: 'Walk' })
    part('spine', Presentation, [Transform, { rotation: [1, 0, 0] }], [Animator, { clip: 'Swing' }])
    world.step(20)
    expectPose({ clip: 'Walk', time: animator().time })
  })

  test('of a model with no Animator is at rest, from the same tick however early the file came', async () => {
    async function run(isLoadedEarly: boolean) {
      const { world } = worldWith({ '/figure.glb': FIGURE })
      const hero = world.spawn([MeshRenderer, { src: '/figure.glb' }])
      if (isLoadedEarly) await expect.poll(() => world.assets.loading).toBe(false)
      const heights: number[] = []
      let head: Entity | undefined
      world.addSystem(() => {
        head ??= world.spawnChild(hero, [Part, { name: 'head' }])
        heights.push(placeOf(world, head)[1])
      })
      for (let tick = 0; tick < 2; tick++) {
        await world.ready()
        world.step()
      }
      return heights
    }
    expect([await run(true), await run(false)]).toEqual([true, false].map(() => [0, expect.closeTo(1.7)]))
  })

  test('follows one node of a file in that node’s space', async () => {
    const { world, part } = await figureWorld({ clip: 'Idle', speed: 0 }, { model: { node: 'arm' } })
    expectNear(placeOf(world, part('hand')), [0.6, 0, 0])
  })
})

describe('a blend', () => {
  test('weighs the two nearest clips at one part of their cycles', async () => {
    const { world, expectPose, animator } = await watched({ blends: MOVE, blend: 3 })
    world.step(50)
    const duration = 0.75 * 1 + 0.25 * 0.5
    const phase = 50 / 60 / duration
    expect(animator().duration).toBeCloseTo(duration)
    expectPose({ clip: 'Walk', time: phase, weight: 0.75 }, { clip: 'Run', time: phase / 2, weight: 0.25 })
  })

  test.each([
    [[0.25, 0.5], { Idle: 0.25, Walk: 0.5, Run: 0.25 }],
    [[2, 2], { Walk: 0.5, Run: 0.5 }],
    [[-5, 0], { Flinch: 1 }],
  ])('by two numbers at %j has the weights %j', async (blend, weights) => {
    const blends = { strafe: { Idle: [0, 0], Walk: [0, 1], Run: [1, 0], Flinch: [-1, 0] } }
    const { world, expectPose, animator } = await watched({ clip: 'strafe', blends, blend })
    world.step(10)
    const phase = animator().time / animator().duration
    expectPose(
      ...Object.entries(weights).map(([clip, weight]) => ({ clip, weight, time: phase * three.clipOf(clip).duration })),
    )
  })

  test('shifts a clip that starts on the other foot into step', async () => {
    const { world, expectPose } = await watched({ clip: 'move', blends: { move: { Walk: 0, Back: 1 } }, blend: 0.5 })
    world.step(12)
    expectPose({ clip: 'Walk', time: 0.2, weight: 0.5 }, { clip: 'Back', time: 0.7, weight: 0.5 })
  })
})

describe('a layer', () => {
  test('replaces the bones from its part down, fades in, and gives way when its one-shot ends', async () => {
    const { world, part, expectPose, animator } = await watched({ clip: 'Walk' })
    const arm = part('arm', [Animator, { fade: 0.2 }])
    world.step(5)
    world.set(arm, Animator, { clip: 'Swing', loop: false })
    const walk = () => ({ clip: 'Walk', time: animator().time })
    world.step(6)
    expectPose(
      { ...walk(), except: 'arm' },
      { ...walk(), only: 'arm', weight: 0.5 },
      { clip: 'Swing', time: 0.1, only: 'arm', weight: 0.5 },
    )
    world.step(12)
    expectPose({ ...walk(), except: 'arm' }, { clip: 'Swing', time: 0.3, only: 'arm' })
    world.step(25)
    expectPose(walk())
    expect([world.get(arm, Animator).finished, getClips(world, arm)]).toEqual([true, expect.arrayContaining(['Swing'])])
  })

  test('can add to the pose', async () => {
    const { world, part, expectPose } = await watched({ clip: 'Walk' })
    part('hips', [Animator, { clip: 'Flinch', additive: true, weight: 0.6 }])
    world.step(18)
    expectPose({ clip: 'Walk', time: 0.3 }, { clip: 'Flinch', time: 0.3, weight: 0.6, additive: true })
  })

  test('holds its end on a model with no Animator, as an opened door does', async () => {
    const { world } = worldWith({ '/puppet.glb': puppet().glb() })
    const model = world.spawn([MeshRenderer, { src: '/puppet.glb' }])
    const door = world.spawnChild(model, [Part, { name: 'hand.r' }], [Animator, { clip: 'Reach', loop: false }])
    await world.ready()
    world.step(120)
    expect(placeOf(world, door)).toEqual([2, 0, 0])
  })
})

const change = fc.oneof(
  fc.record({ clip: fc.constantFrom('move', 'Idle', 'Swing', 'Back', 'Flinch') }),
  fc.record({ blend: fc.integer({ min: 0, max: 6 }) }),
  fc.record({ clip: fc.constantFrom('', 'Swing', 'Flinch', 'move'), isLayer: fc.constant(true) }),
  fc.record({ weight: fc.constantFrom(0, 0.5, 1), isLayer: fc.constant(true) }),
  fc.record({ time: fc.constant(0), isLayer: fc.constant(true) }),
)
const script = fc.array(fc.tuple(change, fc.integer({ min: 0, max: 9 })), { minLength: 10, maxLength: 40 })

async function scripted(speed: number) {
  const game = await watched({ clip: 'move', blends: MOVE, fade: 0.5, speed })
  const layer = game.part('spine', [Animator, { loop: false, blends: MOVE, fade: 0.5, speed }])
  game.world.step()
  function write({ isLayer, ...values }: { isLayer?: boolean }) {
    game.world.set(isLayer ? layer : game.hero, Animator, values)
  }
  return { ...game, write }
}

test('no run of interruptions makes a pose jump', async () => {
  const property = fc.asyncProperty(script, async (steps) => {
    // So slowly that the clips themselves hardly move, and not looping round.
    const { world, write, matrices } = await scripted(0.001)
    let before = matrices()
    for (const [values, ticks] of steps) {
      write(values)
      for (let tick = 0; tick < ticks; tick++) {
        world.step()
        // A whole fade turns a bone by up to 1.3, in 30 ticks, and three of them can add up.
        expect(gapBetween(before, matrices())).toBeLessThan(0.17)
        before = matrices()
      }
    }
  })
  await fc.assert(property, { seed: 17, numRuns: 30 })
})

test('a save holds fades, blends and layers exactly, also for a world that has yet to load the model', async () => {
  const property = fc.asyncProperty(script, fc.nat(9), async (steps, savedAt) => {
    const game = await scripted(1)
    const play = (from: typeof game, part: typeof steps) =>
      part.map(([values, ticks]) => {
        from.write(values)
        from.world.step(ticks)
        return ticks > 0 ? [from.world.hash(), from.matrices()] : []
      })
    play(game, steps.slice(0, savedAt))
    game.write(steps[savedAt][0])
    const save = game.world.snapshot()
    const hash = game.world.hash()
    const rest = steps.slice(savedAt)
    const expected = play(game, rest)
    game.world.restore(save)
    expect([game.world.hash(), play(game, rest)]).toEqual([hash, expected])

    const { world } = worldWith({ '/figure.glb': FIGURE })
    world.restore(save)
    await world.ready()
    const parts = ENDS.map((name) => getPart(world, game.hero, name)!)
    const write = ({ isLayer, ...values }: { isLayer?: boolean }) =>
      world.set(isLayer ? getPart(world, game.hero, 'spine')! : game.hero, Animator, values)
    expect(
      play({ ...game, world, write, matrices: () => parts.flatMap((part) => world.worldMatrix(part)) }, rest),
    ).toEqual(expected)
  })
  await fc.assert(property, { seed: 17, numRuns: 25 })
})

test('fades, blends and layers stand still in a Freeze, and let a host sleep once they rest', async () => {
  const { world, write, matrices } = await scripted(0)
  write({ blend: 5 } as object)
  write({ clip: 'Swing', isLayer: true } as object)
  world.step(3)
  world.resource(Freeze).active = true
  const frozen = matrices()
  world.step(10)
  expect(matrices()).toEqual(frozen)
  world.resource(Freeze).active = false
  expect(world.needsTick).toBe(true)
  world.step(200)
  expect([world.needsTick, gapBetween(matrices(), frozen) > 0.1]).toEqual([false, true])
})

describe('clips from other files', () => {
  const mixamo = { rename: (name: string) => `mixamorig:${name.toUpperCase()}` }
  test.each([
    ['the same rig', {}],
    ['other prefixes', mixamo],
    ['a larger rig', { size: 1.5 }],
    ['other axes for every bone, facing the other way', { isTwisted: true }],
    ['centimetres and another up axis', { ...mixamo, isFromFbx: true }],
  ])('play as the model’s own do, with %s', async (_, options) => {
    const files = {
      '/figure.glb': figure({ clips: {} }).glb(),
      '/curve.glb': figure({ ...options, clips: { Curve: 'mixamo.com' } }).glb(),
      '/run.glb': figure({ ...options, clips: { Run: 'mixamo.com' } }).glb(),
    }
    const { world, hero, errors, expectPose } = await watched(
      { clip: 'turn', fade: 0 },
      { files, model: { clips: { turn: '/curve.glb', run: '/run.glb' } } },
    )
    world.step(20)
    expectPose({ clip: 'Curve', time: 1 / 3 })
    world.set(hero, Animator, { clip: 'run' })
    world.step(10)
    expectPose({ clip: 'Run', time: 1 / 6 })
    expect([getClips(world, hero), errors]).toEqual([['turn', 'run'], []])
  })

  test('keep their names in a list, and a lone one also gets its file’s', async () => {
    const files = {
      '/figure.glb': figure({ clips: { Idle: 'Idle' } }).glb(),
      '/pack.glb': figure({ clips: { Walk: 'Walk', Run: 'Run' } }).glb(),
      '/Big Swing.glb': figure({ clips: { Swing: 'mixamo.com' } }).glb(),
    }
    const { world, hero } = await figureWorld({}, { files, model: { clips: ['/pack.glb', '/Big Swing.glb'] } })
    expect(getClips(world, hero)).toEqual(['Idle', 'Walk', 'Run', 'mixamo.com', 'Big Swing'])
  })
})

test.each([
  [
    'a skeleton that does not fit',
    { model: { clips: ['/puppet.glb'] } },
    {},
    /skeleton of \/puppet\.glb does not fit.*hand\.r.*hips, spine/,
  ],
  [
    'a missing file of clips',
    { model: { clips: { run: '/gone.glb' } } },
    { clip: 'run' },
    /gone\.glb could not be loaded/,
  ],
  [
    'a clip of a blend',
    {},
    { clip: 'move', blends: { move: { Idle: 0, Jog: 1 } } },
    /no clip "Jog" to blend in "move".*Idle, Walk/,
  ],
  ['a blend', {}, { clip: 'mvoe', blends: MOVE }, /no clip "mvoe".*move, Idle/],
  ['a clip with events', {}, { events: { Jog: { step: 0 } } }, /no clip "Jog" to have events in.*Idle, Walk/],
  [
    'an event that is too late',
    {},
    { clip: 'Run', events: { Run: { step: 12 } } },
    /ends "Run" after 0.5 seconds, before the event "step" at 12/,
  ],
])('a crowd gets one error for %s, and the game goes on', async (_, options, animator, message) => {
  const { world, errors, hero } = await figureWorld(animator, { ...options, files: { '/puppet.glb': puppet().glb() } })
  const { src, clips } = world.get(hero, MeshRenderer)
  world.spawn([MeshRenderer, { src, clips }], [Animator, animator])
  await world.ready()
  world.step(3)
  expect([errors.map((error) => error.message), world.tick, world.paused]).toEqual([
    [expect.stringMatching(message)],
    3,
    false,
  ])
})

test.each([
  [{ blends: { move: { Idle: 0, Walk: 0 } } }, '"Walk" in "move" a place of its own'],
  [{ blends: { move: { Idle: NaN } } }, 'a number, or [x, y]'],
  [{ blends: { Idle: 0 } }, 'blends by name'],
  [{ events: { Run: { step: -1 } } }, 'a time of 0 seconds or more'],
])('%j is refused', async (values, fix) => {
  const { world, hero } = await figureWorld()
  expect(() => world.set(hero, Animator, values as object)).toThrow(fix)
})

describeCorpus('skeletons', (corpus) => {
  test.each(['gltf/KayKitKnight/Knight.glb', 'gltf/Fox/Fox.glb'])(
    'every bone of %s is where three.js puts it, in every clip and in fades',
    async (path) => {
      const theirs = await loadInThree(corpus.read(path))
      const { world, hero, part } = await figureWorld({}, { files: { '/figure.glb': corpus.read(path) } })
      const names: string[] = []
      theirs.scene.traverse((object) => 'isBone' in object && names.push(object.userData.name))
      const parts = names.map((name) => part(name))
      const size = path.includes('Fox') ? 100 : 1
      function expectPose(...played: Played[]) {
        theirs.pose(...played)
        expectNear(
          parts.flatMap((entity) => placeOf(world, entity)),
          names.flatMap((name) => theirs.node(name).getWorldPosition(new Vector3()).toArray()),
          1e-4 * size,
        )
        const turn = (elements: number[]) =>
          new Quaternion().setFromRotationMatrix(
            theirs.scene.matrix.clone().extractRotation(theirs.scene.matrix.clone().fromArray(elements)),
          )
        for (const [i, name] of names.entries())
          expect(
            turn(world.worldMatrix(parts[i]))
              .normalize()
              .angleTo(turn(theirs.node(name).matrixWorld.elements).normalize()),
          ).toBeLessThan(1e-3)
      }
      let before: Played | undefined
      for (const { name: clip, duration } of theirs.animations) {
        const now = { clip, time: duration * 0.37 }
        world.set(hero, Animator, { ...now, speed: 0, fade: 0.1 })
        world.step(2)
        if (before) expectPose({ ...before, weight: 2 / 3 }, { ...now, weight: 1 / 3 })
        world.step(6)
        expectPose(now)
        before = now
      }
    },
  )

  test("the knight's walk and run, which were made in step, are not shifted", async () => {
    const files = { '/figure.glb': corpus.read('gltf/KayKitKnight/Knight.glb') }
    const blends = { move: { Idle: 0, Walking_A: 1, Running_A: 2 } }
    const { world, hero } = await figureWorld({ clip: 'move', blends, blend: 1.5 }, { files })
    const samples = world.service(Playback).samplesAt(world.entities.indexOf(hero), 1)
    expect(samples.map(({ time }) => time)).toEqual([0, 0])
  })

  test("the knight's feet stay in step between a run and a walk backwards", async () => {
    const files = { '/figure.glb': corpus.read('gltf/KayKitKnight/Knight.glb') }
    const { world, part } = await figureWorld(
      { clip: 'move', blends: { move: { Running_A: 0, Walking_Backwards: 1 } }, blend: 0.5 },
      { files },
    )
    const feet = [part('foot.l'), part('foot.r')]
    const gaps = Array.from({ length: 60 }, () => {
      world.step()
      return placeOf(world, feet[0])[1] - placeOf(world, feet[1])[1]
    })
    // Out of step, one clip lifts the foot that the other puts down, and the two cancel out.
    expect(Math.max(...gaps)).toBeGreaterThan(0.15)
  })
})

test.each([
  ['nodes times its clips', { animations: Array.from({ length: 10_001 }, () => ({ samplers: [] })) }, {}],
  [
    'morph weights',
    { meshes: [{ primitives: [{ attributes: {}, targets: Array.from({ length: 1000 }, () => ({})) }] }] },
    { mesh: 0 },
  ],
])('a file with too many %s is refused', async (what, json, node) => {
  const nodes = Array.from({ length: 5000 }, () => node)
  const file = new TextEncoder().encode(JSON.stringify({ asset: { version: '2.0' }, nodes, ...json }))
  const { errors } = await figureWorld({}, { files: { '/figure.glb': file } })
  expect(errors).toMatchObject([{ code: 'FILE_TOO_LARGE', message: expect.stringContaining(what) }])
})
