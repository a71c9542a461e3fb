import * as THREE from 'three'
import { loadError, type LoadContext } from '#core'
import { loadObj, type LoadedObj } from '#core/formats.js'
import {
  imageAsset,
  Model,
  PhongMaterial,
  preloadSeeThrough,
  textureOf,
  type Image,
  type ModelPart,
} from '../../engine.js'
import type { ModelSource } from './model-asset.js'

type Mesh = LoadedObj['meshes'][number]
type Appearance = Mesh['appearance']

/** Loads an OBJ with its materials and textures. A material or texture that fails is reported and left out. */
export async function loadObjModel(url: string, context: LoadContext): Promise<ModelSource> {
  const { meshes, problems } = await loadObj(url, context.read)
  problems.forEach(context.report)
  preloadSeeThrough()

  const images = new Map<string, Image>()
  async function loadImage(file: string): Promise<void> {
    try {
      images.set(file, await imageAsset.load(file, context))
    } catch (thrown) {
      context.report(loadError('texture', file, thrown))
    }
  }
  const imageUrls = new Set(meshes.flatMap((mesh) => mesh.appearance?.map?.url ?? []))
  await Promise.all(Array.from(imageUrls, loadImage))

  return {
    build: () => buildModel(meshes, images),
    dispose: () => images.forEach((image) => imageAsset.dispose!(image)),
  }
}

/** Makes one part for each material, however many objects and groups the file has. */
function buildModel(meshes: readonly Mesh[], images: ReadonlyMap<string, Image>): Model {
  const byAppearance = new Map<Appearance, Mesh[]>()
  for (const mesh of meshes) {
    if (!byAppearance.has(mesh.appearance)) byAppearance.set(mesh.appearance, [])
    byAppearance.get(mesh.appearance)!.push(mesh)
  }

  const templates = new Map(Array.from(images, ([url, image]) => [url, textureOf(image)]))
  const textures: THREE.Texture[] = []
  const parts: ModelPart[] = []
  for (const [appearance, group] of byAppearance) {
    const geometry = mergedGeometry(group)
    const material = createMaterial(appearance, templates)
    material.vertexColors = geometry.hasAttribute('color')
    if (material.map) textures.push(material.map)
    parts.push({ geometry, material, nameAt: (triangle) => meshWithTriangle(group, triangle)?.name })
  }
  return new Model(parts, textures)
}

/** `templates` has a texture for each image, by URL. Their clones share one copy of the image on the GPU. */
function createMaterial(appearance: Appearance, templates: ReadonlyMap<string, THREE.Texture>): PhongMaterial {
  // OBJ models are often open or wound inconsistently, and their authors' tools show both sides.
  const material = new PhongMaterial({ side: THREE.DoubleSide })
  if (!appearance) return material

  const { color, opacity, map } = appearance
  material.color.setRGB(...color, THREE.SRGBColorSpace)
  // Some exporters write a black Kd to mean that the texture alone counts.
  if (map && color.every((channel) => channel === 0)) material.color.setScalar(1)
  material.opacity = opacity
  material.transparent = opacity < 1
  material.forceSinglePass = true

  const texture = map && templates.get(map.url)?.clone()
  if (texture) {
    const wrapping = map.clamp ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping
    texture.wrapS = wrapping
    texture.wrapT = wrapping
    texture.repeat.set(map.scale[0], -map.scale[1])
    texture.offset.set(map.offset[0], 1 - map.offset[1])
    material.map = texture
    material.alphaTest = opacity / 2
  }
  return material
}

/** Which of the meshes a triangle of their merged geometry came from. */
function meshWithTriangle(meshes: readonly Mesh[], triangle: number): Mesh | undefined {
  let end = 0
  for (const mesh of meshes) {
    end += mesh.indices.length / 3
    if (triangle < end) return mesh
  }
  return undefined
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
  let firstCorner = 0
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
    for (let i = 0; i < mesh.indices.length; i++) indices[firstCorner + i] = firstVertex + mesh.indices[i]
    firstCorner += mesh.indices.length
    firstVertex += mesh.positions.length / 3
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setAttribute('uv', new THREE.BufferAttribute(uvs, 2))
    .setIndex(new THREE.BufferAttribute(indices, 1))
  return colors ? geometry.setAttribute('color', new THREE.BufferAttribute(colors, 3)) : geometry
}
