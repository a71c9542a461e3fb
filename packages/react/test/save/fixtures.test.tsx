// Holds saves and replays of every version to what they meant when they were written. WRITE_FIXTURES=1 writes those of a
// new version. One that exists is never written again: add a `migrate`, or another fixture.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import * as playset from 'playset'
import {
  AmbientLight,
  Animator,
  Area,
  Camera,
  CharacterBody,
  Click,
  Clickable,
  Collider,
  CollisionEnter,
  CollisionExit,
  defineComponent,
  defineResource,
  DirectionalLight,
  Entity,
  Fog,
  FootIk,
  Freeze,
  getPart,
  getTile,
  Joint,
  KinematicBody,
  Lifetime,
  Lod,
  LookAt,
  Material,
  Md2Character,
  MeshRenderer,
  ModelNodes,
  NavAgent,
  NavLink,
  Part,
  Particles,
  PointerLeave,
  PointLight,
  Presentation,
  object,
  Ragdoll,
  RagdollLimb,
  raycast,
  record,
  RigidBody,
  RootMotion,
  screenToWorld,
  setTile,
  Skybox,
  Sound,
  SpotLight,
  Sprite,
  StaticBody,
  TileMap,
  Transform,
  TwoBoneIk,
  Vehicle,
  Wheel,
  type Component,
  type Resource,
} from 'playset'
import { expect, test, vi } from 'vitest'
import { readSave } from '#core/services/saves/save-file.js'
import { puppet } from '../../../core/test/gltf/build-gltf.js'
import { figure } from '../../../core/test/gltf/figure.js'
import { buildMd2 } from '../../../core/test/md2/build-md2.js'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { wavOf } from '../../../core/test/sound/build-wav.js'
import { BLOCK, mapFile, rowsOf, tileLayer } from '../../../core/test/tilemap/build-map.js'
import { readFrom } from '../support/files.js'
import { start } from './start.js'

const FIXTURES = new URL('../../../core/test/save/fixtures/', import.meta.url)
const VERSIONS = [1, 2]
const saveFile = (version: number) => new URL(`version-${version}-built-ins.playset`, FIXTURES)
const replayFile = (version: number) => new URL(`../../replay/version-${version}-pointing.replay`, FIXTURES)

async function fixture(file: URL, make: () => Promise<Uint8Array>) {
  if (process.env['WRITE_FIXTURES'] === '1' && !existsSync(file)) writeFileSync(file, await make())
  return readFileSync(file)
}

const simulationIn = (file: URL) => readSave(readFileSync(file)).simulation
const at = (x: number, y = 0, z = 0) => ({ x, y, z })
const saved = (Object.values(playset) as (Component | Resource)[]).filter(
  (each) => /^(component|resource)$/.test(each.kind) && !(each as Component).options.presentation,
)

const frames = ['run1', 'run2', 'run3'].map((name, i) => ({ name, positions: [0, 0, 0, 1, 0, 0, 0, 1 + i, 0] }))
const image = buildPcx([Array(4).fill([255, 0, 0])])
const { read } = readFrom({
  'imp.pcx': image,
  'eye.pcx': image,
  'cave.png': image,
  'trees.png': image,
  'imp.md2': buildMd2({ frames, triangles: [0, 1, 2] }),
  'puppet.glb': puppet().glb(),
  'ramp.obj': new TextEncoder().encode('v -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 3 2\n'),
  'bell.wav': wavOf(0.5),
  'floor.tmj': mapFile([
    tileLayer(
      'Ground',
      rowsOf(4, 2, (_, y) => y * BLOCK),
    ),
  ]),
})

/** Entities by name, with values that the ticks before the save leave alone. */
const THINGS: Record<string, [Component, object][]> = {
  sun: [
    [DirectionalLight, { direction: at(1, -2), intensity: 2, castShadow: false }],
    [AmbientLight, { color: '#102030', intensity: 0.5 }],
    [Skybox, { top: '#000080', sun: false, lighting: 0.25 }],
    [Fog, { color: '#808080', near: 3, far: 30 }],
  ],
  lamp: [
    [PointLight, { distance: 7, decay: 2 }],
    [SpotLight, { target: 'imp', angle: 0.25, penumbra: 0 }],
    [Lifetime, {}],
  ],
  puppet: [
    [MeshRenderer, { src: 'puppet.glb', color: '#ff0000' }],
    [Material, { type: 'standard', roughness: 0.25, repeat: { x: 2, y: 3 }, side: 'double' }],
    [Clickable, {}],
  ],
  hand: [[Part, { name: 'hand.r', visible: false }]],
  imp: [
    [
      Md2Character,
      { src: 'imp.md2', skin: 'imp.pcx', tint: '#00ff00', clips: { dash: { first: 1, last: 2, fps: 4 } } },
    ],
    [Animator, { clip: 'dash', loop: false, duration: 0.5 }],
  ],
  eye: [
    [Sprite, { src: 'eye.pcx', grid: { columns: 4, rows: 1 }, flipX: true, clips: { blink: { frames: [0, 1] } } }],
    [Animator, { clip: 'blink', speed: 2 }],
  ],
  bell: [[Sound, { src: 'bell.wav', volume: 0.5, bus: 'music', destroyOnEnd: true }]],
  sparks: [[Particles, { burst: 5, rate: 0, lifetime: { min: 0.25, max: 0.5 }, destroyOnEnd: true }]],
  map: [
    [Transform, { position: at(500) }],
    [TileMap, { src: 'floor.tmj', collide: { Ground: 'solid' }, opacity: 0.5 }],
  ],
  walker: [[NavAgent, { destination: [-104, 0], speed: 6 }]],
  hero: [
    [Transform, { position: at(100) }],
    [Collider, { shape: 'circle', radius: 0.25, layer: 'player' }],
    [CharacterBody, { topDown: true, blockedBy: ['wall'] }],
  ],
  pond: [
    [Transform, { position: at(100) }],
    [Collider, { size: at(2, 2, 1), mask: ['player'] }],
    [Area, { swept: true }],
  ],
  wall: [
    [Transform, { position: at(200) }],
    [
      Collider,
      {
        shape: 'polygon',
        points: [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
        layer: 'wall',
      },
    ],
    [StaticBody, {}],
  ],
  lift: [
    [Transform, { position: at(300), scale: at(2, 1, 1) }],
    [Collider, { oneWay: true, offset: at(0, 1) }],
    [KinematicBody, {}],
  ],
}

/** Declares one entity by each kind of identity. With `isReordered`, those that have a label mount in another order. */
function Level({ isReordered = false }) {
  const coins = ['a/b', 7].map((id) => <Entity key={id} id={id} groups={[`coin ${id}`]} />)
  return (
    <Entity name="level">
      <Entity groups={['first']} />
      <Entity groups={['second']} />
      {isReordered ? coins.toReversed() : coins}
      <Entity name="door" />
    </Entity>
  )
}

async function makeSave() {
  const { world, step, hover } = await start(<Level />, { read })
  for (const [name, entries] of Object.entries(THINGS)) {
    const parent = name === 'hand' && world.find('puppet')
    world.setName(parent ? world.spawnChild(parent, ...entries) : world.spawn(...entries), name)
  }
  world.teleport(world.find('walker')!, at(-100))
  await step()
  setTile(world, 'map', 'Ground', 2, 0, BLOCK)
  setTile(world, 'map', 'Ground', 0, 1, 0)
  hover('puppet', { point: at(1, 2, 3), part: 'Body' })
  world.destroy(world.find('door')!)
  world.teleport(world.group('second')[0], at(2))
  world.teleport(world.group('coin 7')[0], at(7))
  await step(11)
  world.resource(Freeze).active = true
  return world.snapshot()
}

async function restored(version: number) {
  const onError = vi.fn()
  const game = await start(<Level isReordered />, { read, onError })
  game.world.restore(await fixture(saveFile(version), makeSave))
  await game.world.ready()
  expect(onError.mock.calls).toEqual([])
  return { ...game, find: (name: string) => game.world.find(name)! }
}

test.each(VERSIONS)('in version %i, each built-in has its saved values', async (version) => {
  const { world, find } = await restored(version)
  for (const [name, entries] of Object.entries(THINGS)) {
    for (const [component, values] of entries) expect(world.get(find(name), component), name).toMatchObject(values)
  }
  expect([world.tick, world.resource(Freeze).active, world.parent(find('hand'))]).toEqual([12, true, find('puppet')])
  expect(world.get(find('imp'), Animator).time).toBeCloseTo(0.2)
  expect(world.get(find('lamp'), Lifetime).seconds).toBeCloseTo(0.8)
  expect(world.worldPosition(find('walker')).x).toBeCloseTo(-101.2)
})

test.each(VERSIONS)('in version %i, each declared entity is the one that it was', async (version) => {
  const { world } = await restored(version)
  const places = ['first', 'second', 'coin a/b', 'coin 7'].map((group) => world.worldPosition(world.group(group)[0]).x)
  expect([places, world.find('door')]).toEqual([[0, 2, 0, 7], undefined])
})

test.each(VERSIONS)('in version %i, each built-in service goes on from its saved state', async (version) => {
  expect([...simulationIn(saveFile(version)).services.keys()].map((name) => name.replace('playset/', ''))).toEqual([
    'ParticleCountdowns',
    'Physics',
    'Picks',
    'SoundRuns',
    'TileMaps',
  ])
  const { world, find, step, hover } = await restored(version)
  expect(world.has(find('puppet'), Animator)).toBe(false)
  const gidAt = (x: number, y: number) => getTile(world, 'map', 'Ground', x, y)?.gid
  expect([gidAt(2, 0), gidAt(0, 1), gidAt(1, 1)]).toEqual([BLOCK, undefined, BLOCK])

  const [enters, exits, leaves] = [vi.fn(), vi.fn(), vi.fn()]
  world.on(CollisionEnter, enters)
  world.on(CollisionExit, exits)
  world.on(PointerLeave, leaves)
  world.resource(Freeze).active = false
  world.get(find('hero'), CharacterBody).velocity.x = 6
  hover(null)
  const ending = () => [!world.find('bell'), !world.find('sparks'), world.get(find('imp'), Animator).finished]
  // Each lasts 30 ticks, of which 12 have run.
  await step(16)
  expect(ending()).toEqual([false, false, false])
  await step(4)
  expect(ending()).toEqual([true, true, true])
  expect([enters.mock.calls.length, exits.mock.calls.length]).toEqual([0, 2])
  expect(leaves.mock.calls).toMatchObject([[{ entity: find('puppet'), point: at(1, 2, 3), part: 'Body' }]])
  await step(15)
  expect(world.get(find('walker'), NavAgent).arrived).toBe(true)
})

test('version 2 keeps levels of detail', async () => {
  const values = { levels: [{ distance: 5, shape: 'cone' as const }], maxDistance: 9 }
  const bytes = await fixture(new URL('version-2-lod.playset', FIXTURES), async () => {
    const { world } = await start(null)
    world.setName(world.spawn([Lod, values]), 'pine')
    return world.snapshot()
  })
  const { world } = await start(null)
  world.restore(bytes)
  expect(world.get(world.find('pine')!, Lod)).toMatchObject(values)
})

test('version 2 keeps a character in mid-fade, with its layer and IK, and the nodes of a level', async () => {
  const files = {
    read: readFrom({ 'figure.glb': figure().glb(), 'run.glb': figure({ clips: { Run: 'a' } }).glb() }).read,
  }
  const blends = { move: { Walk: 0, run: 4 } }
  const bytes = await fixture(new URL('version-2-character.playset', FIXTURES), async () => {
    const { world, step } = await start(null, files)
    const model = { src: 'figure.glb', clips: { run: 'run.glb' }, morphs: { smile: 0.5 }, omit: ['Sword'] }
    const animator = { clip: 'Lunge', blends, blend: 1, fade: 1, events: { Walk: { step: 0.5 } } }
    const hero = world.spawn([MeshRenderer, model], [Animator, animator], [RootMotion, { turns: false }])
    world.setName(hero, 'hero')
    world.spawnChild(hero, [Part, { name: 'spine' }], [Animator, { clip: 'Flinch', additive: true, weight: 0.5 }])
    world.spawnChild(hero, [Part, { name: 'head' }], [LookAt, { point: [3, 2, 3] }])
    world.spawnChild(hero, [Part, { name: 'hand' }], [TwoBoneIk, { point: [0.5, 1.5, 0.5], weight: 0.5 }])
    world.spawnChild(hero, [Part, { name: 'foot.l' }], FootIk)
    world.spawn([MeshRenderer, { src: 'figure.glb', node: 'Face' }], ModelNodes, [
      Collider,
      { shape: 'mesh', node: 'Sword' },
    ])
    await step(20)
    world.set(hero, Animator, { clip: 'move' })
    await step(10)
    return world.snapshot()
  })
  const { world, step } = await start(null, files)
  world.restore(bytes)
  await step(10)
  const places = ['head', 'hand', 'foot.l'].flatMap((name) =>
    Object.values(world.worldPosition(getPart(world, 'hero', name)!)),
  )
  expect(places.map((value) => value.toFixed(4)).join(' ')).toMatchInlineSnapshot(
    `"-0.0022 1.8269 0.7554 0.6461 1.5839 0.5883 0.2000 0.2635 0.9587"`,
  )
  expect(world.get(world.find('hero')!, MeshRenderer)).toMatchObject({ morphs: { smile: 0.5 }, omit: ['Sword'] })
})

/** Opens a fixture that `build` made, half a second into play. */
async function physicsFixture(name: string, build: (world: playset.World) => void) {
  const files = { read: readFrom({ 'figure.glb': figure().glb() }).read }
  const bytes = await fixture(new URL(`version-2-${name}.playset`, FIXTURES), async () => {
    const { world, step } = await start(null, files)
    build(world)
    await step(30)
    return world.snapshot()
  })
  const game = await start(null, files)
  game.world.restore(bytes)
  const placeOf = (entity: string) => game.world.worldPosition(game.world.find(entity)!)
  return { ...game, placeOf }
}

test('version 2 keeps joints, a ragdoll, a vehicle and an agent on a height field, in mid-action', async () => {
  const { world, step, placeOf } = await physicsFixture('physics-3d', (world) => {
    const named = (name: string, entity: playset.Entity) => {
      world.setName(entity, name)
      return entity
    }
    const heights = [
      [0, 0],
      [0, 0],
    ]
    world.spawn([Collider, { shape: 'heightfield', heights, size: [30, 1, 30] }])
    const rope = { type: 'rope', toAnchor: [0, 5, 0], length: 2, breakForce: 500 } as const
    named(
      'lamp',
      world.spawn([Transform, { position: at(2, 5) }], RigidBody, [Collider, { shape: 'sphere' }], [Joint, rope]),
    )
    named(
      'doll',
      world.spawn([Transform, { position: at(-5) }], [MeshRenderer, { src: 'figure.glb' }], Animator, [
        Ragdoll,
        { impulse: [0, 0, 50] },
      ]),
    )
    const cart = named(
      'cart',
      world.spawn(
        [Transform, { position: at(8, 0.7, -8) }],
        [Vehicle, { throttle: 0.2 }],
        [Collider, { shape: 'box' }],
      ),
    )
    for (const x of [-1, 1])
      for (const z of [-1, 1])
        world.spawnChild(cart, [Transform, { position: at(x, -0.35, z) }], [Wheel, { radius: 0.35 }])
    world.spawn([Transform, { position: at(-10, 0, 10) }], [NavLink, { to: [1, 0, 0] }])
    named(
      'walker',
      world.spawn([Transform, { position: at(0, 0, 5) }], [NavAgent, { destination: [4, 0, 5], height: 1.5 }]),
    )
    world.spawn(
      [Transform, { position: at(-10, 1, -10) }],
      [CharacterBody, { mass: 50, restitution: 0.5 }],
      [Collider, { shape: 'sphere' }],
    )
  })
  await step(120)
  const lamp = placeOf('lamp')
  expect(Math.hypot(lamp.x, lamp.y - 5)).toBeCloseTo(2, 1)
  expect(placeOf('walker').x).toBeCloseTo(4, 0)
  expect(placeOf('cart').z).toBeGreaterThan(-7)
  expect(placeOf('cart').y).toBeCloseTo(0.7, 1)
  const limbs = world.query(RagdollLimb).entities.map((limb) => world.worldPosition(limb).y)
  expect([limbs.length > 4, Math.min(...limbs) > -0.1, Math.max(...limbs) < 1]).toEqual([true, true, true])
})

test('version 2 keeps 2D rigid bodies and their joints, in mid-fall', async () => {
  const { step, placeOf } = await physicsFixture('physics-2d', (world) => {
    world.spawn([Transform, { position: at(0, -0.5) }], [Collider, { shape: 'rect', size: [20, 1] }])
    world.setName(world.spawn([Transform, { position: at(-3, 4) }], RigidBody, [Collider, { shape: 'rect' }]), 'crate')
    const hinge = { type: 'hinge', anchor: [-2, 0, 0] } as const
    world.setName(
      world.spawn([Transform, { position: at(2, 5) }], RigidBody, [Collider, { shape: 'circle' }], [Joint, hinge]),
      'bob',
    )
  })
  await step(120)
  const bob = placeOf('bob')
  expect([placeOf('crate').y, Math.hypot(bob.x, bob.y - 5)]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(2, 1)])
})

/** Values that play leaves alone, of what a 2D action game shows. */
const SHOWN: [Component, object][] = [
  [playset.Text, { text: 42, size: 12, outlineWidth: 1, align: 'right', maxWidth: 80 }],
  [playset.Shape, { shape: 'circle', arc: 1, filled: false, strokeColor: '#00ff00' }],
  [playset.Trail, { duration: 2, endColor: '#0000ff' }],
  [playset.RenderLayer, { name: 'minimap' }],
  [playset.Lighting2D, { height: 12 }],
  [playset.Draggable, { plane: 'xz', follows: false }],
  [Sprite, { images: ['eye.pcx'], size: { x: 8, y: 4 }, tiled: true, flash: 0.5, blending: 'additive' }],
  [MeshRenderer, { shape: 'cone' }],
  [playset.ToneMapping, { curve: 'agx', exposure: 1.5 }],
  [playset.ContactShadow, { softness: 0.5 }],
  [Skybox, { defaultLights: false }],
]

test('version 2 keeps tweens, a sequence, a timer, a fade and a map from an array, in mid-action', async () => {
  const Bell = playset.defineEvent('Bell')
  const bytes = await fixture(new URL('version-2-effects.playset', FIXTURES), async () => {
    const { world, step } = await start(null, { read })
    const { Step } = playset
    const spawn = (name: string, ...entries: [Component, object][]) => world.setName(world.spawn(...entries), name)
    spawn('shown', ...SHOWN)
    spawn('door', [playset.Tween, { to: { position: { y: 4 } }, duration: 2 }])
    spawn('king')
    spawn('cave', [TileMap, { tiles: ['#.', '.#'], legend: { '#': 1 }, tileset: 'cave.png', tileSize: 1 }])
    playset.tween(world, 'shown', Transform, { position: { x: 6 } }, { duration: 1, yoyo: true })
    playset.playSequence(world, [Step.wait(1), Step.tween('king', Transform, { position: { z: 3 } }, { duration: 1 })])
    playset.fadeOut(world, { duration: 2 })
    world.resource(playset.EffectSettings)
    world.emit(Bell, {}, { interval: 0.4 })
    await step(30)
    setTile(world, 'cave', 'Tiles', 1, 0, 1)
    return world.snapshot()
  })
  const { world, step } = await start(null, { read })
  const rings = vi.fn()
  world.on(Bell, rings)
  world.restore(bytes)
  await step(60)
  const placeOf = (name: string) => world.worldPosition(world.find(name)!)
  const places = [placeOf('shown').x, placeOf('door').y, placeOf('king').z]
  expect(places).toEqual([expect.closeTo(3, 0), expect.closeTo(3, 0), expect.closeTo(1.5, 0)])
  expect(rings).toHaveBeenCalledTimes(2)
  expect(playset.getFade(world).opacity).toBeCloseTo(0.75, 1)
  expect([0, 1].map((x) => getTile(world, 'cave', 'Tiles', x, 0)?.gid)).toEqual([1, 1])
  for (const [component, values] of SHOWN) expect(world.get(world.find('shown')!, component)).toMatchObject(values)
})

test('the fixtures have each saved built-in, with exactly the fields that it has', () => {
  const inFixtures = readdirSync(FIXTURES)
    .flatMap((name) => simulationIn(new URL(name, FIXTURES)).stores)
    .filter(({ name }) => name.startsWith('playset/'))
    .flatMap(({ name, fields }) => [name, ...fields.map(({ name: field, kind }) => `${name}.${field}: ${kind}`)])
  const known = saved.flatMap(({ name, fields }) => [
    name,
    ...Object.entries(fields).map(([field, { kind }]) => `${name}.${field}: ${kind}`),
  ])
  const listed = (all: string[]) => [...new Set(all)].sort()
  expect(listed(inFixtures)).toEqual(listed(known))
})

test('version 1 opens in a game that has changed since, with all its values', async () => {
  const changed = (
    <Entity name="level">
      <Entity>
        <PointLight />
      </Entity>
      <Entity groups={['renamed']}>
        <Transform position={[2, 0, 0]} />
      </Entity>
      <Entity id={7}>
        <Transform position={[50, 0, 0]} />
      </Entity>
      <Entity name="door" />
    </Entity>
  )
  const { world, step } = await start(changed, { read })
  const report = world.restore(readFileSync(saveFile(1)))
  await step(0)
  const places = ['second', 'coin 7'].map((group) => world.worldPosition(world.group(group)[0]).x)
  expect([places, world.find('door'), world.group('coin a/b'), report.dropped]).toEqual([
    [2, 7],
    undefined,
    [],
    expect.arrayContaining(['/level/a/b']),
  ])
})

/** A game in two releases. The fixture is from the first. */
function camp(release: 1 | 2) {
  const Pack = defineComponent('Pack', { food: release, water: release, notes: object<string[]>([]) })
  const notes = Array.from({ length: 20 }, (_, i) => `note ${i * release}`)
  const tents = [1, 2].map((x) => (
    <Entity key={`tent ${x}`}>
      <Transform position={[x, 0, release]} />
    </Entity>
  ))
  const scene = (
    <>
      <Entity groups={['camper']}>
        <Pack notes={notes} />
      </Entity>
      {release === 1 ? tents : tents.toReversed()}
      <Entity name="ground">
        <MeshRenderer src="ramp.obj" />
        <Collider shape="mesh" />
      </Entity>
      <Entity name="pot">
        <Transform position={[0, 2, 0]} />
        <Collider shape="box" />
        <RigidBody />
      </Entity>
    </>
  )
  return { Pack, notes, scene }
}

test('version 2 follows the next release of its game', async () => {
  const bytes = await fixture(new URL('version-2-update.playset', FIXTURES), async () => {
    const { Pack, scene } = camp(1)
    const { world, step } = await start(scene, { read })
    await step(10)
    world.get(world.group('camper')[0], Pack).food = 1
    return world.snapshot()
  })
  const { Pack, notes, scene } = camp(2)
  const { world, step } = await start(scene, { read })
  const report = world.restore(bytes)
  await step(120)
  expect(world.get(world.group('camper')[0], Pack)).toEqual({ food: 1, water: 2, notes })
  expect(report).toMatchObject({ added: [], dropped: [], kept: ['/<Pack> Pack.food'], changed: { length: 4 } })
  expect(world.worldPosition(world.find('pot')!).y).toBeCloseTo(0.5, 1)
  expect(raycast(world, { origin: [3, 5, -3], direction: [0, -1, 0] })?.entity).toBe(world.find('ground'))
})

const Aim = defineResource('Aim', { x: 0, clicked: '' })

/** A game that notes its clicks, and what is at the centre of the screen. */
async function gallery(cameraX: number) {
  const game = await start(<Entity name="duck" onClick={() => {}} />)
  game.world.spawn(Presentation, Camera, [Transform, { position: at(cameraX, 0, 10) }])
  game.world.addSystem(({ world }) => {
    const aim = world.resource(Aim)
    aim.x = screenToWorld(world, [0, 0]).x
    for (const { part, point } of world.events(Click)) aim.clicked += `${part} at ${point.y}`
  })
  await game.step()
  return game
}

async function makeReplay() {
  const game = await gallery(3)
  const recording = record(game.world)
  await game.step(2)
  game.click('duck', { point: at(1, 2, 3), part: 'wing' })
  await game.step(2)
  return recording.stop()
}

test.each(VERSIONS)('in version %i, a replay gives its ticks the recorded click and camera', async (version) => {
  const game = await gallery(-50)
  await game.replay(await fixture(replayFile(version), makeReplay))
  expect({ ...game.world.resource(Aim) }).toEqual({ x: expect.closeTo(3), clicked: 'wing at 2' })
})
