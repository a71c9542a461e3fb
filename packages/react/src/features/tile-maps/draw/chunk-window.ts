import { DataTexture, Vector4 } from 'three'
import type { CellRange } from '#core/features/tile-maps/grid.js'
import { CHUNK_SIDE, chunkOf, type MapLayer } from '#core/features/tile-maps/loaded-map.js'

export const CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE
export const CHUNKS_PER_ROW = 2

/** The chunk that one place in the texture holds. */
interface Slot {
  x: number
  y: number
  version: number
  hasTiles: boolean
}

const wrap = (value: number, length: number): number => ((value % length) + length) % length

/**
 * The chunks of a layer that are near the view, as a texture with each cell's entry in the `TileTable`. Its slots wrap
 * around in both directions, so a chunk that scrolls in takes the place of one that has scrolled out.
 */
export class ChunkWindow {
  readonly texture = { value: new DataTexture() }
  /** For the shader. x and y: the columns and rows of slots. z and w: where in the slots the range's first cell is. */
  readonly layout = { value: new Vector4() }
  /** Whether any chunk of the range has a tile. */
  hasTiles = false
  #entries = new Uint32Array(0)
  #slots: Slot[] = []
  /** Ranges of chunks: the first column and row, then the last. */
  readonly #held = new Vector4()
  readonly #wanted = new Vector4()
  #version = -1
  /** Whether the next upload is of the whole texture. */
  #isAllStale = true

  constructor(
    private readonly layer: MapLayer,
    private readonly entryOf: (cell: number) => number,
  ) {}

  /** Makes sure that the texture holds these cells, and that they are up to date. */
  include({ minX, minY, maxX, maxY }: CellRange): void {
    const wanted = this.#wanted.set(chunkOf(minX), chunkOf(minY), chunkOf(maxX), chunkOf(maxY))
    const layout = this.layout.value
    if (!wanted.equals(this.#held) || this.#version !== this.layer.version) {
      this.#held.copy(wanted)
      this.#version = this.layer.version
      this.#fit(wanted.z - wanted.x + 1, wanted.w - wanted.y + 1)
      this.hasTiles = false
      for (let y = wanted.y; y <= wanted.w; y++) {
        for (let x = wanted.x; x <= wanted.z; x++) this.#fillSlot(x, y)
      }
    }
    layout.z = wrap(minX, layout.x * CHUNK_SIDE)
    layout.w = wrap(minY, layout.y * CHUNK_SIDE)
  }

  dispose(): void {
    this.texture.value.dispose()
  }

  /** Leaves some room, so that neither scrolling nor zooming makes a new texture often. */
  #fit(columns: number, rows: number): void {
    const layout = this.layout.value
    const roomyColumns = Math.floor(columns * 1.2) + 1
    const roomyRows = Math.floor(rows * 1.2) + 1
    if (columns <= layout.x && rows <= layout.y && layout.x * layout.y <= 4 * roomyColumns * roomyRows) return
    layout.set(roomyColumns, roomyRows, 0, 0)
    this.#slots = Array.from({ length: layout.x * layout.y }, () => ({ x: 0, y: 0, version: -1, hasTiles: false }))
    const width = CHUNKS_PER_ROW * CHUNK_CELLS
    const height = Math.ceil(this.#slots.length / CHUNKS_PER_ROW)
    this.#entries = new Uint32Array(width * height)
    this.dispose()
    this.texture.value = new DataTexture(new Uint8Array(this.#entries.buffer), width, height)
    this.texture.value.onUpdate = () => {
      this.#isAllStale = false
    }
    this.#isAllStale = true
  }

  #fillSlot(x: number, y: number): void {
    const layout = this.layout.value
    const index = wrap(y, layout.y) * layout.x + wrap(x, layout.x)
    const slot = this.#slots[index]
    const version = this.layer.chunkVersion(x, y)
    if (slot.x !== x || slot.y !== y || slot.version !== version) {
      slot.x = x
      slot.y = y
      slot.version = version
      slot.hasTiles = this.#copyCells(index * CHUNK_CELLS, x * CHUNK_SIDE, y * CHUNK_SIDE)
      this.#upload(index)
    }
    this.hasTiles ||= slot.hasTiles
  }

  /** Says whether any of the cells has a tile. */
  #copyCells(at: number, left: number, top: number): boolean {
    let any = 0
    for (let y = top; y < top + CHUNK_SIDE; y++) {
      for (let x = left; x < left + CHUNK_SIDE; x++) {
        const cell = this.layer.cellAt(x, y)
        const entry = cell === 0 ? 0 : this.entryOf(cell)
        this.#entries[at++] = entry
        any |= entry
      }
    }
    return any !== 0
  }

  /** A texture's update range must lie within one row, as a slot does. */
  #upload(slot: number): void {
    const texture = this.texture.value
    // Ranges pile up while the layer is not drawn.
    this.#isAllStale ||= texture.updateRanges.length >= this.#slots.length
    if (this.#isAllStale) texture.clearUpdateRanges()
    else texture.addUpdateRange(slot * CHUNK_CELLS * 4, CHUNK_CELLS * 4)
    texture.needsUpdate = true
  }
}
