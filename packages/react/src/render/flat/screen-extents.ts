import { Box3, Matrix4 } from 'three'
import { grown } from '#core'
import type { View } from '../view/view.js'
import type { ExtentSpace, FlatQueue } from './flat-queue.js'

/** An entity's box is kept as its centre, its half size and its space. */
const EXTENT_SIZE = 7
const SPACES: readonly (ExtentSpace | undefined)[] = [undefined, 'local', 'billboard', 'upright', 'world']
const UNKNOWN = 0
const LOCAL = 1
const BILLBOARD = 2
const WORLD = 4

const box = /* @__PURE__ */ new Box3()

/**
 * Works out rectangles on the screen, from -1 to 1, that hold what entities draw at any moment between the last two
 * ticks. It runs over a moving crowd in every tick, and so works on plain numbers.
 */
export class ScreenExtents {
  /** Left, bottom, right and top, for each entity that was measured. One that is out of sight has left beyond right. */
  rectangles: Float32Array = new Float32Array(0)
  readonly #toView = new Matrix4()
  readonly #projection = new Matrix4()
  /** The centre and the half size of the box that is being measured, in view space. */
  readonly #centre = new Float64Array(3)
  readonly #half = new Float64Array(3)

  constructor(private readonly view: View) {}

  /** Reads the camera, and says whether it has changed. */
  followCamera(): boolean {
    const { matrixWorldInverse, projectionMatrix } = this.view.camera
    if (this.#toView.equals(matrixWorldInverse) && this.#projection.equals(projectionMatrix)) return false
    this.#toView.copy(matrixWorldInverse)
    this.#projection.copy(projectionMatrix)
    return true
  }

  makeRoom(count: number): void {
    this.rectangles = grown(this.rectangles, count * 4)
  }

  /** Writes the rectangle of a queue's entity as the one at `place`. */
  measure(queue: FlatQueue, index: number, place: number): void {
    if (queue.hasExtent[index] === 0) askForExtent(queue, index)
    const space = queue.extents[index * EXTENT_SIZE + 6]
    if (space === UNKNOWN) return this.#write(place, -1, -1, 1, 1)
    if (space === WORLD) this.#placeInWorld(queue.extents, index)
    else this.#placeOnEntity(queue.extents, index, space)
    this.#project(place)
  }

  #placeInWorld(extents: Float32Array, index: number): void {
    const m = this.#toView.elements
    const at = index * EXTENT_SIZE
    for (let row = 0; row < 3; row++) {
      this.#centre[row] = m[row + 12]
      this.#half[row] = 0
      for (let axis = 0; axis < 3; axis++) {
        this.#centre[row] += m[row + axis * 4] * extents[at + axis]
        this.#half[row] += Math.abs(m[row + axis * 4]) * extents[at + 3 + axis]
      }
    }
  }

  #placeOnEntity(extents: Float32Array, index: number, space: number): void {
    const { ticks } = this.view.poses
    ticks.complete(index)
    const { positions, shifts, axes, turns, ratios } = ticks
    const m = this.#toView.elements
    const centre = this.#centre
    const half = this.#half
    const at = index * EXTENT_SIZE
    const from = index * 3
    for (let row = 0; row < 3; row++) {
      const halfShift = (m[row] * shifts[from] + m[row + 4] * shifts[from + 1] + m[row + 8] * shifts[from + 2]) / 2
      const place = m[row] * positions[from] + m[row + 4] * positions[from + 1] + m[row + 8] * positions[from + 2]
      centre[row] = place + m[row + 12] + halfShift
      half[row] = Math.abs(halfShift)
    }
    // Twice this bounds how far the turn has moved a point, as a share of its distance from the entity.
    const turn = Math.abs(turns[index * 4]) + Math.abs(turns[index * 4 + 1]) + Math.abs(turns[index * 4 + 2])
    let margin = 0
    for (let axis = 0; axis < 3; axis++) {
      const offset = extents[at + axis]
      const size = extents[at + 3 + axis]
      if (offset === 0 && size === 0) continue
      const x = axes[(from + axis) * 3]
      const y = axes[(from + axis) * 3 + 1]
      const z = axes[(from + axis) * 3 + 2]
      const length = Math.sqrt(x * x + y * y + z * z)
      const reach = (Math.abs(offset) + size) * length
      margin += reach * ((space === LOCAL ? 2 * turn : 0) + Math.abs(ratios[from + axis] - 1))
      for (let row = 0; row < 3; row++) {
        let along = 0
        if (space === LOCAL) along = m[row] * x + m[row + 4] * y + m[row + 8] * z
        else if (space === BILLBOARD || axis === 0) along = row === axis ? length : 0
        else if (axis === 1) along = m[row + 4] * length
        else half[row] += reach
        centre[row] += along * offset
        half[row] += Math.abs(along) * size
      }
      // Under a camera that rolls, an upright billboard leans.
      if (space > BILLBOARD && axis === 0) margin += Math.abs(m[4]) > 1e-6 ? reach : 0
    }
    for (let row = 0; row < 3; row++) half[row] += margin
  }

  #project(place: number): void {
    const p = this.#projection.elements
    const centre = this.#centre
    const half = this.#half
    const w = p[11] * centre[2] + p[15]
    const near = w - Math.abs(p[11]) * half[2]
    const far = w + Math.abs(p[11]) * half[2]
    if (far <= 0) return this.#write(place, 2, 2, -2, -2)
    if (!(near > 0)) return this.#write(place, -1, -1, 1, 1)
    // Smooth edges reach a pixel beyond a shape.
    const { width, height } = this.view.size
    for (let axis = 0; axis < 2; axis++) {
      const middle = p[axis * 5] * centre[axis] + p[8 + axis] * centre[2] + p[12 + axis]
      const reach = Math.abs(p[axis * 5]) * half[axis] + Math.abs(p[8 + axis]) * half[2]
      const pixel = 2 / Math.max(1, axis === 0 ? width : height)
      const low = middle - reach
      const high = middle + reach
      this.rectangles[place * 4 + axis] = Math.max(-1, low / (low < 0 ? near : far) - pixel)
      this.rectangles[place * 4 + axis + 2] = Math.min(1, high / (high > 0 ? near : far) + pixel)
    }
  }

  #write(place: number, left: number, bottom: number, right: number, top: number): void {
    const { rectangles } = this
    rectangles[place * 4] = left
    rectangles[place * 4 + 1] = bottom
    rectangles[place * 4 + 2] = right
    rectangles[place * 4 + 3] = top
  }
}

function askForExtent(queue: FlatQueue, index: number): void {
  const space = queue.options.extentOf?.(index, box.makeEmpty())
  const { min, max } = box
  const at = index * EXTENT_SIZE
  queue.hasExtent[index] = 1
  queue.extents = grown(queue.extents, at + EXTENT_SIZE)
  for (let axis = 0; axis < 3; axis++) {
    queue.extents[at + axis] = (max.getComponent(axis) + min.getComponent(axis)) / 2
    queue.extents[at + 3 + axis] = (max.getComponent(axis) - min.getComponent(axis)) / 2
  }
  queue.extents[at + 6] = box.isEmpty() ? UNKNOWN : SPACES.indexOf(space)
}
