import { outlineAsset, type GltfOutline } from '#core/features/meshes/gltf-outline.js'
import type { Material, Mesh, Object3D, SkinnedMesh, Texture } from 'three'
import type { LoadContext, PlaysetError } from '#core'
import { damagedGltf, type GltfData, type GltfFile } from '#core/formats.js'
import { addPbrLook, imageAsset, MAX_FLOATS, Model, preloadSeeThrough, type Image, type View } from '../../../engine.js'
import type { ModelSource, PosedModels } from '../model-asset.js'
import { Skin } from '../posed/skin.js'
import { bake } from './bake.js'
import { createGltfDrawer } from './gltf-drawer.js'
import { GltfPieces } from './gltf-pieces.js'
import { objectsIn, texturesOf } from './objects-in.js'
import { readScene } from './read-scene.js'
import { numberNodes, isPlainMesh } from './scene-nodes.js'
import { SkinBounds } from './skin-bounds.js'
import type { VariantScenes } from './variant-scenes.js'

/** Baking copies a mesh for each node that uses it. A scene that would then have more vertices is drawn node by node. */
const MAX_BAKED_VERTICES = 4_000_000
/** A larger model that moves is a level and no character. Node by node, it is culled better, and a part hides at once. */
const MAX_POSED_VERTICES = 250_000
const MAX_POSED_NODES = 2000
/** An alpha that equals its cutoff is solid. Interpolating the alpha of vertices can leave it this much too low. */
const CUTOFF_MARGIN = 1 - 1e-5

/** Loads a glTF model with its textures. A texture that fails is reported and left out. */
export async function loadGltfModel(data: GltfData, context: LoadContext): Promise<ModelSource> {
  const { url } = data.file
  const images: Image[] = []
  const problems: PlaysetError[] = []
  preloadSeeThrough()
  try {
    const [{ scene, parser }, outline, variants] = await Promise.all([
      readScene(data, { ...context, report: (problem) => problems.push(problem) }, images),
      context.load(outlineAsset, url),
      data.file.json.extensions?.KHR_materials_variants ? import('./variant-scenes.js') : undefined,
    ])
    for (const problem of problems.splice(0)) context.report(problem)
    const variantScenes = variants && new variants.VariantScenes(scene, parser)
    return new GltfSource(url, scene, outline, { file: data.file, images, variantScenes, problems })
  } catch (cause) {
    for (const image of images) imageAsset.dispose!(image)
    throw damagedGltf(url, cause)
  }
}

/** What a file's own source and those of its variants all use. The file's own frees it. */
interface FileContents {
  readonly file: GltfFile
  readonly images: readonly Image[]
  readonly variantScenes: VariantScenes | undefined
  /** What has gone wrong in reading materials, for the load that asked for them to report. */
  readonly problems: PlaysetError[]
}

/** Variants share materials, whose cutoff must be lowered only once. */
const withMargin = /* @__PURE__ */ new WeakSet<Material>()

/** A glTF file in memory: a scene to bake or skin for batches, or to copy for an entity that is drawn alone. */
export class GltfSource implements ModelSource {
  /** By the mesh's index in `objectsIn` of the scene. */
  readonly skinBounds = new Map<number, SkinBounds>()
  /** Whether it can be baked, as nothing in it moves by itself. */
  readonly isStill: boolean
  readonly canPoseInBatch: boolean
  isDisposed = false
  readonly meshes: Mesh[]
  /** The skeleton's number for each node's object and for those of its primitives. */
  readonly nodes: ReadonlyMap<Object3D, number>
  readonly pieces: GltfPieces
  /** Those that are freed with its models. */
  readonly #textures: readonly Texture[]
  #skin: Skin | undefined

  constructor(
    readonly url: string,
    readonly scene: Object3D,
    readonly outline: GltfOutline,
    private readonly contents: FileContents,
    private readonly isVariant = false,
  ) {
    scene.updateMatrixWorld(true)
    this.nodes = numberNodes(scene, outline.skeleton)
    const objects = objectsIn(scene)
    this.#textures = contents.variantScenes ? [] : texturesOf(objects)
    this.pieces = new GltfPieces(contents.file, scene, this.#textures)
    this.meshes = objects.filter((object): object is Mesh => !!(object as Mesh).geometry?.hasAttribute('position'))
    for (const geometry of new Set(this.meshes.map((mesh) => mesh.geometry))) {
      // The file's own `min` and `max` are often out of date.
      geometry.computeBoundingBox()
      geometry.computeBoundingSphere()
    }
    for (const mesh of this.meshes) {
      mesh.castShadow = true
      mesh.receiveShadow = true
      addPbrLook(mesh.material as Material)
      if ('isSkinnedMesh' in mesh) this.skinBounds.set(objects.indexOf(mesh), new SkinBounds(mesh as SkinnedMesh))
    }
    for (const material of new Set(this.meshes.map((mesh) => mesh.material as Material))) {
      if (!withMargin.has(material)) material.alphaTest *= CUTOFF_MARGIN
      withMargin.add(material)
    }
    const vertices = this.meshes.reduce((sum, { geometry }) => sum + geometry.getAttribute('position').count, 0)
    const morphFloats = ({ geometry, morphTargetInfluences }: Mesh): number =>
      geometry.getAttribute('position').count * (morphTargetInfluences?.length ?? 0) * 8
    this.isStill = outline.clips.own.size === 0 && vertices <= MAX_BAKED_VERTICES && this.meshes.every(isRigid)
    this.canPoseInBatch =
      vertices <= MAX_POSED_VERTICES &&
      outline.skeleton.names.length <= MAX_POSED_NODES &&
      this.meshes.every((mesh) => isPlainMesh(mesh) && morphFloats(mesh) <= MAX_FLOATS)
  }

  /** For a model that `canPoseInBatch`. */
  get skin(): Skin {
    return (this.#skin ??= new Skin(this.meshes, this.nodes))
  }

  get variants(): readonly string[] {
    return this.outline.variants
  }

  async withVariant(name: string, url: string, { report }: LoadContext): Promise<ModelSource> {
    const { outline, contents } = this
    let { scene } = this
    try {
      if (contents.variantScenes) scene = await contents.variantScenes.load(outline.variants.indexOf(name))
    } catch (cause) {
      report(damagedGltf(this.url, cause))
    }
    for (const problem of contents.problems.splice(0)) report(problem)
    return new GltfSource(url, scene, outline, contents, true)
  }

  attach(view: View): PosedModels {
    const drawer = view.drawer(createGltfDrawer, 'playset/gltf')
    drawer.addSource(this)
    return drawer
  }

  /** Disposing of the model also frees what copies of the scene put on the GPU, so each copy holds a reference to it. */
  build(): Model {
    return new GltfModel(this.meshes, this.isStill, this.#textures)
  }

  dispose(): void {
    this.isDisposed = true
    if (this.isVariant) return
    this.contents.variantScenes?.dispose()
    for (const image of this.contents.images) imageAsset.dispose!(image)
  }
}

/** Whether a mesh can be baked: it is made of triangles, and is not skinned, instanced or morphed. */
function isRigid(mesh: Mesh): boolean {
  if (!isPlainMesh(mesh) || 'isSkinnedMesh' in mesh) return false
  return !mesh.morphTargetInfluences?.some((weight) => weight !== 0)
}

class GltfModel extends Model {
  readonly #meshes: readonly Mesh[]

  constructor(meshes: readonly Mesh[], isStill: boolean, textures: readonly Texture[]) {
    super(isStill ? bake(meshes) : [], textures)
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
