import type { SkeletonClip } from '#core'
import { poseOf } from '#core/features/meshes/skeleton/pose.js'
import { FloatTexture, MAX_FLOATS } from '../../../engine.js'
import type { Palette } from './palette.js'

/** Baked poses in each second of a clip. */
const BAKE_RATE = 60
const MAX_BAKED_SECONDS = 20
/** 32 MiB. */
const MAX_BAKED_FLOATS = 2 ** 23
/** A blend of two baked poses may put a vertex off by this share of the model's radius. */
const MAX_ERROR = 0.004

/** In the third number of a pose's address: it is an entity's own, and no blend of baked ones. */
export const OWN_POSE = -1

interface BakedClip {
  /** Where its first pose is, in floats. The others follow. */
  readonly start: number
  /** One less than it has poses. */
  readonly steps: number
  /** For each step, whether its two poses may be blended. They may not where the clip jumps or spins. */
  readonly isSmooth: readonly boolean[]
}

/**
 * The poses of one model's entities, for the vertex shader. A crowd that plays plain clips shares baked poses, so that each
 * entity costs only an address: the texels at which two poses start, and the share of the second.
 */
export class PoseStore {
  /** The pose at rest comes first. */
  readonly baked: FloatTexture
  readonly own: FloatTexture
  /** `undefined` for one that is too long. */
  readonly #clips = new Map<SkeletonClip, BakedClip | undefined>()
  #bakedEnd: number
  #ownEnd = 0
  readonly #free: number[] = []

  constructor(readonly palette: Palette) {
    this.baked = new FloatTexture(palette.size)
    this.own = new FloatTexture()
    this.#bakedEnd = palette.size
    this.#bakePose(undefined, 0, this.baked.data, 0)
  }

  /** Writes the address of a clip's pose at a time. Gives false where only a pose of the entity's own will do. */
  findBaked(clip: SkeletonClip, time: number, address: Float32Array): boolean {
    let baked = this.#clips.get(clip)
    if (!baked && !this.#clips.has(clip)) baked = this.#bake(clip)
    if (!baked) return false
    const place = (time / clip.duration) * baked.steps || 0
    const step = Math.min(baked.steps - 1, Math.floor(place))
    if (!baked.isSmooth[step]) return false
    const { size } = this.palette
    address[0] = (baked.start + step * size) / 4
    address[1] = address[0] + size / 4
    address[2] = place - step
    return true
  }

  /** Gives the place in `own` for one more pose, or `undefined` if that is full. */
  acquireOwn(): number | undefined {
    if (this.#free.length > 0) return this.#free.pop()
    const at = this.#ownEnd
    if (at + this.palette.size > MAX_FLOATS) return undefined
    this.#ownEnd += this.palette.size
    this.own.reserve(this.#ownEnd)
    return at
  }

  releaseOwn(at: number): void {
    this.#free.push(at)
  }

  /** One float of the pose at an address, as the shader reads it. */
  floatAt(addresses: Float32Array, at: number, float: number): number {
    const share = addresses[at + 2]
    if (share === OWN_POSE) return this.own.data[addresses[at] * 4 + float]
    const { data } = this.baked
    return data[addresses[at] * 4 + float] * (1 - share) + data[addresses[at + 1] * 4 + float] * share
  }

  dispose(): void {
    this.baked.dispose()
    this.own.dispose()
  }

  #bake(clip: SkeletonClip): BakedClip | undefined {
    const { palette } = this
    const { size } = palette
    const steps = Math.max(1, Math.round(clip.duration * BAKE_RATE))
    const start = this.#bakedEnd
    const end = start + (steps + 1) * size
    this.#clips.set(clip, undefined)
    if (clip.duration > MAX_BAKED_SECONDS || end > MAX_BAKED_FLOATS) return undefined
    this.#bakedEnd = end
    this.baked.reserve(end)
    this.baked.value.needsUpdate = true
    const { data } = this.baked
    for (let step = 0; step <= steps; step++)
      this.#bakePose(clip, (clip.duration * step) / steps, data, start + step * size)
    const middle = new Float32Array(size)
    const isSmooth = Array.from({ length: steps }, (_, step) => {
      this.#bakePose(clip, (clip.duration * (step + 0.5)) / steps, middle, 0)
      return !(palette.errorOf(data, start + step * size, start + (step + 1) * size, middle) > MAX_ERROR)
    })
    this.#clips.set(clip, { start, steps, isSmooth })
    return this.#clips.get(clip)
  }

  #bakePose(clip: SkeletonClip | undefined, time: number, out: Float32Array, at: number): void {
    const pose = poseOf(this.palette.posed)
    pose.solveClip(clip, time, this.palette.nodes)
    this.palette.write(pose, out, at)
  }
}
