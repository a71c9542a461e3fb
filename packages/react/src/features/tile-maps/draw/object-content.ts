import { Box2, Vector2, type IUniform, type Texture } from 'three'
import {
  placeObject,
  tileObjectsOf,
  type GridTile,
  type TileObject,
  type TilePlacement,
} from '#core/features/tile-maps/grid-tiles.js'
import type { TileGrid } from '#core/features/tile-maps/grid.js'
import type { LoadedMap } from '#core/features/tile-maps/loaded-map.js'
import type { TiledObjectLayer } from '#core/formats.js'
import type { LayerContent } from './drawn-layer.js'
import type { VisibleArea } from './visible-area.js'
import { TileTable } from './tile-table.js'
import type { TileSheets } from './tile-sheets.js'

/** Width plus height. */
export const spanOf = ({ min, max }: Box2): number => max.x - min.x + max.y - min.y

/** An object layer: a quad for each tile object that is near the view and has not become an entity. */
export class ObjectContent implements LayerContent {
  readonly shader = /* glsl */ `
void main() {
  drawEntry(gl_VertexID / 6 + 1, vec2(0.0));
}`
  readonly anchor = new Vector2()
  readonly uniforms: Record<string, IUniform>
  readonly sheets: Texture[]
  readonly #table: TileTable
  /** In the order of painting. */
  readonly #objects: { readonly object: TileObject; readonly box: Box2 }[] = []
  /** The area whose objects are in the table. It is more than is in sight, so that most frames need no new table. */
  readonly #covered = new Box2()
  /** The objects that were entities when the table was filled. */
  #spawned: ReadonlySet<number> | undefined

  constructor(
    private readonly layer: TiledObjectLayer,
    private readonly loaded: LoadedMap,
    private readonly grid: TileGrid,
    private readonly tileSheets: TileSheets,
  ) {
    this.sheets = tileSheets.textures
    this.#table = new TileTable(tileSheets)
    this.uniforms = { tileTable: this.#table.uniform }
    for (const object of layer.objects.flatMap(tileObjectsOf)) {
      if (!object.visible) continue
      const tile = tileSheets.tileOf(object.gid)
      if (tile) this.#objects.push({ object, box: boxOf(tile, placeObject(grid, tile, object)) })
    }
    const heightOf = ({ x, y }: TileObject): number => grid.objectToPixel(x, y).y
    if (layer.drawOrder === 'topdown') this.#objects.sort((a, b) => heightOf(a.object) - heightOf(b.object))
  }

  get isAnimated(): boolean {
    return this.#table.isAnimated
  }

  update({ box, center }: VisibleArea, milliseconds: number): number {
    const covered = this.#covered
    const { spawnedObjects } = this.loaded
    if (this.#spawned !== spawnedObjects || !covered.containsBox(box) || spanOf(covered) > 6 * spanOf(box)) {
      this.#spawned = spawnedObjects
      covered.copy(box).expandByScalar(spanOf(box) / 4)
      this.anchor.copy(center).round()
      this.#table.clear()
      for (const { object, box: own } of this.#objects) {
        if (covered.intersectsBox(own) && !spawnedObjects.has(object.id)) this.#addEntry(object)
      }
    }
    this.#table.animate(milliseconds)
    return this.#table.count - 1
  }

  copy(): LayerContent {
    return new ObjectContent(this.layer, this.loaded, this.grid, this.tileSheets)
  }

  dispose(): void {
    this.#table.dispose()
  }

  #addEntry(object: TileObject): void {
    const place = (tile: GridTile): TilePlacement => {
      const placement = placeObject(this.grid, tile, object)
      return { ...placement, x: placement.x - this.anchor.x, y: placement.y - this.anchor.y }
    }
    this.#table.add(object.gid, place, object.opacity)
  }
}

function boxOf({ width, height }: GridTile, { a, b, c, d, x, y }: TilePlacement): Box2 {
  const corners = [0, width].flatMap((u) => [0, height].map((v) => new Vector2(x + a * u + c * v, y + b * u + d * v)))
  return new Box2().setFromPoints(corners)
}
