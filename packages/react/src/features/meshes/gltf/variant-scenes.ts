// Loaded only with a game's first file that has material variants.

import { Skeleton, type Bone, type Material, type Mesh, type Object3D, type SkinnedMesh, type Texture } from 'three'
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import type { GltfVariantMapping } from '#core/formats.js'
import { objectsIn, texturesOf } from './objects-in.js'

/** Makes copies of a file's scene that have the materials of its variants. Each material is read when it is first needed. */
export class VariantScenes {
  /** Variants share most of their textures, so all stay on the GPU until the file goes, and a change uploads only new ones. */
  readonly #textures: Set<Texture>

  constructor(
    private readonly scene: Object3D,
    private readonly parser: GLTFParser,
  ) {
    this.#textures = new Set(texturesOf(objectsIn(scene)))
  }

  /** A primitive that the variant with this index does not name keeps its own material. */
  async load(variant: number): Promise<Object3D> {
    const objects = copyObjects(this.scene)
    await Promise.all(objects.map((object) => this.#assignMaterial(object as Mesh, variant)))
    for (const texture of texturesOf(objects)) this.#textures.add(texture)
    return objects[0]
  }

  dispose(): void {
    for (const texture of this.#textures) texture.dispose()
  }

  async #assignMaterial(mesh: Mesh, variant: number): Promise<void> {
    const mappings: readonly GltfVariantMapping[] = mesh.userData.variantMappings ?? []
    const mapping = mappings.find(({ variants }) => variants.includes(variant))
    if (!mapping) return
    mesh.material = (await this.parser.getDependency('material', mapping.material)) as Material
    // This fits the material to the geometry, as for vertex colours, flat shading or lines.
    this.parser.assignFinalMaterial(mesh)
  }
}

/** The objects of a copy of a scene, the root first. A cloned mesh would still have its original's bones. */
function copyObjects(scene: Object3D): Object3D[] {
  const objects = objectsIn(scene.clone())
  const copies = new Map(objectsIn(scene).map((original, i) => [original, objects[i]]))
  const skeletons = new Map<Skeleton, Skeleton>()
  for (const mesh of objects as SkinnedMesh[]) {
    const { skeleton } = mesh
    if (!skeleton) continue
    if (!skeletons.has(skeleton)) {
      const bones = skeleton.bones.map((bone) => (copies.get(bone) ?? bone) as Bone)
      skeletons.set(skeleton, new Skeleton(bones, skeleton.boneInverses))
    }
    mesh.skeleton = skeletons.get(skeleton)!
  }
  return objects
}
