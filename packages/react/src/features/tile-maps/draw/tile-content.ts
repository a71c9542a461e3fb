import { Box2, Vector2, Vector4, type IUniform, type Texture } from 'three'
import { placeInCell } from '#core/features/tile-maps/grid-tiles.js'
import type { CellRange, TileGrid } from '#core/features/tile-maps/grid.js'
import { CHUNK_SIDE, type MapLayer } from '#core/features/tile-maps/loaded-map.js'
import { FLAGS_SHIFT, GID_MASK } from '#core/formats.js'
import { CellOrder } from './cell-order.js'
import { CHUNK_CELLS, CHUNKS_PER_ROW, ChunkWindow } from './chunk-window.js'
import type { LayerContent } from './drawn-layer.js'
import type { VisibleArea } from './visible-area.js'
import { TileTable } from './tile-table.js'
import type { TileSource } from './tile-sheets.js'

/** The most cells of a layer, each way, that are drawn at once. It bounds the memory of any view of any map. */
const MAX_CELLS_IN_SIGHT = 2048
/** The limit on a device with no textures of 4,096 pixels, so that the `ChunkWindow` fits in one of 2,048. */
const FEWER_CELLS_IN_SIGHT = 1536

/** A tile layer: a quad for each cell in sight. */
export class TileContent implements LayerContent {
  readonly shader = /* glsl */ `
uniform highp sampler2D cells;
uniform vec4 slots;
uniform vec4 range; // The first cell that is painted, from the range's corner, and the size of the range.
uniform int columns;
uniform vec4 steps[3]; // In cells, then in pixels.

void main() {
  int quad = gl_VertexID / 6;
  int row = quad / columns;
  vec4 offset = float(quad - row * columns) * steps[0] + float(row & 1) * steps[1] + float(row >> 1) * steps[2];
  vec2 inRange = range.xy + offset.xy;
  drawNothing();
  if (any(lessThan(inRange, vec2(0.0))) || any(greaterThanEqual(inRange, range.zw))) return;
  ivec2 cell = ivec2(inRange + slots.zw);
  ivec2 chunk = cell / ${CHUNK_SIDE} % ivec2(slots.xy);
  cell %= ${CHUNK_SIDE};
  int slot = chunk.y * int(slots.x) + chunk.x;
  ivec2 at = ivec2(slot % ${CHUNKS_PER_ROW} * ${CHUNK_CELLS} + cell.y * ${CHUNK_SIDE} + cell.x, slot / ${CHUNKS_PER_ROW});
  ivec4 bytes = ivec4(texelFetch(cells, at, 0) * 255.0 + 0.5);
  int entry = bytes.r | bytes.g << 8 | bytes.b << 16;
  if (entry > 0) drawEntry(entry, offset.zw);
}`
  readonly uniforms: Record<string, IUniform>
  readonly sheets: Texture[]
  readonly anchor = new Vector2()
  readonly #table: TileTable
  readonly #entryOfCell = new Map<number, number>()
  readonly #window: ChunkWindow
  readonly #order: CellOrder
  readonly #reach: number
  readonly #maxCells: number
  readonly #box = new Box2()
  readonly #cell = new Vector2()
  readonly #cells: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 }
  readonly #range = new Vector4()
  readonly #columns = { value: 1 }
  readonly #steps = [new Vector4(), new Vector4(), new Vector4()]

  constructor(
    private readonly layer: MapLayer,
    private readonly grid: TileGrid,
    private readonly tileSheets: TileSource,
  ) {
    this.sheets = tileSheets.textures
    this.#table = new TileTable(tileSheets)
    this.#window = new ChunkWindow(layer, (cell) => this.#entryOfCell.get(cell) ?? this.#addEntry(cell))
    this.#order = new CellOrder(grid)
    this.#reach = reachOf(grid, tileSheets)
    this.#maxCells = tileSheets.maxTextureSize < 4096 ? FEWER_CELLS_IN_SIGHT : MAX_CELLS_IN_SIGHT
    this.uniforms = {
      tileTable: this.#table.uniform,
      cells: this.#window.texture,
      slots: this.#window.layout,
      range: { value: this.#range },
      columns: this.#columns,
      steps: { value: this.#steps },
    }
  }

  get isAnimated(): boolean {
    return this.#table.isAnimated
  }

  update(visible: VisibleArea, milliseconds: number): number {
    const { grid, anchor } = this
    const cells = this.#cells
    const order = this.#order
    this.#box.copy(visible.box).expandByScalar(this.#reach)
    if (!this.#findCells(visible.center)) return 0
    this.#window.include(cells)
    if (!this.#window.hasTiles) return 0
    this.#table.animate(milliseconds)
    order.cover(cells, this.#box)
    const { x, y } = order.first
    anchor.set(grid.left(x, y), grid.top(x, y))
    for (let i = 0; i < 3; i++) {
      const { x: right, y: down } = order.steps[i]
      this.#steps[i].set(
        right,
        down,
        grid.left(x + right, y + down) - anchor.x,
        grid.top(x + right, y + down) - anchor.y,
      )
    }
    this.#range.set(x - cells.minX, y - cells.minY, cells.maxX - cells.minX + 1, cells.maxY - cells.minY + 1)
    this.#columns.value = order.columns
    return order.columns * order.rows
  }

  copy(): LayerContent {
    return new TileContent(this.layer, this.grid, this.tileSheets)
  }

  dispose(): void {
    this.#table.dispose()
    this.#window.dispose()
  }

  /** Finds the cells that may show, and says whether there are any. */
  #findCells(center: Vector2): boolean {
    const { min, max } = this.#box
    const cells = this.#cells
    const cell = this.#cell
    const bounds = this.layer.cellBounds
    const most = this.#maxCells
    cells.minX = Infinity
    cells.minY = Infinity
    cells.maxX = -Infinity
    cells.maxY = -Infinity
    for (let corner = 0; corner < 4; corner++) {
      this.grid.cellAt(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, cell)
      // One more each way, for the boxes of cells that interlock.
      cells.minX = Math.max(bounds.minX, Math.min(cells.minX, cell.x - 1))
      cells.minY = Math.max(bounds.minY, Math.min(cells.minY, cell.y - 1))
      cells.maxX = Math.min(bounds.maxX, Math.max(cells.maxX, cell.x + 1))
      cells.maxY = Math.min(bounds.maxY, Math.max(cells.maxY, cell.y + 1))
    }
    // Of too many cells, those round the middle of the picture are drawn.
    this.grid.cellAt(center.x, center.y, cell)
    cells.minX = Math.max(cells.minX, Math.min(cell.x - most / 2, cells.maxX - most + 1))
    cells.minY = Math.max(cells.minY, Math.min(cell.y - most / 2, cells.maxY - most + 1))
    cells.maxX = Math.min(cells.maxX, cells.minX + most - 1)
    cells.maxY = Math.min(cells.maxY, cells.minY + most - 1)
    return cells.minX <= cells.maxX && cells.minY <= cells.maxY
  }

  #addEntry(cell: number): number {
    const entry = this.#table.add(cell & GID_MASK, (tile) => placeInCell(this.grid, tile, cell >>> FLAGS_SHIFT))
    this.#entryOfCell.set(cell, entry)
    return entry
  }
}

/** How far, in pixels, any tile of the map can stick out of its cell's box, however it is flipped. */
function reachOf(grid: TileGrid, sheets: TileSource): number {
  let reach = 0
  for (const { firstGid, tiles, image } of grid.map.tilesets) {
    for (const id of image ? [0] : tiles.keys()) {
      const tile = sheets.tileOf(firstGid + id)
      for (let flags = 0; tile && flags < 4; flags++) {
        const { a, b, c, d, x, y } = placeInCell(grid, tile, flags)
        for (let corner = 0; corner < 4; corner++) {
          const u = corner & 1 ? tile.width : 0
          const v = corner & 2 ? tile.height : 0
          const cornerX = x + a * u + c * v
          const cornerY = y + b * u + d * v
          reach = Math.max(reach, -cornerX, -cornerY, cornerX - grid.cellWidth, cornerY - grid.cellHeight)
        }
      }
    }
  }
  return reach
}
