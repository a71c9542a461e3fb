import { Texture, type Material, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import type { LoadContext } from '#core'
import { damagedGltf, GltfData, parseGltf } from '#core/formats.js'
import { imageAsset, Model, type Image, type View } from '../../../engine.js'
import { lightMetal } from '../../../render/materials/metal-light.js'
import type { LoneModels, ModelSource } from '../model-asset.js'
import { bake } from './bake.js'
import { createGltfDrawer } from './gltf-drawer.js'
import { objectsIn } from './instance.js'
import { Poser } from './poser.js'
import { readScene } from './read-scene.js'
import { SkinBounds } from './skin-bounds.js'
import { readTracks, type Track } from './tracks.js'

export { isGltf } from '#core/formats.js'

/** Baking copies a mesh for each node that uses it. A scene that would come to more is drawn node by node. */
const MAX_BAKED_VERTICES = 4_000_000

/** A texture that fails is reported, and done without. */
export async function loadGltfModel(url: string, bytes: Uint8Array, context: LoadContext): Promise<ModelSource> {
  const images: Image[] = []
  try {
    const data = new GltfData(parseGltf(bytes, url), context.read)
    const { scene, parser } = await readScene(data, context, images)
    return new GltfSource(url, scene, await readTracks(data.file.json, parser), images)
  } catch (cause) {
    for (const image of images) imageAsset.dispose!(image)
    // Draco's worker rejects with a message, not an error.
    throw damagedGltf(url, (cause as { error?: string })?.['error'] ?? cause)
  }
}

/** A glTF file in memory: a scene to bake for batches, or to copy for an entity that is drawn alone. */
export class GltfSource implements ModelSource {
  readonly poser: Poser
  /** By the mesh's place in a walk of the scene. */
  readonly skinBounds = new Map<number, SkinBounds>()
  readonly canBatch: boolean
  isDisposed = false
  readonly #meshes: Mesh[]

  constructor(
    private readonly url: string,
    readonly scene: Object3D,
    animations: Track[][],
    private readonly images: readonly Image[],
  ) {
    const objects = objectsIn(scene)
    this.#meshes = objects.filter((object): object is Mesh => !!(object as Mesh).geometry?.hasAttribute('position'))
    for (const geometry of new Set(this.#meshes.map((mesh) => mesh.geometry))) {
      // The file's own `min` and `max` are often out of date.
      geometry.computeBoundingBox()
      geometry.computeBoundingSphere()
    }
    for (const mesh of this.#meshes) {
      mesh.castShadow = mesh.receiveShadow = true
      lightMetal(mesh.material as Material)
      if ('isSkinnedMesh' in mesh) this.skinBounds.set(objects.indexOf(mesh), new SkinBounds(mesh as SkinnedMesh))
    }
    this.poser = new Poser(objects, animations)
    const vertices = this.#meshes.reduce((sum, { geometry }) => sum + geometry.getAttribute('position').count, 0)
    this.canBatch = animations.length === 0 && vertices <= MAX_BAKED_VERTICES && this.#meshes.every(isRigid)
  }

  attach(view: View): LoneModels {
    const drawer = view.drawer(createGltfDrawer, 'playset/gltf')
    drawer.addSource(this.url, this)
    return drawer
  }

  /** The model also frees what copies of the scene put on the GPU, so each of those claims it. */
  build(): Model {
    return new GltfModel(this.#meshes, this.canBatch)
  }

  dispose(): void {
    this.isDisposed = true
    for (const image of this.images) imageAsset.dispose!(image)
  }
}

function isRigid(mesh: Mesh): boolean {
  return (
    mesh.isMesh && !('isSkinnedMesh' in mesh || 'isInstancedMesh' in mesh || mesh.morphTargetInfluences?.some(Boolean))
  )
}

class GltfModel extends Model {
  readonly #meshes: readonly Mesh[]

  constructor(meshes: readonly Mesh[], canBatch: boolean) {
    const properties = [...new Set(meshes.map((mesh) => mesh.material))].flatMap((material) => Object.values(material))
    super(
      canBatch ? bake(meshes) : [],
      properties.filter((value) => value instanceof Texture),
    )
    this.#meshes = meshes
  }

  override dispose(): void {
    super.dispose()
    for (const { geometry, material } of this.#meshes) {
      geometry.dispose()
      ;(material as Material).dispose()
    }
  }
}
