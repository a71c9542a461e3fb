import { MeshoptEncoder } from 'meshoptimizer'
import { Animator, Collider, createWorld, MeshRenderer, raycast, type PlaysetError } from 'playset/core'
import { GltfData, gltfTriangles, gltfTriangleSource, parseGltf } from 'playset/formats'
import { expect, onTestFinished, test } from 'vitest'
import { dracoSquare, meshoptSquare } from '../../../../test/support/compressed-gltf.js'
import { GltfBuilder, pair, puppet, SQUARE } from './build-gltf.js'

const dataOf = (bytes: Uint8Array) => new GltfData(parseGltf(bytes, 'a.glb'), expect.unreachable)
const xsOf = ({ positions }: { positions: Float32Array }) =>
  [...new Set(positions.filter((_, i) => i % 3 === 0))].toSorted((a, b) => a - b)

function worldWith(read: (url: string) => Uint8Array) {
  const errors: PlaysetError[] = []
  const world = createWorld({ read: async (url) => read(url), onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  return { world, errors }
}

test.each([dracoSquare, meshoptSquare])('a collider takes compressed triangles: %o', async (make) => {
  const bytes = await make()
  const { world, errors } = worldWith(() => bytes)
  world.spawn([MeshRenderer, { src: 'a.glb' }], [Collider, { shape: 'mesh' }])
  await world.ready()
  const hits = [0.4, 0.6].map((x) => !!raycast(world, { origin: [x, 0.1, 5], direction: [0, 0, -1] }))
  expect([hits, errors]).toEqual([[true, false], []])
  expect([...(await dataOf(bytes).numbers(0))].toSorted((a, b) => a - b)).toEqual(SQUARE.toSorted((a, b) => a - b))
})

test.each([dracoSquare, meshoptSquare])('damaged compressed data is one error: %o', async (make) => {
  const bytes = await make()
  const { world, errors } = worldWith(() => bytes)
  const { body } = parseGltf(bytes, 'a.glb')
  body!.fill(255)
  for (let i = 0; i < 2; i++) world.spawn([MeshRenderer, { src: 'a.glb' }], [Collider, { shape: 'hull' }])
  await world.ready()
  world.step(1)
  expect(errors).toMatchObject([{ code: 'GLTF_INVALID', url: 'a.glb' }])
})

test('animation keys are unpacked through their meshopt filter', async () => {
  await MeshoptEncoder.ready
  const keys = [0, 0, 0, 1, 0, 0.6, 0, 0.8]
  const filtered = MeshoptEncoder.encodeFilterQuat(new Float32Array(keys), 2, 8, 16)
  const file = new GltfBuilder()
  const view = file.view(MeshoptEncoder.encodeGltfBuffer(filtered, 2, 8, 'ATTRIBUTES'))
  const range = { ...file.json.bufferViews[view], count: 2, byteStride: 8, mode: 'ATTRIBUTES', filter: 'QUATERNION' }
  file.json.bufferViews[view] = { buffer: 1, byteLength: 16, extensions: { EXT_meshopt_compression: range } }
  file.add('accessors', { bufferView: view, type: 'VEC4', componentType: 5122, normalized: true, count: 2 })
  expect([...(await dataOf(file.glb()).numbers(0))]).toEqual(keys.map((key) => expect.closeTo(key, 3)))
})

test('a skinned mesh is where its bones are, in the space of the scene or of its node', async () => {
  const file = puppet()
  file.json.nodes[0].translation = [3, 0, 0]
  file.json.nodes[1].translation = [1, 0, 0]
  const trianglesOf = await gltfTriangleSource(dataOf(file.glb()))
  expect([xsOf(trianglesOf({})), xsOf(trianglesOf({ node: 1 }))]).toEqual([
    [2.5, 3.5],
    [1.5, 2.5],
  ])
})

test("a node's morph weights win over its mesh's, and each GPU instance counts", async () => {
  const file = new GltfBuilder()
  const POSITION = file.accessor('VEC3', SQUARE)
  const mesh = file.square(undefined, {}, { targets: [{ POSITION }] })
  file.json.meshes[mesh].weights = [1]
  file.add('nodes', { mesh })
  const attributes = { TRANSLATION: file.accessor('VEC3', [10, 0, 0, 20, 0, 0]) }
  file.add('nodes', { mesh, weights: [3], scale: [2, 1, 1], extensions: { EXT_mesh_gpu_instancing: { attributes } } })
  expect(xsOf(await gltfTriangles(dataOf(file.glb())))).toEqual([-1, 1, 16, 24, 36, 44])
})

test.each(['a.gltf', 'a.obj'])('%s is read once, by users that come one after another', async (src) => {
  const obj = new TextEncoder().encode('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3')
  const files: Record<string, Uint8Array> = { 'a.gltf': pair().gltf('a.bin'), 'a.bin': pair().bin, 'a.obj': obj }
  const asked: string[] = []
  const { world, errors } = worldWith((url) => files[asked[asked.push(url) - 1]])
  for (const other of [Animator, [Collider, { shape: 'mesh' }], [Collider, { shape: 'mesh' }]] as const) {
    world.spawn([MeshRenderer, { src }], other)
    await world.ready()
    world.step(1)
  }
  expect([asked, errors]).toEqual([src === 'a.obj' ? [src] : [src, 'a.bin'], []])
})
