import {
  Camera,
  defineComponent,
  DirectionalLight,
  Entity,
  Material,
  MeshRenderer,
  PointLight,
  Transform,
} from 'playset'
import { BatchMesh, InstancedModel, Instancer, withDrawer } from 'playset/extend'
import { BoxGeometry, MeshBasicMaterial } from 'three'
import { expect, test } from 'vitest'
import { mountGame, type MountedGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'

const meshesOf = (game: MountedGame) =>
  game
    .state()
    .scene.getObjectsByProperty('isInstancedMesh', true)
    .filter((mesh) => mesh instanceof BatchMesh)

function differing(a: Picture, b: Picture, size: number): number {
  let count = 0
  for (let i = 0; i < size * size; i++) {
    const [one, other] = [a.at(i % size, Math.floor(i / size)), b.at(i % size, Math.floor(i / size))]
    if (one.some((value, channel) => Math.abs(value - other[channel]) > 24)) count++
  }
  return count
}

const ground = (
  <Entity>
    <Transform position={[0, -1, 0]} rotation={[-Math.PI / 2, 0, 0]} scale={400} />
    <MeshRenderer shape="plane" />
  </Entity>
)

test.each([
  ['the sun', <DirectionalLight key="sun" shadows direction={[1, -0.6, -1]} />],
  ['a lamp', <PointLight key="lamp" shadows range={20} intensity={20} />],
])('culling changes no pixel, in the view or in the shadows of %s', async (_, light) => {
  const game = await mountGame(
    <>
      <Entity>
        <Transform position={[1, 4, 1]} rotation={[-0.5, 0.7, 0]} />
        <Camera far={25} />
      </Entity>
      <Entity>
        <Transform position={[2, 2, 2]} />
        {light}
      </Entity>
      {ground}
    </>,
    { size: 96 },
  )
  for (let i = 0; i < 2500; i++) {
    game.world.spawn(
      [MeshRenderer, { color: `hsl(${(i * 37) % 360}, 80%, 50%)` }],
      [Material, { emissive: i % 3 === 0 ? '#004000' : '#000000' }],
      [Transform, { position: [(i % 50) * 4 - 100, 0, Math.floor(i / 50) * 4 - 100], scale: [i % 2 ? 1 : -1, 2, 1] }],
    )
  }
  const culled = await game.loaded()
  const sent = game.renderer.info.render.triangles
  for (const mesh of meshesOf(game)) mesh.frustumCulled = false
  expect(differing(culled, game.frame(), 96)).toBe(0)
  expect(sent).toBeLessThan(game.renderer.info.render.triangles / 3)
})

test.each(['its own material', 'an override material'])(
  'between two ticks, with %s, an instance and its shadow are where its blended pose is',
  async (kind) => {
    const game = await mountGame(
      <>
        <Entity>
          <Transform position={[0, 3, 7]} rotation={[-0.4, 0, 0]} />
          <Camera />
        </Entity>
        <Entity>
          <DirectionalLight shadows direction={[1, -1, 0]} />
        </Entity>
        {kind === 'its own material' && ground}
      </>,
      { size: 96, tickRate: 5 },
    )
    const { world } = game
    if (kind === 'an override material') game.state().scene.overrideMaterial = new MeshBasicMaterial()
    // One grows evenly, one is mirrored and only moves and turns, and one changes its proportions.
    const boxes = [1, -1, 1].map((x, i) =>
      world.spawn(MeshRenderer, [
        Transform,
        { position: [i * 2 - 3, 0.5, 0], rotation: [0.3, 0, 0], scale: [x, 0.5, 1] },
      ]),
    )
    const pose = (share: number) =>
      boxes.forEach((box, i) =>
        world.set(box, Transform, {
          position: [i * 2 - 3 + 2 * share, 0.5, 0],
          rotation: [0.3, 0, 2 * share],
          scale: [[1 + share, -1, 1][i], [0.5 + share / 2, 0.5, 0.5 + 2 * share][i], i === 0 ? 1 + share : 1],
        }),
      )
    await game.loaded()
    const stop = world.addSystem(() => pose(1))
    const early = game.frame(0.21)
    stop()
    const halfWay = game.frame(0.09)
    pose(0.5)
    expect(differing(halfWay, game.frame(), 96)).toBeLessThan(12)
    expect(differing(halfWay, early, 96)).toBeGreaterThan(150)
  },
)

test.each([5, 6, 8])('a turning model whose shader has %i attributes of its own is blended too', async (count) => {
  const names = Array.from({ length: count }, (_, i) => `extra${i}`)
  const material = new MeshBasicMaterial()
  material.customProgramCacheKey = () => names.join()
  material.onBeforeCompile = (shader) => {
    const declared = names.map((name) => `attribute float ${name};`).join('\n')
    shader.vertexShader = `${declared}\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `$&\ntransformed.x += ${names.join(' + ')};`,
    )
  }
  const Data = defineComponent(`Rod${count}`)
  const Rod = withDrawer(Data, (view) => {
    const attributes = Object.fromEntries(names.map((name) => [name, 1]))
    const parts = [{ geometry: new BoxGeometry(4, 0.5, 0.5), material }]
    const instancer = new Instancer(view, { create: () => new InstancedModel({ parts, attributes }) })
    const changes = view.world.changes(Data)
    return {
      draw() {
        for (const index of changes.take()) instancer.set(index, 'rod')
        instancer.update()
      },
      dispose: () => instancer.dispose(),
    }
  })
  const game = await mountGame(null, { size: 96, tickRate: 5 })
  const rod = game.world.spawn(Rod)
  const atRest = game.frame()
  const stop = game.world.addSystem(({ world }) => void (world.get(rod, Transform).rotation.z = 2))
  game.frame(0.21)
  stop()
  const halfWay = game.frame(0.09)
  game.world.get(rod, Transform).rotation.z = 1
  expect(differing(halfWay, game.frame(), 96)).toBeLessThan(12)
  expect(differing(halfWay, atRest, 96)).toBeGreaterThan(150)
})
