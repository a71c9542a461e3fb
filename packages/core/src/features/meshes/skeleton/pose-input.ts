import {
  Animator,
  applyParent,
  composeMatrix,
  invertMatrix,
  MATRIX_SIZE,
  Playback,
  savedRows,
  type Animations,
  type ClipSample,
  type ComponentStore,
  type SavedRows,
  type World,
} from '../../../engine.js'
import type { PoseLayer } from './clip-blender.js'
import { poseOf, type Pose } from './pose.js'
import type { Rig } from './rig.js'
import type { Skeleton, SkeletonClip } from './skeleton.js'
import type { TickValues } from './tick-values.js'

const NO_SAMPLES: readonly ClipSample[] = []
const IDENTITY = /* @__PURE__ */ Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1)
const matrix = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** A copy of what one `Animator` plays. */
class Layer implements PoseLayer {
  readonly samples: ClipSample[] = []
  count = 0
  influence = 0
  isAdditive = false

  constructor(
    readonly first: number,
    readonly end: number,
  ) {}

  /** Says whether anything differs from before. Clips of another model, such as a sprite's, are left out. */
  copy(samples: readonly Readonly<ClipSample>[], influence: number, isAdditive: boolean, skeleton: Skeleton): boolean {
    let isChanged = influence !== this.influence || isAdditive !== this.isAdditive
    let count = 0
    for (let i = 0; i < samples.length; i++) {
      const { clip, time, weight } = samples[i]
      if ((clip as SkeletonClip).skeleton !== skeleton) continue
      if (count === this.samples.length) this.samples.push({ ...samples[i] })
      const own = this.samples[count++]
      if (own.clip !== clip || own.time !== time || own.weight !== weight) isChanged = true
      own.clip = clip
      own.time = time
      own.weight = weight
    }
    if (count !== this.count) isChanged = true
    this.count = count
    this.influence = influence
    this.isAdditive = isAdditive
    return isChanged
  }
}

/** A copy of some `TickValues`. */
class Values {
  isActive = false
  readonly numbers: Float64Array
  readonly #next: Float64Array

  constructor(private readonly source: TickValues) {
    this.numbers = new Float64Array(source.latest.length)
    this.#next = new Float64Array(source.latest.length)
  }

  /** Says whether they differ from before. With no `alpha` it takes those of the last capture. */
  copy(alpha: number | undefined): boolean {
    if (alpha !== undefined) this.source.blend(alpha, this.#next)
    const next = alpha === undefined ? this.source.latest : this.#next
    if (isSame(next, this.numbers)) return false
    this.numbers.set(next)
    return true
  }
}

function isSame(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}

/**
 * All that one entity's pose depends on. The simulation and each view have their own, and read it again and again, to work
 * a pose out only when something has changed.
 */
export class PoseInput {
  /** Whether neither the model nor any part has an `Animator`. */
  isIdle = true
  /** Whether more than `base` has a say in the pose, such as a layer, a part's Transform or a modifier. */
  isAdjusted = false
  readonly base: Layer
  /** By the number of the part. */
  readonly #layers: (Layer | undefined)[]
  readonly #transforms: Values[]
  readonly #modifiers: Values[]
  readonly #animations: Animations
  readonly #animators: ComponentStore<typeof Animator.schema>
  readonly #savedAnimators: SavedRows
  #isNew = true

  /** `savedParts` is given for the simulation's pose, which leaves out what is only for show. */
  constructor(
    world: World,
    readonly rig: Rig,
    private readonly savedParts?: SavedRows,
  ) {
    this.base = new Layer(0, rig.skeleton.names.length)
    this.#layers = rig.parts.map(() => undefined)
    this.#transforms = rig.parts.map(({ transform }) => new Values(transform))
    this.#modifiers = rig.modifiers.map(({ values }) => new Values(values))
    this.#animations = world.service(Playback)
    this.#animators = world.store(Animator)
    this.#savedAnimators = savedRows(world, Animator)
  }

  /**
   * Says whether anything has changed. A frame gives its `alpha`, and may give what to play with no `Animator` at all. The
   * simulation gives neither.
   */
  read(alpha?: number, idle: readonly Readonly<ClipSample>[] = NO_SAMPLES): boolean {
    const { rig, savedParts } = this
    let isChanged = this.#isNew
    this.#isNew = false
    const isAnimated = this.#isAnimated(rig.index)
    this.isIdle = !isAnimated
    this.isAdjusted = rig.origin !== undefined
    for (let i = 0; i < rig.parts.length; i++) {
      if (savedParts && !savedParts.has(rig.parts[i].index)) continue
      const transform = this.#transforms[i]
      if (transform.copy(alpha)) {
        isChanged = true
        transform.isActive = !isSame(transform.numbers, IDENTITY) && transform.numbers.every(Number.isFinite)
      }
      if (transform.isActive) this.isAdjusted = true
      if (this.#readLayer(i, alpha ?? 1)) isChanged = true
    }
    for (let i = 0; i < rig.modifiers.length; i++) {
      const values = this.#modifiers[i]
      if (savedParts && !rig.modifiers[i].savedRows.has(rig.modifiers[i].index)) continue
      if (values.copy(alpha)) isChanged = true
      values.isActive = values.numbers.every(Number.isFinite)
      this.isAdjusted = true
    }
    const samples = isAnimated ? this.#animations.samplesAt(rig.index, alpha ?? 1) : this.isIdle ? idle : NO_SAMPLES
    return this.base.copy(samples, 1, false, rig.skeleton) || isChanged
  }

  /** Works out the pose that was last read, for `nodes`. Those have to include the nodes of the modifiers. */
  solve(nodes: Int32Array): Pose {
    const { skeleton, origin, parts, modifiers } = this.rig
    const pose = poseOf(skeleton)
    const layers = this.#layers
    pose.begin(nodes, origin)
    pose.addLayer(this.base)
    for (let i = 0; i < layers.length; i++) if (layers[i]?.isAdditive === false) pose.addLayer(layers[i]!)
    for (let i = 0; i < layers.length; i++) if (layers[i]?.isAdditive) pose.addLayer(layers[i]!)
    pose.compose()
    for (let i = 0; i < parts.length; i++) {
      if (this.#transforms[i].isActive) pose.transform(parts[i].node, this.#transforms[i].numbers)
    }
    pose.place()
    for (let i = 0; i < modifiers.length; i++) {
      if (this.#modifiers[i].isActive) modifiers[i].bound.apply(pose, this.#modifiers[i].numbers)
    }
    return pose
  }

  /** Fills `out` with the matrix that, with a part's own Transform after it, gives its node's matrix in a solved pose. */
  offsetOf(pose: Pose, part: number, out: Float64Array): Float64Array {
    pose.matrixOf(this.rig.parts[part].node, out)
    if (!this.#transforms[part].isActive) return out
    composeMatrix(this.#transforms[part].numbers, matrix, 0)
    if (!invertMatrix(matrix)) return out
    applyParent(out, 0, matrix, 0)
    out.set(matrix)
    return out
  }

  #isAnimated(index: number): boolean {
    return this.savedParts ? this.#savedAnimators.has(index) : this.#animators.has(index)
  }

  #readLayer(part: number, alpha: number): boolean {
    const { parts, skeleton } = this.rig
    const { index, node } = parts[part]
    const isLayer = this.#isAnimated(index) && this.#animations.isLayer(index)
    const influence = isLayer ? this.#animations.weightAt(index, alpha) : 0
    if (isLayer) this.isIdle = false
    if (influence === 0) return this.#layers[part]?.copy(NO_SAMPLES, 0, false, skeleton) ?? false
    this.isAdjusted = true
    const layer = (this.#layers[part] ??= new Layer(node, skeleton.ends[node]))
    const isAdditive = this.#animators.columns.additive[index] !== 0
    return layer.copy(this.#animations.samplesAt(index, alpha), influence, isAdditive, skeleton)
  }
}
