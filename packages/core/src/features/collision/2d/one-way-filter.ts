import type { ConvexPart } from '../shared/collider-info.js'
import type { NarrowPhase2D } from './narrow-phase-2d.js'
import type { Shapes } from './shapes.js'

/** The least y of a normal at which a character can stand on a `oneWay` collider. */
export const ONE_WAY_NORMAL = 0.5

/** Decides which `oneWay` colliders a character lands on during one move. Shapes are entity indices. */
export class OneWayFilter {
  /** Whether the character drops through all of them. */
  passesAll = false
  /** The least y of a normal at which a platform's corner holds the character. A corner never acts as a wall. */
  cornerNormal = ONE_WAY_NORMAL
  /** The platforms that the character is passing through, up to `#count`. */
  readonly #entered: number[] = []
  /** For each of those: whether it moved down in this tick. The character still counts as being below its top. */
  readonly #hasSunk: boolean[] = []
  #count = 0

  constructor(private readonly shapes: Shapes) {}

  reset(passesAll: boolean): void {
    this.passesAll = passesAll
    this.#count = 0
  }

  noteInside(shape: number, hasSunk: boolean): void {
    this.#hasSunk[this.#count] = hasSunk
    this.#entered[this.#count++] = shape
  }

  /** Whether the sweep in `narrow` lands the character's part `mine` on a part of the one-way `shape`. */
  catches(mine: ConvexPart, shape: number, part: ConvexPart, narrow: NarrowPhase2D): boolean {
    if (narrow.time < 0) return false
    const isOnTop = landsOnFace(mine, part, narrow)
    if (!isOnTop && narrow.normalY < this.cornerNormal) return false
    for (let i = 0; i < this.#count; i++) {
      const entered = this.#entered[i]
      if (entered === shape && this.#hasSunk[i]) return false
      // While passing through one tile, the character must not catch on the corner of the next.
      if (!isOnTop && this.#adjoin(shape, entered, narrow.tolerance)) return false
    }
    return true
  }

  #adjoin(a: number, b: number, margin: number): boolean {
    const boxes = this.shapes.tightBoxes
    for (let p = a * 4, q = b * 4, end = p + 2; p < end; p++, q++) {
      if (boxes[p] - boxes[q + 2] > margin || boxes[q] - boxes[p + 2] > margin) return false
    }
    return true
  }
}

/**
 * Whether the first part is wholly above an upper face of the second as they hit, even at the very end of that face. If
 * so, the normal in `narrow` becomes that of the face.
 */
function landsOnFace({ vertices, radius }: ConvexPart, { faces }: ConvexPart, narrow: NarrowPhase2D): boolean {
  const x = narrow.x + narrow.moveX * narrow.time
  const y = narrow.y + narrow.moveY * narrow.time
  for (let f = 0; f < faces.length; f += 3) {
    const nx = faces[f]
    const ny = faces[f + 1]
    if (ny < ONE_WAY_NORMAL || nx * narrow.moveX + ny * narrow.moveY > -narrow.tolerance * 1e-3) continue
    let least = Infinity
    for (let v = 0; v < vertices.length; v += 2) least = Math.min(least, nx * vertices[v] + ny * vertices[v + 1])
    if (least - radius + nx * x + ny * y - faces[f + 2] < -narrow.tolerance * 8) continue
    narrow.normalX = nx
    narrow.normalY = ny
    return true
  }
  return false
}
