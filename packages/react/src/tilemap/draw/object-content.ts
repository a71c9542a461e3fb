import { placeObject, type LoadedMap, type TiledObjectLayer, type TileGrid } from '#core'
import { Vector2, type IUniform, type Texture } from 'three'
import type { LayerContent } from './drawn-layer.js'
import type { PlaneSight } from './plane-sight.js'
import { Stamps } from './stamps.js'
import type { TileSheets } from './tile-sheets.js'

/** An object layer: a quad for each tile object that has not become an entity. */
export class ObjectContent implements LayerContent {
  readonly shader = /* glsl */ `
uniform vec2 anchor;

void main() {
  drawStamp(gl_VertexID / 6 + 1, -anchor);
}`
  readonly anchor = new Vector2()
  readonly uniforms: Record<string, IUniform>
  readonly sheets: Texture[]
  readonly #stamps: Stamps
  #claimed: ReadonlySet<number> | undefined

  constructor(
    private readonly layer: TiledObjectLayer,
    private readonly loaded: LoadedMap,
    private readonly grid: TileGrid,
    sheets: TileSheets,
  ) {
    this.sheets = sheets.textures
    this.#stamps = new Stamps(sheets)
    this.uniforms = { ['stamps']: this.#stamps.uniform, ['anchor']: { value: this.anchor } }
  }

  get isAnimated(): boolean {
    return this.#stamps.isAnimated
  }

  update(sight: PlaneSight, milliseconds: number): number {
    if (this.#claimed !== this.loaded.claimedObjects) this.#stampObjects((this.#claimed = this.loaded.claimedObjects))
    this.#stamps.animate(milliseconds)
    this.anchor.copy(sight.center).round()
    return this.#stamps.count - 1
  }

  dispose(): void {
    this.#stamps.dispose()
  }

  #stampObjects(claimed: ReadonlySet<number>): void {
    const { grid, layer } = this
    const objects = layer.objects.filter(({ id, visible }) => visible && !claimed.has(id))
    if (layer.drawOrder === 'topdown') {
      objects.sort((a, b) => grid.objectToPixel(a.x, a.y).y - grid.objectToPixel(b.x, b.y).y)
    }
    this.#stamps.clear()
    for (const object of objects) {
      if (object.shape === 'tile')
        this.#stamps.add(object.gid, (tile) => placeObject(grid, tile, object), object.opacity)
    }
  }
}
