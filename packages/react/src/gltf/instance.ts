import { Animator, fadingWeight, Playback, startingTime, timeInClip, type GltfClip } from '#core'
import { Group, Skeleton, type Bone, type InstancedMesh, type Object3D, type SkinnedMesh } from 'three'
import type { Claim } from '../view/gpu-cache.js'
import type { View } from '../view/view.js'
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
  readonly #claim: Claim<{ dispose(): void }>
  /** What it was last posed as. The time is NaN during a fade, and until the first pose. */
  #clip: GltfClip | undefined
  #time = NaN

  constructor(
    private readonly view: View,
    readonly index: number,
    readonly source: GltfSource,
  ) {
    this.#claim = view.gpu.claim(source, () => source.build())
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
    this.root.userData['entityIndex'] = index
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
    const { world } = view
    const playback = world.service(Playback)
    const animators = world.registry.store(Animator)
    const { table } = animators
    const { alpha } = world.loop
    const clip = animators.has(index) ? (playback.clips[index] as GltfClip | undefined) : undefined
    const fade = clip && playback.fades[index]
    let time = 0
    if (clip) {
      const written = table.numbers('time')[0][index]
      const isFinished = table.column('finished')[index] !== 0
      const start = startingTime(written, clip.duration, table.numbers('speed')[0][index], isFinished)
      time =
        timeInClip(start - playback.lead(index, written, alpha), clip.duration, table.column('loop')[index] !== 0) || 0
    }
    if (clip === this.#clip && time === this.#time && !fade) return false
    this.#clip = clip
    this.#time = fade ? NaN : time

    // Below zero for a fade that began between ticks, while frames are still short of the last one.
    const elapsed = fade ? fade.elapsed - (1 - alpha) / world.tickRate : 0
    const share = fade ? Math.max(0, Math.min(1, elapsed / fade.duration)) : 1
    source.poser.blend(clip?.animation, time, share)
    for (let i = 0; fade && i < fade.from.length; i++) {
      const old = fade.from[i]
      const oldTime = timeInClip(old.time + elapsed * old.speed, old.clip.duration, old.loop) || 0
      source.poser.blend((old.clip as GltfClip).animation, oldTime, fadingWeight(old, share))
    }
    source.poser.applyTo(this.#objects)
    return true
  }
}
