import { Group, Skeleton, type Bone, type InstancedMesh, type Object3D, type SkinnedMesh } from 'three'
import { Playback, type Shared } from '#core'
import type { GltfClip } from '#core/formats.js'
import type { View } from '../../../engine.js'
import type { GltfSource } from './gltf-source.js'
import { Outfit } from './outfit.js'

/** An object and all below it, parents first. */
export function objectsIn(root: Object3D): Object3D[] {
  const objects: Object3D[] = []
  root.traverse((object) => objects.push(object))
  return objects
}

/** Its matrices are worked out when it moves, and not in each of three's walks of the scene. */
class Root extends Group {
  override updateMatrixWorld(): void {}

  refresh(): void {
    for (let i = 0; i < this.children.length; i++) this.children[i].updateMatrixWorld(true)
  }
}

/** One entity's copy of a model's nodes. Geometries and materials are shared. */
export class Instance {
  readonly root = new Root()
  readonly outfit: Outfit
  /** The entity index of each `Part` that names a node, with that node. */
  parts: { readonly index: number; readonly node: Object3D }[] = []
  /** False where a batch draws the entity, and this only says where its parts are. */
  isAlone = false
  isVisible = true
  readonly #objects: Object3D[]
  readonly #skeletons = new Map<Skeleton, Skeleton>()
  readonly #claim: Shared<{ dispose(): void }>
  /** What it was last posed as. The time is NaN during a fade, and until the first pose. */
  #clip: GltfClip | undefined
  #time = NaN

  constructor(
    private readonly view: View,
    readonly index: number,
    readonly source: GltfSource,
  ) {
    this.#claim = view.gpu.acquire(source, () => source.build())
    const originals = objectsIn(source.scene)
    const objects = (this.#objects = objectsIn(source.scene.clone()))
    objects.forEach((object, place) => {
      const { skeleton } = originals[place] as SkinnedMesh
      if (!skeleton) return
      if (!this.#skeletons.has(skeleton)) {
        // A joint that is outside the scene never moves.
        const bones = skeleton.bones.map((bone) => (objects[originals.indexOf(bone)] ?? objects[0]) as Bone)
        this.#skeletons.set(skeleton, new Skeleton(bones, skeleton.boneInverses))
      }
      ;(object as SkinnedMesh).skeleton = this.#skeletons.get(skeleton)!
    })
    this.outfit = new Outfit(view, objects)

    this.root.matrixAutoUpdate = this.root.matrixWorldAutoUpdate = false
    view.root.add(this.root.add(objects[0]))
  }

  /** The first node that the file names so. */
  nodeNamed(name: string): Object3D | undefined {
    return name ? this.#objects.find((object) => object.name === name) : undefined
  }

  /** Follows its entity and its `Animator`. Says whether any node moved. */
  update(): boolean {
    const { poses } = this.view
    const { root, index } = this
    root.visible = this.isAlone && this.isVisible && !poses.isHidden(index)
    if (!root.visible && this.parts.length === 0) {
      this.#time = NaN
      return false
    }
    if (!this.#pose() && !poses.moved.has(index)) return false
    poses.copyMatrix(index, root.matrixWorld.elements)
    root.refresh()
    this.source.skinBounds.forEach(this.#fit)
    return true
  }

  dispose(): void {
    this.root.removeFromParent()
    this.outfit.dispose()
    for (const skeleton of this.#skeletons.values()) skeleton.dispose()
    for (const object of this.#objects) if ('isInstancedMesh' in object) (object as InstancedMesh).dispose()
    this.#claim.release()
  }

  readonly #fit = (bounds: { fit(mesh: SkinnedMesh): void }, place: number): void =>
    bounds.fit(this.#objects[place] as SkinnedMesh)

  /** Gives false if the pose is the one that it already has. */
  #pose(): boolean {
    const { index, view, source } = this
    const blend = view.world.service(Playback).blendAt(index)
    const { clip, time } = blend[0]
    const isFading = blend[1].clip !== undefined
    if (clip === this.#clip && time === this.#time && !isFading) return false
    this.#clip = clip as GltfClip | undefined
    this.#time = isFading ? NaN : time

    for (let i = 0; i < blend.length && (i === 0 || blend[i].clip); i++) {
      source.poser.blend((blend[i].clip as GltfClip | undefined)?.animation, blend[i].time, blend[i].weight)
    }
    source.poser.applyTo(this.#objects)
    return true
  }
}
