import { Box2, DataTexture, FloatType, RGBAFormat, Vector2, Vector4, type IUniform, type Texture } from 'three'
import { FreeTiles } from '#core/features/tile-maps/free-tiles.js'
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  type GridTile,
  type TilePlacement,
} from '#core/features/tile-maps/grid-tiles.js'
import type { LoadedMap, MapLayer } from '#core/features/tile-maps/loaded-map.js'
import type { TiledFreeTile } from '#core/formats.js'
import type { LayerContent } from './drawn-layer.js'
import { spanOf } from './object-content.js'
import type { TileSheets } from './tile-sheets.js'
import { TileTable } from './tile-table.js'
import type { VisibleArea } from './visible-area.js'

const QUADS_PER_ROW = 2048

/** A layer of LDtk whose tiles are stacked, translucent or off the grid: a quad for each one near the view, in order. */
export class FreeTileContent implements LayerContent {
  readonly shader = /* glsl */ `
uniform highp sampler2D quads; // x, y and the entry of each.

void main() {
  int index = gl_VertexID / 6;
  vec4 quad = texelFetch(quads, ivec2(index % ${QUADS_PER_ROW}, index / ${QUADS_PER_ROW}), 0);
  drawEntry(int(quad.z), quad.xy);
}`
  readonly anchor = new Vector2()
  readonly isAnimated = false
  readonly uniforms: Record<string, IUniform>
  readonly sheets: Texture[]
  readonly #tiles: FreeTiles
  readonly #table: TileTable
  /** By a number that holds a tile's gid, flips and opacity. */
  readonly #entries = new Map<number, number>()
  readonly #quads = { value: textureOf(1) }
  readonly #crop = new Vector4()
  readonly #size: Vector2
  /** The longest side of any tile. */
  readonly #reach: number
  /** The area whose tiles are in the texture. It is more than is in sight, so that most frames upload nothing. */
  readonly #covered = new Box2()
  #version = -1
  #count = 0

  constructor(
    private readonly layer: MapLayer,
    private readonly loaded: LoadedMap,
    private readonly tileSheets: TileSheets,
  ) {
    const { width, height } = layer.grid.bounds()
    this.sheets = tileSheets.textures
    this.#tiles = new FreeTiles(layer, loaded.layers)
    this.#table = new TileTable(tileSheets)
    this.#size = new Vector2(width, height)
    this.#reach = Math.max(...loaded.map.tilesets.map(({ tileWidth }) => tileWidth))
    this.uniforms = { tileTable: this.#table.uniform, quads: this.#quads, crop: { value: this.#crop } }
  }

  update({ box, center }: VisibleArea): number {
    const covered = this.#covered
    const { version } = this.#tiles
    if (version === this.#version && covered.containsBox(box) && spanOf(covered) <= 6 * spanOf(box)) return this.#count
    this.#version = version
    covered.copy(box).expandByScalar(spanOf(box) / 4)
    const { x, y } = this.anchor.copy(center).round()
    // The editor cuts tiles off at the level's edge, where those of the next level begin.
    const { offset } = this.#tiles.layer.data.combined
    this.#crop.set(-x - offset.x, -y - offset.y, this.#size.x - x - offset.x, this.#size.y - y - offset.y)
    this.#count = 0
    const { min, max } = covered
    this.#tiles.forEachIn(min.x - this.#reach, min.y - this.#reach, max.x, max.y, this.#addQuad)
    this.#quads.value.needsUpdate = true
    return this.#count
  }

  copy(): FreeTileContent {
    return new FreeTileContent(this.layer, this.loaded, this.tileSheets)
  }

  dispose(): void {
    this.#table.dispose()
    this.#quads.value.dispose()
  }

  readonly #addQuad = (tile: TiledFreeTile, x: number, y: number): void => {
    const key = (tile.gid * 16 + tile.flags) * 256 + Math.round(Math.min(1, Math.max(0, tile.opacity)) * 255)
    const entry = this.#entries.get(key) ?? this.#addEntry(key, tile)
    if (entry === 0) return
    const quads = this.#quads
    const { data, height } = quads.value.image
    if (this.#count === height * QUADS_PER_ROW) {
      quads.value.dispose()
      quads.value = textureOf(height * 2)
      quads.value.image.data!.set(data!)
    }
    const values = quads.value.image.data!
    values[this.#count * 4] = x - this.anchor.x
    values[this.#count * 4 + 1] = y - this.anchor.y
    values[this.#count * 4 + 2] = entry
    this.#count++
  }

  #addEntry(key: number, { gid, flags, opacity }: TiledFreeTile): number {
    const entry = this.#table.add(gid, (tile) => flipped(tile, flags), opacity)
    this.#entries.set(key, entry)
    return entry
  }
}

/** A tile with its top left corner at the origin, however it is flipped. */
function flipped({ width, height }: GridTile, flags: number): TilePlacement {
  const a = flags & FLIP_X ? -1 : 1
  const d = flags & FLIP_Y ? -1 : 1
  const x = a < 0 ? width : 0
  const y = d < 0 ? height : 0
  // The tiles of LDtk are square, so a diagonal flip, which only `setTile` gives, keeps the size.
  return flags & FLIP_DIAGONAL ? { a: 0, b: d, c: a, d: 0, x, y } : { a, b: 0, c: 0, d, x, y }
}

function textureOf(rows: number): DataTexture {
  return new DataTexture(new Float32Array(rows * QUADS_PER_ROW * 4), QUADS_PER_ROW, rows, RGBAFormat, FloatType)
}
