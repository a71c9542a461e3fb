import { grown, type Vec3 } from '../../../engine.js'
import { lengthOf, type Polygon, type Portal } from './polygon.js'

/** A gate is x, y and z of its left end, then of its right one. */
const GATE_SIZE = 6

/** Pulls a path tight through a row of gates. It runs for every agent in every tick, and makes no garbage. */
export class Funnel {
  /** After `pull`: x, y and z of each corner. The last is the last gate. */
  corners: Float64Array = new Float64Array(96)
  count = 0
  #gates: Float64Array = new Float64Array(192)
  #end = 0

  /** `margin` is how far a path keeps from the ends of a portal. */
  constructor(private readonly margin: number) {}

  start(point: Vec3): void {
    this.#end = 0
    this.addPoint(point)
  }

  addPoint(point: Vec3): void {
    this.#add(point, point, 0)
  }

  /** Adds a portal, as it is seen from the polygon that is left by it. */
  addPortal(portal: Portal, from: Polygon): void {
    const left = portal.a === from ? portal.left : portal.right
    const right = portal.a === from ? portal.right : portal.left
    const width = lengthOf(right.x - left.x, right.z - left.z)
    const gates = this.#gates
    // A first portal that the start is on has no sides to keep between.
    const across = (right.z - left.z) * (gates[0] - left.x) - (right.x - left.x) * (gates[2] - left.z)
    const along = (right.x - left.x) * (gates[0] - left.x) + (right.z - left.z) * (gates[2] - left.z)
    if (this.#end === GATE_SIZE && Math.abs(across) < width * 1e-6 && along >= 0 && along <= width * width) return
    this.#add(left, right, Math.min(0.5, this.margin / width))
  }

  pull(): void {
    const gates = this.#gates
    if (this.#end > this.corners.length) this.corners = grown(this.corners, this.#end)
    this.count = 0
    // These are offsets of points in `gates`.
    let apex = 0
    let left = 0
    let right = 0
    for (let gate = GATE_SIZE; gate < this.#end; gate += GATE_SIZE) {
      let corner = -1
      if (right === apex || this.#turn(apex, right, gate + 3) <= 0) {
        if (left === apex || this.#turn(apex, left, gate + 3) >= 0) right = gate + 3
        else corner = left
      }
      if (corner < 0 && (left === apex || this.#turn(apex, left, gate) >= 0)) {
        if (right === apex || right === gate + 3 || this.#turn(apex, right, gate) <= 0) left = gate
        else corner = right
      }
      if (corner < 0) continue
      this.#addCorner(corner)
      apex = left = right = corner
      gate = corner - (corner % GATE_SIZE)
    }
    const last = this.#end - GATE_SIZE
    if (this.count === 0 || gates[apex] !== gates[last] || gates[apex + 2] !== gates[last + 2]) this.#addCorner(last)
  }

  /** Above 0 if, seen from the apex, `b` is to the right of `a`. */
  #turn(apex: number, a: number, b: number): number {
    const g = this.#gates
    return (g[a + 2] - g[apex + 2]) * (g[b] - g[apex]) - (g[a] - g[apex]) * (g[b + 2] - g[apex + 2])
  }

  #addCorner(at: number): void {
    for (let axis = 0; axis < 3; axis++) this.corners[this.count * 3 + axis] = this.#gates[at + axis]
    this.count++
  }

  #add(left: Vec3, right: Vec3, inset: number): void {
    const at = this.#end
    this.#end += GATE_SIZE
    if (this.#end > this.#gates.length) this.#gates = grown(this.#gates, this.#end)
    const gates = this.#gates
    gates[at] = left.x + (right.x - left.x) * inset
    gates[at + 1] = left.y + (right.y - left.y) * inset
    gates[at + 2] = left.z + (right.z - left.z) * inset
    gates[at + 3] = right.x + (left.x - right.x) * inset
    gates[at + 4] = right.y + (left.y - right.y) * inset
    gates[at + 5] = right.z + (left.z - right.z) * inset
  }
}
