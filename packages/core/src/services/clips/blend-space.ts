import type { Clip, ClipSet } from './clips.js'
import { triangulate, type Edge, type Triangle } from './triangulate.js'

/** Where each clip of a blend plays alone, by the clip's name: at one number, or at `[x, y]`. */
export type BlendPoints = Readonly<Record<string, number | readonly number[]>>

/** One clip of a blend. */
export interface BlendedClip {
  /** The name that its set knows it by. */
  readonly name: string
  readonly clip: Clip
  readonly x: number
  readonly y: number
}

/**
 * Clips that play together, in step, each with a weight by how near a point is to its own. Within a triangle of clips the
 * three share the weight. Outside, the nearest point of an edge counts, so clips on a line blend two at a time.
 */
export class BlendSpace {
  /** What the last `weigh` gave each clip. They sum to 1. */
  readonly weights: Float64Array
  /** The part of its cycle by which each clip runs ahead in a loop, so that all put down the same foot together. */
  readonly offsets: readonly number[]
  readonly #edges: readonly Edge[]
  readonly #triangles: readonly Triangle[]
  readonly #isDiscrete: boolean

  constructor(
    readonly members: readonly BlendedClip[],
    set: ClipSet,
  ) {
    const { edges, triangles } = triangulate(members)
    this.#edges = edges
    this.#triangles = triangles
    this.#isDiscrete = set.isDiscrete ?? false
    this.weights = new Float64Array(members.length)
    this.offsets = set.alignCycles?.(members.map(({ clip }) => clip)) ?? members.map(() => 0)
  }

  /** Fills `weights` for a point. */
  weigh(x: number, y: number): void {
    const { weights } = this
    weights.fill(0)
    if (!this.#weighInside(x, y)) this.#weighOnEdge(x, y)
    if (!this.#isDiscrete) return
    const { heaviest } = this
    weights.fill(0)
    weights[heaviest] = 1
  }

  /** Which member has the greatest of `weights`. */
  get heaviest(): number {
    const { weights } = this
    let heaviest = 0
    for (let i = 1; i < weights.length; i++) if (weights[i] > weights[heaviest]) heaviest = i
    return heaviest
  }

  /** The seconds that one cycle takes with these `weights`. A clip of a single pose has no say in it. */
  get duration(): number {
    const { members, weights } = this
    let seconds = 0
    let total = 0
    let longest = 0
    for (let i = 0; i < members.length; i++) {
      const { duration } = members[i].clip
      if (duration === 0) continue
      seconds += duration * weights[i]
      total += weights[i]
      longest = Math.max(longest, duration)
    }
    return total > 0 ? seconds / total : longest
  }

  #weighInside(x: number, y: number): boolean {
    const { members, weights } = this
    for (let i = 0; i < this.#triangles.length; i++) {
      const { a, b, c, doubleArea } = this.#triangles[i]
      const ofA = ((members[b].x - x) * (members[c].y - y) - (members[b].y - y) * (members[c].x - x)) / doubleArea
      const ofB = ((members[c].x - x) * (members[a].y - y) - (members[c].y - y) * (members[a].x - x)) / doubleArea
      if (!(ofA >= 0 && ofB >= 0 && ofA + ofB <= 1)) continue
      weights[a] = ofA
      weights[b] = ofB
      weights[c] = 1 - (ofA + ofB)
      return true
    }
    return false
  }

  #weighOnEdge(x: number, y: number): void {
    const { members, weights } = this
    let nearest: Edge | undefined
    let nearestGap = Infinity
    let nearestShare = 0
    for (let i = 0; i < this.#edges.length; i++) {
      const edge = this.#edges[i]
      const from = members[edge.from]
      const dx = members[edge.to].x - from.x
      const dy = members[edge.to].y - from.y
      const share = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / edge.lengthSquared))
      const gapX = from.x + dx * share - x
      const gapY = from.y + dy * share - y
      const gap = gapX * gapX + gapY * gapY
      if (!(gap < nearestGap)) continue
      nearest = edge
      nearestGap = gap
      nearestShare = share
    }
    weights[nearest?.to ?? 0] = nearestShare
    weights[nearest?.from ?? 0] = 1 - nearestShare
  }
}
