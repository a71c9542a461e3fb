import {
  Animator,
  Collider,
  Entity,
  getModelNodes,
  MeshRenderer,
  ModelCamera,
  ModelLights,
  ModelNodes,
  PointLight,
  raycast,
  spawnModelNodes,
  Transform,
  useModelNodes,
  type ModelNode,
  type PlaysetError,
  type World,
} from 'playset'
import { useEffect, type ReactNode } from 'react'
import { expect, test } from 'vitest'
import { level, pair } from '../../../core/test/gltf/build-gltf.js'
import { start } from '../save/start.js'
import { readFrom } from '../support/files.js'

const files = {
  'level.glb': level().glb(),
  'pair.glb': pair().glb(),
  'a.obj': new TextEncoder().encode('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'),
}

async function open(scene: ReactNode, read = readFrom(files).read) {
  const errors: PlaysetError[] = []
  const game = await start(scene, { read, onError: (error) => errors.push(error) })
  await game.step(0)
  return Object.assign(game, { errors })
}

function solid(node: ModelNode): ReactNode {
  if (!/^(Crate|Door|Handle)$/.test(node.baseName)) return node.name === 'Spawn' && <></>
  return (
    <>
      <MeshRenderer {...node.mesh} />
      <Collider shape="mesh" />
    </>
  )
}

function Level({ src = 'level.glb', render = solid }) {
  return (
    <Entity name="level">
      <MeshRenderer src={src} />
      <Collider shape="mesh" />
      <ModelNodes>{render}</ModelNodes>
    </Entity>
  )
}

/** The floor, the crates, the door and its handle. */
const SPOTS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [1, 1],
]
const OWNERS = ['level', 'Crate', 'Crate.001', 'Door', 'Handle']

function owners(world: World): (string | undefined)[] {
  return SPOTS.map(([x, y]) => {
    const hit = raycast(world, { origin: [x + 0.1, y, 5], direction: [0, 0, -1] })
    return hit && world.nameOf(hit.entity)
  })
}

test("a game's own omit stays beside the nodes that become entities, also through a save", async () => {
  const scene = (omit: string[], taken: string) => (
    <Entity name="level">
      <MeshRenderer src="level.glb" omit={omit} />
      <ModelNodes>{(node) => node.name === taken && <></>}</ModelNodes>
    </Entity>
  )
  const omitOf = (world: World) => world.get(world.find('level')!, MeshRenderer).omit
  const game = await open(scene(['Floor'], 'Door'))
  expect(omitOf(game.world)).toEqual(['Floor', 'Door'])
  game.world.set(game.world.find('level')!, MeshRenderer, { omit: ['Crate'] })
  await game.step()
  expect(omitOf(game.world)).toEqual(['Crate', 'Door'])
  for (const taken of ['Door', 'Spawn']) {
    const later = await open(scene(['Floor'], taken))
    later.world.restore(game.world.snapshot())
    await later.step(0)
    expect(omitOf(later.world)).toEqual(['Crate', taken])
  }
})

test('nodes are listed with their poses, boxes and custom properties', async () => {
  let seen: readonly ModelNode[] = []
  function Watch() {
    const nodes = useModelNodes('level')
    useEffect(() => {
      seen = nodes
    })
    return null
  }
  const { world } = await open(
    <>
      <Level />
      <Watch />
    </>,
  )
  const nodes = getModelNodes(world, 'level')
  expect(seen).toBe(nodes)
  expect(nodes.map(({ name }) => name)).toEqual(['Floor', 'Props', 'Door', 'Spawn', 'Crate', 'Crate.001', 'Handle'])
  expect(nodes[5]).toMatchObject({
    baseName: 'Crate',
    parent: 'Props',
    position: { x: 1 },
    scale: { y: 0.5 },
    extras: { weight: 5, wood: true },
  })
  expect(nodes[2].collider).toMatchObject({ size: { x: 2, y: 1 }, offset: { x: 0.5 } })
  expect(nodes[3]).toMatchObject({ hasMesh: false, quaternion: { y: 1 }, extras: {}, collider: { size: { x: 2 } } })
})

test('the first tick sees the entities, and the level without them, from one read', async () => {
  const asked: string[] = []
  const seen: unknown[] = []
  const scene = (
    <>
      <Entity onUpdate={({ world }) => void seen.push(owners(world))} />
      <Level />
    </>
  )
  const game = await open(scene, async (url) => (asked.push(url), files['level.glb']))
  const { world } = game
  await game.step()
  expect(seen).toEqual([OWNERS])
  expect(world.parent(world.find('Handle')!)).toBe(world.find('Door'))
  world.destroy(world.find('Crate')!)
  world.destroy(world.find('Handle')!)
  await game.step()
  expect([owners(world), asked, game.errors]).toEqual([
    ['level', undefined, 'Crate.001', 'Door', undefined],
    ['level.glb'],
    [],
  ])
})

test('a Transform keeps the pose that it leaves out', async () => {
  const { world } = await open(<Level render={({ name }) => name === 'Spawn' && <Transform rotation={[0, 0, 0]} />} />)
  expect(world.get(world.find('Spawn')!, Transform)).toMatchObject({ position: { x: 3 }, quaternion: { w: 1 } })
})

test('another src brings its own nodes, and a node that is no longer wanted goes back into the level', async () => {
  const game = await open(<Level />)
  await game.rerender(<Level render={() => null} />)
  await game.step()
  expect(owners(game.world)).toEqual(SPOTS.map(() => 'level'))
  await game.rerender(<Level />)
  await game.rerender(<Level src="pair.glb" render={() => <></>} />)
  await game.step()
  const { world } = game
  const names = world.children(world.find('level')!).map((child) => world.nameOf(child))
  expect([names, owners(world), game.errors]).toEqual([['Left', 'Right.001'], SPOTS.map(() => undefined), []])
})

test('a save opens alike, also in a game that has yet to load the level', async () => {
  function Shown({ src }: { src: string }) {
    return <Level src={src} />
  }
  const game = await open(<Shown src="level.glb" />)
  await game.step(2)
  game.world.destroy(game.world.find('Crate')!)
  game.world.set(game.world.find('Door')!, Transform, { position: [0, 5, 0] })
  await game.step()
  const bytes = game.world.snapshot()
  const hashes = await game.hashes(3)
  const moved = await open(<Shown src="level.glb" />)
  moved.world.set(moved.world.find('level')!, MeshRenderer, { src: 'pair.glb' })
  await moved.step(2)
  for (const each of [game, await open(<Shown src="level.glb" />), moved]) {
    each.world.restore(bytes)
    await each.world.ready()
    expect(await each.hashes(3)).toEqual(hashes)
    expect([owners(each.world), each.errors]).toEqual([['level', undefined, 'Crate.001', undefined, undefined], []])
  }
})

test('entity numbers do not depend on which file arrives first', async () => {
  async function hashWith(slow: string) {
    async function read(url: string) {
      if (url === slow) await new Promise((resolve) => setTimeout(resolve, 30))
      return files[url as 'level.glb']
    }
    const game = await open(
      <>
        <Level />
        <Level src="pair.glb" render={() => <></>} />
      </>,
      read,
    )
    return game.hashes(2)
  }
  expect(await hashWith('level.glb')).toEqual(await hashWith('pair.glb'))
})

test('without JSX, nodes are spawned alike and saved', async () => {
  const game = await open(null)
  const { world } = game
  const model = world.spawn([MeshRenderer, { src: 'level.glb' }], [Collider, { shape: 'mesh' }], ModelNodes)
  world.setName(model, 'level')
  expect(getModelNodes(world, model)).toEqual([])
  await world.ready()
  spawnModelNodes(
    world,
    model,
    (node) =>
      OWNERS.includes(node.name) && [
        [MeshRenderer, node.mesh],
        [Collider, { shape: 'mesh' }],
      ],
  )
  await game.step()
  const other = await open(null)
  other.world.restore(world.snapshot())
  await other.world.ready()
  expect([owners(world), owners(other.world), game.errors]).toEqual([OWNERS, OWNERS, []])
  expect(await other.hashes(2)).toEqual(await game.hashes(2))
})

test("a Collider's own node wins over the one that is drawn", async () => {
  const { world } = await open(
    <Entity name="it">
      <MeshRenderer src="level.glb" node="Floor" />
      <Collider shape="mesh" node="Props" />
    </Entity>,
  )
  const hits = [-2, 0, 2.4].map((x) => !!raycast(world, { origin: [x, 0.1, 5], direction: [0, 0, -1] }))
  expect(hits).toEqual([true, false, true])
})

test.each([
  ['level.glb', /level\.glb has no node "Barrel".*Use one of: Floor, Crate, Crate\.001/],
  ['a.obj', /a\.obj has no node "Barrel".*glTF/],
])('an unknown node of %s is one error for a crowd', async (src, message) => {
  const game = await open(
    [0, 1, 2].map((key) => (
      <Entity key={key}>
        <MeshRenderer src={src} node="Barrel" />
        <Collider shape="hull" />
      </Entity>
    )),
  )
  await game.step(2)
  expect(game.errors).toMatchObject([{ code: 'UNKNOWN_NODE', message: expect.stringMatching(message) }])
})

test("a file's lights follow nodes that share a name, and are saved with its camera", async () => {
  const file = pair()
  const lamp = { name: 'Lamp', extensions: { KHR_lights_punctual: { light: 0 } } }
  file.add('nodes', { ...lamp, translation: [0, 3, 0], camera: 0 })
  file.clip('Slide', file.add('nodes', lamp), 'translation', [0, 0.1, 9], [0, 0, 0, 2, 0, 0, 2, 0, 0])
  file.json.cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }]
  file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point' }] } }
  const scene = (
    <Entity>
      <MeshRenderer src="lit.glb" />
      <Animator />
      <ModelLights />
      <ModelCamera />
    </Entity>
  )
  const openLit = () => open(scene, readFrom({ 'lit.glb': file.glb() }).read)
  const places = (world: World) => world.query(PointLight).entities.map((light) => ({ ...world.worldPosition(light) }))
  const game = await openLit()
  await game.step(10)
  expect(places(game.world)).toEqual([
    { x: 0, y: 3, z: 0 },
    { x: 2, y: 0, z: 0 },
  ])
  const later = await openLit()
  later.world.restore(game.world.snapshot())
  await later.world.ready()
  expect([await later.hashes(2), later.errors, game.errors]).toEqual([await game.hashes(2), [], []])
})

test('a missing model or texture is reported once, whichever variants are asked for', async () => {
  const file = pair()
  file.json.materials[0].pbrMetallicRoughness.baseColorTexture = {
    index: file.add('textures', { source: file.add('images', { uri: 'gone.png' }) }),
  }
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Red' }, { name: 'Blue' }] } }
  const scene = ['gone.glb', 'bare.glb'].flatMap((src) =>
    ['Red', 'Blue'].map((variant) => (
      <Entity key={src + variant}>
        <MeshRenderer src={src} variant={variant} />
      </Entity>
    )),
  )
  const game = await open(scene, readFrom({ 'bare.glb': file.glb() }).read)
  await game.step(2)
  await expect.poll(() => game.world.assets.loading).toBe(false)
  expect(game.errors.map(({ url }) => url)).toEqual(['gone.glb', 'gone.png'])
})
