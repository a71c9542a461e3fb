import { Box2, Vector2, type IUniform, type Texture } from 'three'
import { placeObject, type GridTile, type TilePlacement } from '#core/features/tile-maps/grid-tiles.js'
import type { TileGrid } from '#core/features/tile-maps/grid.js'
import type { LoadedMap } from '#core/features/tile-maps/loaded-map.js'
import type { TiledObjectLayer } from '#core/formats.js'
import type { LayerContent } from './drawn-layer.js'
import type { PlaneSight } from './plane-sight.js'
import { Stamps } from './stamps.js'
import type { TileSheets } from './tile-sheets.js'

type TileObject = Parameters<typeof placeObject>[2]

const spanOf = ({ min, max }: Box2): number => max.x - min.x + max.y - min.y

/** An object layer: a quad for each tile object that is near the view and has not become an entity. */
export class ObjectContent implements LayerContent {
  readonly shader = /* glsl */ `
void main() {
  drawStamp(gl_VertexID / 6 + 1, vec2(0.0));
}`
  readonly anchor = new Vector2()
  readonly uniforms: Record<string, IUniform>
  readonly sheets: Texture[]
  readonly #stamps: Stamps
  /** In the order of painting. */
  readonly #objects: { readonly object: TileObject; readonly box: Box2 }[] = []
  /** What the stamps cover: more than is in sight, so that most frames keep them. */
  readonly #covered = new Box2()
  #claimed: ReadonlySet<number> | undefined

  constructor(
    layer: TiledObjectLayer,
    private readonly loaded: LoadedMap,
    private readonly grid: TileGrid,
    sheets: TileSheets,
  ) {
    this.sheets = sheets.textures
    this.#stamps = new Stamps(sheets)
    this.uniforms = { ['stamps']: this.#stamps.uniform }
    for (const object of layer.objects) {
      if (object.shape !== 'tile' || !object.visible) continue
      const tile = sheets.tileOf(object.gid)
      if (tile) this.#objects.push({ object, box: boxOf(tile, placeObject(grid, tile, object)) })
    }
    const heightOf = ({ x, y }: TileObject): number => grid.objectToPixel(x, y).y
    if (layer.drawOrder === 'topdown') this.#objects.sort((a, b) => heightOf(a.object) - heightOf(b.object))
  }

  get isAnimated(): boolean {
    return this.#stamps.isAnimated
  }

  update({ box, center }: PlaneSight, milliseconds: number): number {
    const covered = this.#covered
    const { claimedObjects } = this.loaded
    if (this.#claimed !== claimedObjects || !covered.containsBox(box) || spanOf(covered) > 6 * spanOf(box)) {
      this.#claimed = claimedObjects
      covered.copy(box).expandByScalar(spanOf(box) / 4)
      this.anchor.copy(center).round()
      this.#stamps.clear()
      for (const { object, box: own } of this.#objects) {
        if (covered.intersectsBox(own) && !claimedObjects.has(object.id)) this.#stamp(object)
      }
    }
    this.#stamps.animate(milliseconds)
    return this.#stamps.count - 1
  }

  dispose(): void {
    this.#stamps.dispose()
  }

  #stamp(object: TileObject): void {
    const place = (tile: GridTile): TilePlacement => {
      const placement = placeObject(this.grid, tile, object)
      return { ...placement, x: placement.x - this.anchor.x, y: placement.y - this.anchor.y }
    }
    this.#stamps.add(object.gid, place, object.opacity)
  }
}

function boxOf({ width, height }: GridTile, { a, b, c, d, x, y }: TilePlacement): Box2 {
  const corners = [0, width].flatMap((u) => [0, height].map((v) => new Vector2(x + a * u + c * v, y + b * u + d * v)))
  return new Box2().setFromPoints(corners)
}
