import { Animator, Entity, MeshRenderer, Part, type PlaysetError } from 'playset'
import { decodeCompressedTexture } from 'playset/extend'
import { GltfData, parseGltf } from 'playset/formats'
import { renderGame } from 'playset/testing'
import { Box3, Vector3, type Mesh, type SkinnedMesh } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { readOutline } from '#core/features/meshes/read-outline.js'
import { describeCorpus } from '../../../core/test/corpus.js'
import { pair, puppet } from '../../../core/test/gltf/build-gltf.js'
import { KTX2_FLAGS, ktx2Square } from '../../../core/test/gltf/ktx2-images.js'
import { loadGltfModel, type GltfSource } from '../../src/features/meshes/gltf/gltf-source.js'
import { objectsIn } from '../../src/features/meshes/gltf/objects-in.js'
import { readFrom } from '../support/files.js'

async function play(files: Record<string, Uint8Array>, src: string) {
  const errors: PlaysetError[] = []
  const game = await renderGame(
    <Entity name="hero">
      <MeshRenderer src={src} />
      <Animator clip="Lift" loop={false} />
      <Part name="hand.r">
        <Entity name="sword" />
      </Part>
    </Entity>,
    { read: readFrom(files).read, onError: (error) => errors.push(error) },
  )
  onTestFinished(() => game.unmount())
  await game.step(31)
  return { world: game.world, errors }
}

test('a model with a part plays with no browser', async () => {
  const { world, errors } = await play({ 'a.glb': puppet().glb() }, 'a.glb')
  expect([world.get(world.find('hero')!, Animator).finished, errors]).toEqual([true, []])
})

test.each([
  [{}, /a\.gltf could not be loaded/],
  [{ 'a.gltf': puppet().gltf('gone.bin') }, /a\.gltf: its buffer "gone\.bin" could not be read/],
  [{ 'a.gltf': puppet().gltf('a.bin'), 'a.bin': new Uint8Array(8) }, /"a\.bin" has 8 of its/],
])('a fault is reported once %#', async (files, problem) => {
  const { errors } = await play(files, 'a.gltf')
  await expect.poll(() => errors.map(({ message }) => message)).toEqual([expect.stringMatching(problem)])
})

async function sourceOf(url: string, read: (url: string) => Promise<Uint8Array>) {
  const data = new GltfData(parseGltf(await read(url), url), read)
  const load = async () => (await readOutline(data)) as never
  return (await loadGltfModel(data, { read, load, report: expect.unreachable })) as GltfSource
}

test('a model with KTX2 textures opens', async () => {
  for (const image of Object.values(KTX2_FLAGS)) {
    expect((await sourceOf('a.glb', async () => ktx2Square(image))).meshes).toHaveLength(1)
  }
})

test.each([
  { at: 12, value: 43, problem: /neither of the formats/ },
  { at: 20, value: 100_000, problem: /100000 by 16 pixels/ },
  { at: 36, value: 6, problem: /not a single 2D image/ },
  { at: 40, value: 99, problem: /too many mipmaps/ },
  { at: 88, value: 1e6, problem: /cut short/ },
  { at: 96, value: 2e9, problem: /damaged/ },
])('a KTX2 header with $value at byte $at is refused', async ({ at, value, problem }) => {
  const bytes = KTX2_FLAGS.uastc.slice()
  new DataView(bytes.buffer).setUint32(at, value, true)
  await expect(decodeCompressedTexture(bytes, 'a.ktx2')).rejects.toThrow(problem)
})

test('a still model is one part per material, which knows its nodes', async () => {
  const { parts } = (await sourceOf('a.glb', async () => pair().glb())).build()
  expect(parts.map(({ nameAt }) => [0, 1, 2, 3].map(nameAt!))).toEqual([['Left', 'Left', 'Right.001', 'Right.001']])
})

describeCorpus('glTF scenes', (corpus) => {
  type Figures = { primitives: number; triangles: number; hasNormals: boolean; skinJoints: number[] }
  test.each(corpus.expected<Figures>('gltf'))(
    '%s has its meshes, within their bounds when its bones turn',
    async (path, figures) => {
      const source = await sourceOf(path, async (url) => corpus.read(url))
      const objects = objectsIn(source.scene)
      const meshes = objects.filter((object): object is Mesh => 'isMesh' in object)
      expect(figures).toMatchObject({
        primitives: meshes.length,
        triangles: meshes.reduce(
          (sum, { geometry }) => sum + (geometry.index ?? geometry.attributes.position).count / 3,
          0,
        ),
        hasNormals: meshes.every(({ geometry }) => geometry.hasAttribute('normal')),
        skinJoints: [...new Set(meshes.flatMap((mesh) => (mesh as SkinnedMesh).skeleton?.bones.length ?? []))],
      })
      for (const object of objects) if ('isBone' in object) object.rotateX(0.3)
      source.scene.updateMatrixWorld(true)
      for (const [place, bounds] of source.skinBounds) {
        const mesh = objects[place] as SkinnedMesh
        bounds.fit(mesh)
        const exact = new Box3()
        for (let i = 0; i < mesh.geometry.attributes.position.count; i++)
          exact.expandByPoint(mesh.getVertexPosition(i, new Vector3()))
        expect(mesh.boundingBox!.containsBox(exact)).toBe(true)
      }
    },
  )
})
