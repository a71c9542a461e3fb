import { Vector3, type Box3, type Material } from 'three'
import { Freeze, Trail, type Changes, type ComponentStore, type Entity, type WorldObserver } from '#core'
import { FlatBatch, type Drawer, type FlatItem, type View } from '../../engine.js'
import { clampOpacity, ColorPacker } from './segment-shading.js'
import {
  AFTER,
  BEFORE,
  createTrailMaterial,
  END,
  PAINT,
  PIECE_SIZE,
  SPAN,
  START,
  TRAIL_ATTRIBUTES,
} from './trail-material.js'

/** The floats of one tick in a `path`: x, y, z, and whether a piece leads there. */
const SAMPLE_SIZE = 4
const IS_JOINED = 3

const point = /* @__PURE__ */ new Vector3()

/** Draws every `Trail`. A path is uploaded once a tick, and the vertex shader cuts it to the moment of each frame. */
export class TrailDrawer implements Drawer, WorldObserver {
  readonly #store: ComponentStore<typeof Trail.schema>
  readonly #changes: Changes
  readonly #batch: FlatBatch
  readonly #material: Material
  readonly #lag = { value: 0 }
  readonly #colors: ColorPacker
  readonly #endColors: ColorPacker
  /** Whether the last tick added to the paths. If not, there is no earlier moment to show. */
  #hasAdvanced = true
  readonly #stopObserving: () => void

  constructor(private readonly view: View) {
    this.#store = view.world.store(Trail)
    this.#changes = view.world.changes(Trail)
    this.#batch = new FlatBatch(view, { attributes: TRAIL_ATTRIBUTES, order: -1, isInWorldSpace: true })
    this.#material = createTrailMaterial(view, this.#batch, this.#lag)
    this.#colors = new ColorPacker(view)
    this.#endColors = new ColorPacker(view)
    this.#stopObserving = view.world.observe(this)
  }

  tickWillStart(): void {
    this.#hasAdvanced = !this.view.world.resource(Freeze).active
  }

  restored(): void {
    this.#hasAdvanced = false
  }

  draw(): void {
    const { items, size } = this.#changes.take()
    for (let i = 0; i < size; i++) this.#update(items[i])
    this.#batch.update()
    this.#lag.value = this.#hasAdvanced ? this.view.poses.lag : 0
  }

  finish(): void {
    this.#batch.finish()
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    this.#batch.bounds(box, includes)
  }

  dispose(): void {
    this.#stopObserving()
    this.#changes.dispose()
    this.#batch.dispose()
    this.#material.dispose()
  }

  #update(index: number): void {
    const { path, visible, duration, sortY } = this.#store.columns
    const isShown = this.#store.has(index) && visible[index] !== 0 && duration[index] > 0
    const count = isShown ? countPieces(path[index]) : 0
    if (count === 0) return this.#batch.delete(index)
    const item = this.#batch.set(index, count, this.#material)
    item.sortY = sortY[index] !== 0
    writePieces(path[index], item)
    this.#paint(index, item)
  }

  #paint(index: number, { floats, quadCount, box }: FlatItem): void {
    const { columns } = this.#store
    const color = this.#colors.pack(columns.color[index])
    const endColor = columns.endColor[index] ? this.#endColors.pack(columns.endColor[index]) : color
    const opacity = clampOpacity(columns.opacity[index])
    const endOpacity = clampOpacity(columns.endOpacity[index])
    const width = Math.max(0, columns.width[index]) || 0
    const endWidth = Math.max(0, columns.endWidth[index]) || 0
    const recorded = columns.path[index].length / SAMPLE_SIZE - 2
    const ticks = Math.min(columns.duration[index] * this.view.world.tickRate, recorded)
    box.expandByScalar(Math.max(width, endWidth) / 2)
    for (let at = 0; at < quadCount * PIECE_SIZE; at += PIECE_SIZE) {
      floats[at + PAINT] = color
      floats[at + PAINT + 1] = opacity
      floats[at + PAINT + 2] = endColor
      floats[at + PAINT + 3] = endOpacity
      floats[at + SPAN] = width
      floats[at + SPAN + 1] = endWidth
      floats[at + SPAN + 2] = ticks
    }
  }
}

const oldestPieceOf = (path: Float32Array): number => Math.floor(path.length / SAMPLE_SIZE) - 2

function countPieces(path: Float32Array): number {
  let count = 0
  for (let age = oldestPieceOf(path); age >= 0; age--) if (path[age * SAMPLE_SIZE + IS_JOINED] !== 0) count++
  return count
}

/** Writes the points of the pieces, oldest first so that a trail crosses over itself, and sets the box round them. */
function writePieces(path: Float32Array, { floats, box }: FlatItem): void {
  box.makeEmpty()
  let at = 0
  for (let age = oldestPieceOf(path); age >= 0; age--) {
    const from = age * SAMPLE_SIZE
    if (path[from + IS_JOINED] === 0) continue
    const older = at - PIECE_SIZE
    let isJoined = at > 0
    for (let axis = 0; axis < 3; axis++) {
      floats[at + START + axis] = path[from + SAMPLE_SIZE + axis]
      floats[at + END + axis] = path[from + axis]
      isJoined &&= floats[older + END + axis] === floats[at + START + axis]
    }
    floats[at + START + 3] = age + 1
    floats[at + END + 3] = age
    floats[at + BEFORE + 3] = -1
    floats[at + AFTER + 3] = -1
    for (let part = 0; isJoined && part < 4; part++) {
      floats[at + BEFORE + part] = floats[older + START + part]
      floats[older + AFTER + part] = floats[at + END + part]
    }
    if (!isJoined) box.expandByPoint(point.fromArray(floats, at + START))
    box.expandByPoint(point.fromArray(floats, at + END))
    at += PIECE_SIZE
  }
}
