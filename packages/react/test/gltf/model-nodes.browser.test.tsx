import { Entity, Lod, MeshRenderer, ModelNodes, Transform } from 'playset'
import type { ReactNode } from 'react'
import { expect, test } from 'vitest'
import { level, puppet } from '../../../core/test/gltf/build-gltf.js'
import { readFrom } from '../support/files.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'

const [WHITE, RED, NOTHING] = [
  [255, 255, 255],
  [255, 0, 0],
  [0, 0, 0],
]

async function show(scene: ReactNode, bytes: Uint8Array) {
  const game = await mountGame(
    <>
      <FrontCamera />
      <FlatLight />
      {scene}
    </>,
    { read: readFrom({ 'a.glb': bytes }).read },
  )
  await game.world.ready()
  const picture = await game.loaded()
  return { ...game, at: (x: number, y: number, shown = picture) => shown.at(32 + x * 16, 32 - y * 16) }
}

test('linked duplicates are one draw, and leave the level', async () => {
  const game = await show(
    <Entity>
      <MeshRenderer src="a.glb" />
      <ModelNodes>{(node) => node.baseName === 'Crate' && <MeshRenderer {...node.mesh} color="red" />}</ModelNodes>
    </Entity>,
    level().glb(),
  )
  const { at, world } = game
  expect([at(-1, 0), at(1, 0), at(1.4, 0), at(0, -1), at(1, 1), game.draws()]).toEqual([
    RED,
    RED,
    NOTHING,
    WHITE,
    WHITE,
    2,
  ])
  world.destroy(world.find('Crate')!)
  expect([at(-1, 0, game.frame(1 / 60)), game.errors]).toEqual([NOTHING, []])
})

test('a skinned node is drawn where its bones hold it, in its own space', async () => {
  const file = puppet()
  file.json.nodes[0].translation = [3, 0, 0]
  file.json.nodes[1].translation = [2, 0, 0]
  const { at, errors } = await show(
    <Entity>
      <MeshRenderer src="a.glb" node="Body" />
    </Entity>,
    file.glb(),
  )
  expect([at(0, 0), at(1, 0), errors]).toEqual([NOTHING, WHITE, []])
})

test("a node's GPU instances are drawn", async () => {
  const file = level()
  const attributes = { TRANSLATION: file.accessor('VEC3', [-1, 0, 0, 1, 0, 0]) }
  file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } }
  const { at } = await show(
    <Entity>
      <MeshRenderer src="a.glb" node="Floor" />
    </Entity>,
    file.glb(),
  )
  expect([at(-1, 0), at(0, 0), at(1, 0)]).toEqual([WHITE, NOTHING, WHITE])
})

test('a level of detail is fitted to the node', async () => {
  const game = await show(
    <Entity>
      <Transform scale={0.5} />
      <MeshRenderer src="a.glb" node="Props" />
      <Lod levels={[{ distance: 0, shape: 'plane' }]} />
    </Entity>,
    level().glb(),
  )
  await expect.poll(() => game.at(0, 0, game.frame())).not.toEqual(NOTHING)
  expect(game.at(0, 0.5, game.frame())).toEqual(NOTHING)
})

test('an unknown node draws nothing, with one error', async () => {
  const scene = [0, 1].map((key) => (
    <Entity key={key}>
      <MeshRenderer src="a.glb" node="Barrel" />
    </Entity>
  ))
  const { at, errors } = await show(scene, level().glb())
  expect([at(0, -1), errors]).toMatchObject([NOTHING, [{ code: 'UNKNOWN_NODE' }]])
})
