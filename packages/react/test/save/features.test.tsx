import { readFileSync } from 'node:fs'
import {
  Animator,
  getClips,
  Collider,
  defineComponent,
  defineResource,
  Each,
  Entity,
  getMapBounds,
  getTile,
  Md2Character,
  MeshRenderer,
  ModelNodes,
  Particles,
  setTile,
  Sound,
  Sprite,
  TileMap,
  useResource,
  type World,
} from 'playset'
import type { ReactNode } from 'react'
import { expect, test, vi } from 'vitest'
import { SoundRuns } from '#core/features/sound/sound.js'
import { TileMaps } from '#core/features/tile-maps/tile-map.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { puppet } from '../../../core/test/gltf/build-gltf.js'
import { wavOf } from '../../../core/test/sound/build-wav.js'
import { BLOCK, mapFile, rowsOf, tileLayer } from '../../../core/test/tilemap/build-map.js'
import { setPush } from '../../src/features/touch/touch-inputs.js'
import { readFrom } from '../support/files.js'
import { start } from './start.js'

const fromRepo = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url))
const Spark = defineComponent('Spark')
const Progress = defineResource('Progress', { level: 0 })
const files = {
  'goblin.md2': fromRepo('assets/characters/goblin/tris.md2'),
  'puppet.glb': puppet().glb(),
  'short.wav': wavOf(0.2),
  'music.wav': wavOf(1),
  'floor.tmj': mapFile([
    tileLayer(
      'Ground',
      rowsOf(8, 2, (_, y) => y),
    ),
  ]),
  'endless.tmj': mapFile(
    [{ type: 'tilelayer', name: 'Ground', chunks: [{ x: 0, y: 0, width: 1, height: 1, data: [BLOCK] }] }],
    { infinite: true },
  ),
}
const uses = [Spark, Md2Character, MeshRenderer, Sprite, Sound, Particles, TileMap, Collider]
const open = (scene: ReactNode = null) => start(scene, { read: readFrom(files).read, uses })
const collide = { Ground: 'solid' }

/** Each starts something that outlasts a snapshot taken five ticks on. */
const beginnings: Record<string, (world: World) => Entity> = {
  'an MD2 character': (world) => world.spawn([Md2Character, { src: 'goblin.md2' }], [Animator, { speed: 3 }]),
  'a glTF model': (world) => world.spawn([MeshRenderer, { src: 'puppet.glb' }], Animator),
  'a sprite': (world) =>
    world.spawn(
      [Sprite, { src: 'a.png', grid: { columns: 4, rows: 1 }, clips: { blink: { frames: [0, 1, 2], fps: 10 } } }],
      [Animator, { clip: 'blink', loop: false }],
    ),
  'a timed sound': (world) => world.spawn([Sound, { src: 'short.wav', destroyOnEnd: true }]),
  'an emitter': (world) => world.spawn([Particles, { burst: 5, rate: 0, lifetime: 0.2, destroyOnEnd: true }]),
  'a model with nodes': (world) => world.spawn([MeshRenderer, { src: 'puppet.glb' }], ModelNodes, Animator),
  'a map': (world) => world.spawn([TileMap, { src: 'floor.tmj', collide }]),
}

test.each(Object.entries(beginnings))(
  '%s runs on alike from a save, even one made as it loads',
  async (name, begin) => {
    const game = await open()
    const { world } = game
    const empty = { bytes: world.snapshot(), hashes: await game.hashes(2) }
    const entity = begin(world)
    const loading = world.snapshot()
    await world.ready()
    const early = { bytes: loading, hashes: await game.hashes(5) }
    const late = { bytes: world.snapshot(), hashes: await game.hashes(20) }
    if (/sound|emitter/.test(name)) expect(world.isAlive(entity)).toBe(false)
    else if (name !== 'a map') expect(world.get(entity, Animator).time).toBeGreaterThan(0)
    for (const each of [game, await open()]) {
      for (const { bytes, hashes } of [late, early, empty, late]) {
        each.world.restore(bytes)
        await each.world.ready()
        expect(await each.hashes(hashes.length - 1)).toEqual(hashes)
      }
    }
  },
)

test('an index that now holds another entity has none of the old one’s clips', async () => {
  const { world, step } = await open()
  const bare = world.spawn(Animator)
  const bytes = world.snapshot()
  world.destroy(bare)
  beginnings['an MD2 character'](world)
  await step()
  world.restore(bytes)
  await step()
  expect([getClips(world, bare), world.get(bare, Animator).time]).toEqual([[], 0])
})

test('a model whose Animator was removed gets none from a restore', async () => {
  const game = await open()
  const model = beginnings['a glTF model'](game.world)
  await game.step()
  game.world.remove(model, Animator)
  const bytes = game.world.snapshot()
  for (const { world } of [game, await open()]) {
    world.restore(bytes)
    await world.ready()
    await expect.poll(() => getClips(world, model)).not.toEqual([])
    expect(world.has(model, Animator)).toBe(false)
  }
})

test.each(['floor.tmj', 'endless.tmj'])('the edits, colliders and bounds of %s go back at once', async (src) => {
  const scene = <TileMap name="map" src={src} collide={collide} />
  const game = await open(scene)
  const map = game.world.find('map')!
  const far = src === 'floor.tmj' ? 7 : 70
  const look = (world: World) => [
    [0, 2, far].map((x) => getTile(world, map, 'Ground', x, 0)?.gid),
    world.children(map),
    getMapBounds(world, map),
  ]
  setTile(game.world, map, 'Ground', 2, 0, BLOCK)
  const [bytes, before] = [game.world.snapshot(), look(game.world)]
  function edit(world: World) {
    setTile(world, map, 'Ground', 2, 0, 0)
    setTile(world, map, 'Ground', far, 0, BLOCK)
    return world.hash()
  }
  const edited = edit(game.world)
  for (const { world } of [game, await open(scene)]) {
    const placed = world.service(TileMaps).placedOn(map)
    world.restore(bytes)
    expect(world.service(TileMaps).placedOn(map)).toBe(placed)
    expect(internalsOf(world).loop.holds.size).toBe(0)
    expect(look(world)).toEqual(before)
    expect(edit(world)).toBe(edited)
  }
})

test('a level that a save opens needs no `uses` for the colliders of its map', async () => {
  function Levels() {
    return useResource(Progress).level > 0 && <TileMap name="map" src="floor.tmj" collide={collide} />
  }
  const load = () => start(<Levels />, { read: readFrom(files).read })
  const [game, reloaded] = [await load(), await load()]
  game.world.resource(Progress).level = 1
  await game.step(2)
  reloaded.world.restore(game.world.snapshot())
  await reloaded.world.ready()
  expect(reloaded.world.query(Collider).count).toBe(1)
  expect(await reloaded.hashes(2)).toEqual(await game.hashes(2))
})

test('music plays on, and what a restore mounts is not heard again', async () => {
  const { world, step, sounds } = await open(
    <>
      <Entity name="music">
        <Sound src="music.wav" loop />
      </Entity>
      <Entity name="door">
        <Sound src="short.wav" />
      </Entity>
    </>,
  )
  const music = () => world.service(SoundRuns).byEntity.get(world.find('music')!)
  await step(30)
  const [bytes, run] = [world.snapshot(), music()]
  world.destroy(world.find('door')!)
  await step()
  world.restore(bytes)
  await step()
  expect(music()).toBe(run)
  expect([sounds.length, world.has(world.find('door')!, Sound)]).toEqual([2, true])
})

test('what <Each> adds is no part of the hash', async () => {
  const shown = await open(
    <Each of={[Spark]}>
      {() => (
        <>
          <Sound src="music.wav" loop />
          <Md2Character src="goblin.md2" />
        </>
      )}
    </Each>,
  )
  const bare = await open()
  for (const game of [shown, bare]) {
    game.world.spawn(Spark)
    await game.step(3)
  }
  const [bytes, hashes] = [shown.world.snapshot(), await bare.hashes(3)]
  expect(await shown.hashes(3)).toEqual(hashes)
  shown.world.restore(bytes)
  expect(await shown.hashes(3)).toEqual(hashes)
})

test('an entity that was hovered is left once, and clicks reach one that came back', async () => {
  const handlers = { onPointerEnter: vi.fn(), onPointerLeave: vi.fn(), onClick: vi.fn() }
  const scene = (
    <Entity name="box" {...handlers}>
      <MeshRenderer />
    </Entity>
  )
  const game = await open(scene)
  game.hover('box')
  await game.step()
  const bytes = game.world.snapshot()
  game.world.destroy(game.world.find('box')!)
  await game.step()
  for (const each of [game, await open(scene)]) {
    for (const handler of Object.values(handlers)) handler.mockClear()
    each.world.restore(bytes)
    each.click('box')
    each.hover(null)
    await each.step(2)
    expect(Object.values(handlers).map(({ mock }) => mock.calls.length)).toEqual([0, 1, 1])
  }
})

test('an action follows the finger, not the save', async () => {
  const { world, step } = await start(null, { actions: { jump: ['Space'] } })
  const button = {}
  const lifted = world.snapshot()
  setPush(world, 'jump', button, 1, 0)
  await step()
  const held = world.snapshot()
  world.restore(lifted)
  await step()
  expect(world.input.held('jump')).toBe(true)
  setPush(world, 'jump', button, 0, 0)
  world.restore(held)
  await step()
  expect(world.input.held('jump')).toBe(false)
})
