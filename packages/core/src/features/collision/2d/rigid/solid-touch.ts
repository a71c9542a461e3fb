import { sineAndCosine } from '../../../../engine.js'
import type { ConvexPart } from '../../shared/collider-info.js'
import { measureFaces } from '../geometry-2d.js'
import { NarrowPhase2D } from '../narrow-phase-2d.js'
import { Side } from '../part-side.js'
import type { Pose2D, SolidPart } from './rapier-state.js'

/** In metres. Corners that are this nearly level touch together. */
const LEVEL = 0.005

/** A part of an outline, turned into world space, but relative to its frame's position. */
class TurnedPart implements ConvexPart {
  readonly vertices: number[] = []
  readonly faces: number[] = []
  radius = 0
}

/**
 * Finds where two parts touch, from the outlines that Rapier was given. A pile has hundreds of new contacts in a tick,
 * and bringing their shapes up to date in the quadtree would cost several times as much.
 */
export class SolidTouch {
  /** The results of `measure`, on the collision plane. The normal points from the second part to the first. */
  x = 0
  y = 0
  normalX = 0
  normalY = 0
  readonly #narrow = new NarrowPhase2D()
  readonly #ours = new Side()
  readonly #theirs = new Side()
  readonly #turn = new Float64Array(2)
  /** For each side, by the length of `vertices`, so that no list changes its length. */
  readonly #parts: [TurnedPart[], TurnedPart[]] = [[], []]

  constructor(
    /** The length of a metre, in units. */
    private readonly metre: number,
  ) {}

  measure(first: SolidPart, firstPose: Pose2D, second: SolidPart, secondPose: Pose2D): void {
    const narrow = this.#narrow
    const a = this.#turned(first, firstPose, this.#parts[0])
    const b = this.#turned(second, secondPose, this.#parts[1])
    narrow.x = firstPose.x - secondPose.x
    narrow.y = firstPose.y - secondPose.y
    narrow.measure(a, b)
    const { normalX, normalY } = narrow
    const ours = this.#ours.measure(a, narrow.x, narrow.y, normalX, normalY, 1, LEVEL * this.metre)
    const theirs = this.#theirs.measure(b, 0, 0, normalX, normalY, -1, LEVEL * this.metre)
    const along = (Math.max(ours.from, theirs.from) + Math.min(ours.to, theirs.to)) / 2
    // The first part is a rigid body's, and may have sunk in.
    const level = b.radius - theirs.level
    this.x = secondPose.x + normalX * level - normalY * along
    this.y = secondPose.y + normalY * level + normalX * along
    this.normalX = normalX
    this.normalY = normalY
  }

  #turned({ shape: { outline }, place }: SolidPart, pose: Pose2D, spares: TurnedPart[]): TurnedPart {
    let at = 0
    for (let i = 0; i < place; i++) at += 2 + outline[at + 1]
    const length = outline[at + 1] | 0
    spares[length] ??= new TurnedPart()
    const part = spares[length]
    const { vertices, faces } = part
    const turn = this.#turn
    turn[0] = pose.angle
    sineAndCosine(turn, 0)
    part.radius = outline[at]
    for (let v = 0; v < length; v += 2) {
      const x = outline[at + 2 + v]
      const y = outline[at + 3 + v]
      vertices[v] = x * turn[1] - y * turn[0]
      vertices[v + 1] = x * turn[0] + y * turn[1]
    }
    measureFaces(vertices, faces)
    return part
  }
}
