import {
  Collider,
  defineResource,
  Entity,
  getTile,
  overlap,
  Scene,
  setTile,
  TileMap,
  Transform,
  useLevels,
  useMap,
  useResource,
  useSystem,
} from 'playset'
import type { MapObject, PlaysetError, World } from 'playset'
import { renderGame, type RenderGameOptions } from 'playset/testing'
import { act, StrictMode, type ReactNode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { TileMaps } from '#core/features/tile-maps/tile-map.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { entity as thing, layer, level, projectFile } from '../../../core/test/ldtk/build-project.js'
import { mapFile, objectLayer, points, tileLayer } from '../../../core/test/tilemap/build-map.js'

const things = objectLayer('Things', [
  { id: 1, name: 'gate', x: 32, y: 0, width: 40, height: 10, rotation: 90 },
  { id: 2, name: 'bush', x: 0, y: 16, gid: 1 },
  { id: 3, name: 'rail', x: 100, y: 0, polyline: points(0, 0, 20, 0, 20, 20) },
])
const file = mapFile([
  tileLayer('Ground', [
    [0, 0],
    [1, 1],
  ]),
  things,
])
const solid = (object: MapObject) => (object.gid ? null : <Collider {...object.collider} />)
const Cave = ({ src = '/cave.tmj' }) => (
  <TileMap name={src} src={src} collide={{ Ground: 'solid' }}>
    {solid}
  </TileMap>
)
const hitAt = (world: World, ...position: number[]) =>
  overlap(world, { shape: 'circle', radius: 0.1, position }).map((entity) => world.nameOf(entity))

async function play(scene: ReactNode, options: RenderGameOptions = {}) {
  const errors: PlaysetError[] = []
  // These maps come without their pictures.
  const onError = (error: PlaysetError) => error.url?.endsWith('.png') || errors.push(error)
  const game = await renderGame(scene, { read: () => file, onError, ...options })
  onTestFinished(async () => {
    await game.unmount()
    expect(errors).toEqual([])
  })
  return {
    world: game.world,
    step: (ticks?: number) => game.step(ticks),
    rerender: (next: ReactNode) => game.rerender(next),
  }
}

test('the first tick sees every collider and object, also under StrictMode and mid-game', async () => {
  const counts: number[] = []
  function Level({ isOpen = false }) {
    useSystem(({ world }) => void counts.push(world.query(Collider).count))
    return (
      <StrictMode>
        <Cave />
        {isOpen && <Cave src="/second.tmj" />}
      </StrictMode>
    )
  }
  const game = await play(<Level />)
  await game.step()
  await game.rerender(<Level isOpen />)
  await game.step()
  expect(counts).toEqual([3, 6])
})

test('inside an Entity it is a tag of that entity, and objects are its children', async () => {
  const { world, step } = await play(
    <Entity name="map">
      <TileMap src="/cave.tmj">{solid}</TileMap>
      <Transform position={[0, 100, 0]} />
    </Entity>,
  )
  await step(0)
  expect(world.get(world.find('map')!, TileMap).src).toBe('/cave.tmj')
  expect(world.children(world.find('map')!).map((child) => world.nameOf(child))).toEqual(['gate', 'rail'])
  expect([hitAt(world, 27, 65), hitAt(world, 120, 90), hitAt(world, 110, 90)]).toEqual([['gate'], ['rail'], []])
})

test('on the ground, objects stand upright and their colliders lie on the map', async () => {
  const scene = (
    <Entity>
      <Transform rotation={[-Math.PI / 2, 0, 0]} />
      <Cave />
    </Entity>
  )
  const { world, step } = await play(scene, { collisionPlane: 'xz' })
  await step(0)
  expect([hitAt(world, 27, 0, 35), hitAt(world, 110, 0, 0), hitAt(world, 110, 0, 20)]).toEqual([['gate'], ['rail'], []])
  expect(world.worldMatrix(world.find('gate')!)[5]).toBeCloseTo(1)
})

test("an object's own Transform adds to its pose, with no warning", async () => {
  const warn = vi.spyOn(console, 'warn')
  onTestFinished(() => warn.mockRestore())
  const { world, step } = await play(
    <TileMap src="/cave.tmj">
      {() => (
        <>
          <Collider />
          <Transform scale={2} />
        </>
      )}
    </TileMap>,
  )
  await step(0)
  expect(world.get(world.find('bush')!, Transform)).toMatchObject({ position: { x: 8, y: -8 }, scale: { x: 2 } })
  expect(warn).not.toHaveBeenCalledWith(expect.stringContaining('Playset'))
})

test('the map is told which objects became entities, which a re-render keeps', async () => {
  const map = (render?: (object: MapObject) => ReactNode) => (
    <TileMap name="map" src="/cave.tmj">
      {render}
    </TileMap>
  )
  const { world, step, rerender } = await play(map(solid))
  const index = internalsOf(world).entities.indexOf(world.find('map')!)
  const spawned = () => [...world.service(TileMaps).loadedAt(index)!.spawnedObjects]
  await step(0)
  const gate = world.find('gate')
  expect(spawned()).toEqual([1, 3])
  await rerender(map(() => <Collider />))
  expect([spawned(), world.find('gate')]).toEqual([[1, 2, 3], gate])
  await rerender(map())
  expect([spawned(), world.find('gate')]).toEqual([[], undefined])
})

test('entities are numbered alike whichever load ends first', async () => {
  async function numbers(late: string) {
    const read = async (url: string) => {
      for (let turn = 0; url === late && turn < 10; turn++) await new Promise((resolve) => setTimeout(resolve))
      return file
    }
    const scene = (
      <>
        <Cave src="/a.tmj" />
        <Cave src="/b.tmj" />
        <Scene preload={['/c.bin']}>
          <Entity name="c" />
        </Scene>
      </>
    )
    const { world, step } = await play(scene, { read })
    await step()
    return world
      .query(Transform)
      .entities.filter((entity) => entity > 0)
      .map((entity) => [entity, world.nameOf(entity), world.parent(entity)])
  }
  const first = await numbers('/a.tmj')
  expect(first).toHaveLength(9)
  expect(await numbers('/b.tmj')).toEqual(first)
  expect(await numbers('/c.bin')).toEqual(first)
})

test('a restart by a tick forgets edits, and has the map back before the next picture', async () => {
  const Run = defineResource('Run', { attempt: 0 })
  const Level = () => (
    <Scene key={useResource(Run).attempt}>
      <Cave />
    </Scene>
  )
  const { world, step } = await play(<Level />)
  await step(0)
  setTile(world, '/cave.tmj', 'Ground', 0, 1, 0)
  world.destroy(world.find('gate')!)
  world.addSystem(() => void (world.resource(Run).attempt = 1))
  world.step()
  expect([getTile(world, '/cave.tmj', 'Ground', 0, 1)?.gid, world.query(Collider).count]).toEqual([1, 3])
})

test('another src replaces the objects, and useMap follows', async () => {
  const widths: (number | undefined)[] = []
  const Size = () => void widths.push(useMap('map')?.width)
  const level = (src: string) => (
    <>
      <TileMap name="map" src={src}>
        {solid}
      </TileMap>
      <Size />
    </>
  )
  const wide = mapFile([tileLayer('Ground', [[1, 1, 1]]), things])
  const { world, step, rerender } = await play(level('/cave.tmj'), {
    read: (url) => (url === '/wide.tmj' ? wide : file),
  })
  await step()
  const gate = world.find('gate')
  expect(widths.at(-1)).toBe(2)
  await rerender(level('/wide.tmj'))
  await step()
  expect([widths.at(-1), world.isAlive(gate), world.query(Collider).count]).toEqual([3, false, 2])
})

test('another level has other entities, and the list of levels stays meanwhile', async () => {
  const things = (name: string) => [layer('Things', 'Entities', { entityInstances: [thing(name, 'same')] })]
  const project = projectFile([level('A', things('Bat')), level('B', things('Rat'))])
  const counts = new Set<number>()
  const Levels = () => void counts.add(useLevels('map').length)
  const scene = (name: string) => (
    <>
      <TileMap name="map" src="/world.ldtk" level={name}>
        {(object) => <Collider layer={object.className} />}
      </TileMap>
      <Levels />
    </>
  )
  const game = await play(scene('A'), { read: () => project })
  await game.step()
  const [bat] = game.world.query(Collider).entities
  counts.clear()
  await game.rerender(scene('B'))
  await game.step()
  const [rat] = game.world.query(Collider).entities
  expect([game.world.isAlive(bat), game.world.get(rat, Collider).layer, [...counts]]).toEqual([false, 'Rat', [2]])
})

test('a map from an inline array restores into a fresh game with its edits and objects', async () => {
  const room = () => (
    <StrictMode>
      <TileMap name="room" tiles={['#@.']} legend={{ '#': 1, '@': 'Hero' }} collide={{ Tiles: 'solid' }}>
        {solid}
      </TileMap>
    </StrictMode>
  )
  const [first, second] = [await play(room()), await play(room())]
  await first.step()
  setTile(first.world, 'room', 'Tiles', 2, 0, '#')
  await first.rerender(room())
  await first.step()
  await act(async () => void second.world.restore(first.world.snapshot()))
  expect([8, 24, 40].map((x) => hitAt(second.world, x, -8, 0).length)).toEqual([1, 1, 1])
  expect(second.world.hash()).toBe(first.world.hash())
})
