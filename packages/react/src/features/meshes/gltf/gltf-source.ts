import { Texture, type Material, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import type { LoadContext } from '#core'
import { damagedGltf, type GltfData } from '#core/formats.js'
import { addMetalLighting, imageAsset, Model, type Image, type View } from '../../../engine.js'
import type { ModelSource, UnbatchedModels } from '../model-asset.js'
import { bake } from './bake.js'
import { createGltfDrawer } from './gltf-drawer.js'
import { GltfPieces } from './gltf-pieces.js'
import { objectsIn } from './objects-in.js'
import { PoseBlender } from './pose-blender.js'
import { readScene } from './read-scene.js'
import { SkinBounds } from './skin-bounds.js'
import { readTracks, type Track } from './tracks.js'

/** Baking copies a mesh for each node that uses it. A scene that would then have more vertices is drawn node by node. */
const MAX_BAKED_VERTICES = 4_000_000

/** Loads a glTF model with its textures. A texture that fails is reported and left out. */
export async function loadGltfModel(data: GltfData, context: LoadContext): Promise<ModelSource> {
  const { url } = data.file
  const images: Image[] = []
  try {
    const { scene, parser } = await readScene(data, context, images)
    return new GltfSource(
      url,
      scene,
      await readTracks(data.file.json, parser),
      images,
      new GltfPieces(data.file, scene),
    )
  } catch (cause) {
    for (const image of images) imageAsset.dispose!(image)
    throw damagedGltf(url, cause)
  }
}

/** A glTF file in memory: a scene to bake for batches, or to copy for an entity that is drawn alone. */
export class GltfSource implements ModelSource {
  readonly poseBlender: PoseBlender
  /** By the mesh's index in `objectsIn` of the scene. */
  readonly skinBounds = new Map<number, SkinBounds>()
  readonly canBatch: boolean
  /** In seconds; `undefined` for a model with no clips. */
  readonly firstClipDuration: number | undefined
  isDisposed = false
  readonly meshes: Mesh[]

  constructor(
    private readonly url: string,
    readonly scene: Object3D,
    animations: Track[][],
    private readonly images: readonly Image[],
    readonly pieces: GltfPieces,
  ) {
    const objects = objectsIn(scene)
    this.meshes = objects.filter((object): object is Mesh => !!(object as Mesh).geometry?.hasAttribute('position'))
    for (const geometry of new Set(this.meshes.map((mesh) => mesh.geometry))) {
      // The file's own `min` and `max` are often out of date.
      geometry.computeBoundingBox()
      geometry.computeBoundingSphere()
    }
    for (const mesh of this.meshes) {
      mesh.castShadow = true
      mesh.receiveShadow = true
      addMetalLighting(mesh.material as Material)
      if ('isSkinnedMesh' in mesh) this.skinBounds.set(objects.indexOf(mesh), new SkinBounds(mesh as SkinnedMesh))
    }
    this.poseBlender = new PoseBlender(objects, animations)
    this.firstClipDuration = animations[0]?.reduce((end, { times }) => Math.max(end, times.at(-1) ?? 0), 0)
    const vertices = this.meshes.reduce((sum, { geometry }) => sum + geometry.getAttribute('position').count, 0)
    this.canBatch = animations.length === 0 && vertices <= MAX_BAKED_VERTICES && this.meshes.every(isRigid)
  }

  attach(view: View): UnbatchedModels {
    const drawer = view.drawer(createGltfDrawer, 'playset/gltf')
    drawer.addSource(this.url, this)
    return drawer
  }

  /** Disposing of the model also frees what copies of the scene put on the GPU, so each copy holds a reference to it. */
  build(): Model {
    return new GltfModel(this.meshes, this.canBatch)
  }

  dispose(): void {
    this.isDisposed = true
    for (const image of this.images) imageAsset.dispose!(image)
  }
}

/** Whether a mesh can be baked: it is made of triangles, and is not skinned, instanced or morphed. */
function isRigid(mesh: Mesh): boolean {
  if (!mesh.isMesh || 'isSkinnedMesh' in mesh || 'isInstancedMesh' in mesh) return false
  return !mesh.morphTargetInfluences?.some((weight) => weight !== 0)
}

class GltfModel extends Model {
  readonly #meshes: readonly Mesh[]

  constructor(meshes: readonly Mesh[], canBatch: boolean) {
    const properties = [...new Set(meshes.map((mesh) => mesh.material))].flatMap((material) => Object.values(material))
    const textures = properties.filter((value) => value instanceof Texture)
    super(canBatch ? bake(meshes) : [], textures)
    this.#meshes = meshes
  }

  override dispose(): void {
    super.dispose()
    for (const mesh of this.#meshes) {
      const material = mesh.material as Material
      mesh.geometry.dispose()
      material.dispose()
    }
  }
}
