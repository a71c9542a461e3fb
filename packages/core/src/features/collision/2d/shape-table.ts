import { grown } from '../../../engine.js'
import type { PlacedCollider } from '../shared/space.js'
import type { Geometry2D } from './geometry-2d.js'

/**
 * The data of each 2D collider, by entity index. It is kept in flat arrays, since a tick that went through each
 * collider's objects would spend most of its time waiting for memory. The arrays are replaced as the world grows.
 */
export class ShapeTable {
  /** The collider. Where there is none, the entries of the other arrays mean nothing. */
  readonly at: (PlacedCollider | undefined)[] = []
  readonly geometries: (Geometry2D | undefined)[] = []
  traits: Int32Array = new Int32Array(0)
  /** The entity. It stays set while a collider is replaced within a tick. */
  owners: Float64Array = new Float64Array(0)
  /** The entity index of its body. */
  bodies: Int32Array = new Int32Array(0)
  /** The id of its layer, then that of its mask. */
  layerIds: Int32Array = new Int32Array(0)
  /** The bit of its layer, then the bits of its mask. */
  filters: Int32Array = new Int32Array(0)
  /** x and y, then x and y at the last tick. */
  positions: Float64Array = new Float64Array(0)
  /** The geometry's `axes` at the last tick, for a kinematic or rigid body. */
  lastAxes: Float64Array = new Float64Array(0)
  /** Its bounds, relative to its position: min x, min y, max x, max y. */
  extents: Float64Array = new Float64Array(0)
  /** Its bounds in world space. */
  tightBoxes: Float64Array = new Float64Array(0)
  /** The loose boxes, as the trees read them. No result may depend on them, as a restore does not bring them back. */
  boxes: Float64Array = new Float64Array(0)
  /** How far it has moved since the last tick. Above 0 for every shape that moved, and Infinity where it is unknown. */
  travels: Float64Array = new Float64Array(0)

  has(index: number): boolean {
    return index >= 0 && index < this.at.length && this.at[index] !== undefined
  }

  makeRoom(count: number): void {
    if (count <= this.at.length) return
    while (this.at.length < count) {
      this.at.push(undefined)
      this.geometries.push(undefined)
    }
    this.traits = grown(this.traits, count)
    this.owners = grown(this.owners, count)
    this.bodies = grown(this.bodies, count)
    this.layerIds = grown(this.layerIds, count * 2)
    this.filters = grown(this.filters, count * 2)
    this.positions = grown(this.positions, count * 4)
    this.lastAxes = grown(this.lastAxes, count * 4)
    this.extents = grown(this.extents, count * 4)
    this.tightBoxes = grown(this.tightBoxes, count * 4)
    this.boxes = grown(this.boxes, count * 4)
    this.travels = grown(this.travels, count)
  }
}
