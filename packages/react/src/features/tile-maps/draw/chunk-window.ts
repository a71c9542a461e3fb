import { DataTexture, Vector4 } from 'three'
import type { CellRange } from '#core/features/tile-maps/grid.js'
import { CHUNK_SIDE, chunkOf, type MapLayer } from '#core/features/tile-maps/loaded-map.js'

export const CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE
export const CHUNKS_PER_ROW = 2

const wrap = (value: number, length: number): number => ((value % length) + length) % length

/**
 * The chunks of a layer that are near the view, as a texture of stamps. Its slots wrap around in both directions, so a
 * chunk that scrolls in takes the place of one that has scrolled out.
 */
export class ChunkWindow {
  readonly texture = { value: new DataTexture() }
  /** The columns and rows of slots, then where among their cells the first cell of the range is. */
  readonly layout = { value: new Vector4() }
  hasTiles = false
  #stamps = new Uint32Array(0)
  #slots: { x: number; y: number; version: number; hasTiles: boolean }[] = []
  readonly #held = new Vector4()
  readonly #wanted = new Vector4()
  #version = -1
  /** Whether the next upload is of the whole texture. */
  #isAllStale = true

  constructor(
    private readonly layer: MapLayer,
    private readonly stampOf: (cell: number) => number,
  ) {}

  /** Makes sure that these cells are there, and up to date. */
  cover({ minX, minY, maxX, maxY }: CellRange): void {
    const wanted = this.#wanted.set(chunkOf(minX), chunkOf(minY), chunkOf(maxX), chunkOf(maxY))
    const layout = this.layout.value
    if (!wanted.equals(this.#held) || this.#version !== this.layer.version) {
      this.#held.copy(wanted)
      this.#version = this.layer.version
      this.#fit(wanted.z - wanted.x + 1, wanted.w - wanted.y + 1)
      this.hasTiles = false
      for (let y = wanted.y; y <= wanted.w; y++) for (let x = wanted.x; x <= wanted.z; x++) this.#hold(x, y)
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
    const [width, height] = [CHUNKS_PER_ROW * CHUNK_CELLS, Math.ceil(this.#slots.length / CHUNKS_PER_ROW)]
    this.#stamps = new Uint32Array(width * height)
    this.dispose()
    this.texture.value = new DataTexture(new Uint8Array(this.#stamps.buffer), width, height)
    this.texture.value.onUpdate = () => (this.#isAllStale = false)
    this.#isAllStale = true
  }

  #hold(x: number, y: number): void {
    const layout = this.layout.value
    const index = wrap(y, layout.y) * layout.x + wrap(x, layout.x)
    const slot = this.#slots[index]
    const version = this.layer.chunkVersion(x, y)
    if (slot.x !== x || slot.y !== y || slot.version !== version) {
      slot.x = x
      slot.y = y
      slot.version = version
      slot.hasTiles = this.#fill(index * CHUNK_CELLS, x * CHUNK_SIDE, y * CHUNK_SIDE)
      this.#upload(index)
    }
    this.hasTiles ||= slot.hasTiles
  }

  #fill(at: number, left: number, top: number): boolean {
    let any = 0
    for (let y = top; y < top + CHUNK_SIDE; y++) {
      for (let x = left; x < left + CHUNK_SIDE; x++) {
        const cell = this.layer.cellAt(x, y)
        any |= this.#stamps[at++] = cell && this.stampOf(cell)
      }
    }
    return any !== 0
  }

  #upload(slot: number): void {
    const texture = this.texture.value
    // Ranges pile up while the layer is not drawn.
    this.#isAllStale ||= texture.updateRanges.length >= this.#slots.length
    if (this.#isAllStale) texture.clearUpdateRanges()
    else texture.addUpdateRange(slot * CHUNK_CELLS * 4, CHUNK_CELLS * 4)
    texture.needsUpdate = true
  }
}
