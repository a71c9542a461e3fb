import { Group, Skeleton, type Bone, type InstancedMesh, type Object3D, type SkinnedMesh } from 'three'
import { Animator, Playback, type ComponentStore, type Shared } from '#core'
import type { GltfClip } from '#core/formats.js'
import type { Model, View } from '../../../engine.js'
import type { GltfSource } from './gltf-source.js'
import { InstanceMaterials } from './instance-materials.js'
import { objectsIn } from './objects-in.js'
import type { SkinBounds } from './skin-bounds.js'

/** A `Part` entity, with the node that it names. */
export interface BoundPart {
  readonly index: number
  readonly node: Object3D
}

/** Stands for a model's first clip where no `Animator` plays it. */
const SHOW_CLIP: GltfClip = { name: '', duration: 0, animation: 0 }

/** A group whose matrices are updated only by `refresh`, and not each time that three.js renders the scene. */
class Root extends Group {
  override updateMatrixWorld(): void {}

  refresh(): void {
    for (let i = 0; i < this.children.length; i++) this.children[i].updateMatrixWorld(true)
  }
}

/** One entity's copy of a model's nodes. Geometries and materials are shared. */
export class GltfInstance {
  readonly root = new Root()
  readonly materials: InstanceMaterials
  parts: BoundPart[] = []
  /** False where a batch draws the entity, and this copy only says where its parts are. */
  isUnbatched = false
  isVisible = true
  readonly #objects: Object3D[]
  readonly #skeletons = new Map<Skeleton, Skeleton>()
  /** Keeps the geometries and textures on the GPU. */
  readonly #model: Shared<Model>
  /** The clip and time of its last pose. The time is NaN during a fade, and until the first pose. */
  #clip: GltfClip | undefined
  #time = NaN
  /** Seconds into the first clip, which it plays for show while its entity has no `Animator`. */
  #showTime = 0
  readonly #animators: ComponentStore

  constructor(
    private readonly view: View,
    readonly index: number,
    readonly source: GltfSource,
  ) {
    this.#model = view.gpu.acquire(source, () => source.build())
    this.#animators = view.world.store(Animator)
    const originals = objectsIn(source.scene)
    const objects = objectsIn(source.scene.clone())
    this.#objects = objects
    for (const [i, original] of originals.entries()) {
      const { skeleton } = original as SkinnedMesh
      if (!skeleton) continue
      const mesh = objects[i] as SkinnedMesh
      mesh.skeleton = this.#copyOfSkeleton(skeleton, originals)
    }
    this.materials = new InstanceMaterials(view, objects)

    this.root.matrixAutoUpdate = false
    this.root.matrixWorldAutoUpdate = false
    view.root.add(this.root.add(objects[0]))
  }

  /** The first node with this name in the file. */
  nodeNamed(name: string): Object3D | undefined {
    return name ? this.#objects.find((object) => object.name === name) : undefined
  }

  /** Whether the passing of time alone changes what it shows. */
  get playsForShow(): boolean {
    const isSeen = this.root.visible || this.parts.length > 0
    return isSeen && (this.source.firstClipDuration ?? 0) > 0 && !this.#animators.has(this.index)
  }

  advanceShow(seconds: number): void {
    if (this.playsForShow) this.#showTime = (this.#showTime + seconds) % this.source.firstClipDuration!
  }

  /** Follows its entity and its `Animator`. Says whether any node moved. */
  update(): boolean {
    const { poses } = this.view
    const { root, index } = this
    root.visible = this.isUnbatched && this.isVisible && !poses.isHidden(index)
    if (!root.visible && this.parts.length === 0) {
      this.#time = NaN
      return false
    }
    if (!this.#pose() && !poses.hasMoved(index)) return false
    poses.copyMatrix(index, root.matrixWorld.elements)
    root.refresh()
    this.source.skinBounds.forEach(this.#fitBounds)
    return true
  }

  dispose(): void {
    this.root.removeFromParent()
    this.materials.dispose()
    for (const skeleton of this.#skeletons.values()) skeleton.dispose()
    for (const object of this.#objects) if ('isInstancedMesh' in object) (object as InstancedMesh).dispose()
    this.#model.release()
  }

  /** A cloned mesh still has its original's skeleton, and needs one that is made of this copy's bones. */
  #copyOfSkeleton(skeleton: Skeleton, originals: readonly Object3D[]): Skeleton {
    let copy = this.#skeletons.get(skeleton)
    if (!copy) {
      // A joint that is outside the scene never moves, so the scene's root stands in for it.
      const bones = skeleton.bones.map((bone) => (this.#objects[originals.indexOf(bone)] ?? this.#objects[0]) as Bone)
      copy = new Skeleton(bones, skeleton.boneInverses)
      this.#skeletons.set(skeleton, copy)
    }
    return copy
  }

  readonly #fitBounds = (bounds: SkinBounds, objectIndex: number): void => {
    bounds.fit(this.#objects[objectIndex] as SkinnedMesh)
  }

  /** Poses the nodes as the `Animator` says. Gives false if they have that pose already. */
  #pose(): boolean {
    const { index, view, source } = this
    if (!this.#animators.has(index)) return this.#poseForShow()
    const blend = view.world.service(Playback).blendAt(index)
    const { clip, time } = blend[0]
    const isFading = blend[1].clip !== undefined
    if (clip === this.#clip && time === this.#time && !isFading) return false
    this.#clip = clip as GltfClip | undefined
    this.#time = isFading ? NaN : time

    for (let i = 0; i < blend.length && (i === 0 || blend[i].clip); i++) {
      source.poseBlender.blend((blend[i].clip as GltfClip | undefined)?.animation, blend[i].time, blend[i].weight)
    }
    source.poseBlender.applyTo(this.#objects)
    return true
  }

  #poseForShow(): boolean {
    if (this.#clip === SHOW_CLIP && this.#time === this.#showTime) return false
    this.#clip = SHOW_CLIP
    this.#time = this.#showTime
    const { poseBlender } = this.source
    poseBlender.blend(SHOW_CLIP.animation, this.#showTime, 1)
    poseBlender.applyTo(this.#objects)
    return true
  }
}
