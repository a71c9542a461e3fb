import * as THREE from 'three'
import { loadError, type LoadContext } from '#core'
import { loadObj, type LoadedObj } from '#core/formats.js'
import { imageAsset, Model, PhongMaterial, textureOf, type Image, type ModelPart } from '../../engine.js'
import type { ModelSource } from './model-asset.js'

type Mesh = LoadedObj['meshes'][number]

/** Loads an OBJ with its materials and textures. One of those that fails is reported, and done without. */
export async function loadObjModel(url: string, context: LoadContext): Promise<ModelSource> {
  const { meshes, problems } = await loadObj(url, context.read)
  problems.forEach(context.report)
  const images = new Map<string, Image>()
  await Promise.all(
    [...new Set(meshes.flatMap((mesh) => mesh.appearance?.map?.url ?? []))].map((file) =>
      imageAsset.load(file, context).then(
        (image) => images.set(file, image),
        (thrown: unknown) => context.report(loadError('texture', file, thrown)),
      ),
    ),
  )
  return {
    build: () => buildModel(meshes, images),
    dispose: () => images.forEach((image) => imageAsset.dispose!(image)),
  }
}

/** One part per material, however many objects and groups the file has. */
function buildModel(meshes: readonly Mesh[], images: ReadonlyMap<string, Image>): Model {
  const byAppearance = new Map<Mesh['appearance'], Mesh[]>()
  for (const mesh of meshes) {
    if (!byAppearance.has(mesh.appearance)) byAppearance.set(mesh.appearance, [])
    byAppearance.get(mesh.appearance)!.push(mesh)
  }
  const bases = new Map(Array.from(images, ([url, image]) => [url, textureOf(image)]))
  const textures: THREE.Texture[] = []
  const parts = Array.from(byAppearance, ([appearance, group]): ModelPart => {
    const geometry = mergedGeometry(group)
    // Files are often open or wound inconsistently, and their authors' tools show both sides.
    const material = new PhongMaterial({ side: THREE.DoubleSide, vertexColors: geometry.hasAttribute('color') })
    const nameAt = (triangle: number): string | undefined =>
      group.find(({ indices }) => (triangle -= indices.length / 3) < 0)?.name
    if (!appearance) return { geometry, material, nameAt }
    const { color, opacity, map } = appearance
    material.color.setRGB(...color, THREE.SRGBColorSpace)
    // Some exporters write a black Kd to mean that the texture alone counts.
    if (map && color.every((channel) => channel === 0)) material.color.setScalar(1)
    material.opacity = opacity
    material.transparent = opacity < 1
    material.forceSinglePass = true
    // Clones share their image on the GPU.
    const texture = map && bases.get(map.url)?.clone()
    if (texture) {
      texture.wrapS = texture.wrapT = map.clamp ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping
      texture.repeat.set(map.scale[0], -map.scale[1])
      texture.offset.set(map.offset[0], 1 - map.offset[1])
      textures.push((material.map = texture))
      material.alphaTest = opacity / 2
    }
    return { geometry, material, nameAt }
  })
  return new Model(parts, textures)
}

function mergedGeometry(meshes: readonly Mesh[]): THREE.BufferGeometry {
  const vertexCount = meshes.reduce((sum, mesh) => sum + mesh.positions.length / 3, 0)
  const positions = new Float32Array(vertexCount * 3)
  const normals = new Float32Array(vertexCount * 3)
  const uvs = new Float32Array(vertexCount * 2)
  const colors = meshes.some((mesh) => mesh.colors) ? new Float32Array(vertexCount * 3).fill(1) : undefined
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0))
  const color = new THREE.Color()
  let firstVertex = 0
  let corner = 0
  for (const mesh of meshes) {
    positions.set(mesh.positions, firstVertex * 3)
    normals.set(mesh.normals, firstVertex * 3)
    uvs.set(mesh.uvs, firstVertex * 2)
    for (let i = 0; mesh.colors && i < mesh.colors.length; i += 3) {
      color
        .fromArray(mesh.colors, i)
        .convertSRGBToLinear()
        .toArray(colors!, firstVertex * 3 + i)
    }
    for (const index of mesh.indices) indices[corner++] = firstVertex + index
    firstVertex += mesh.positions.length / 3
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setAttribute('uv', new THREE.BufferAttribute(uvs, 2))
    .setIndex(new THREE.BufferAttribute(indices, 1))
  return colors ? geometry.setAttribute('color', new THREE.BufferAttribute(colors, 3)) : geometry
}
