import { Box2, DataTexture, Vector2, Vector4 } from 'three'
import type { TileGrid } from '#core/features/tile-maps/grid.js'
import type { LoadedMap } from '#core/features/tile-maps/loaded-map.js'
import type { LayerContent } from './drawn-layer.js'
import type { VisibleArea } from './visible-area.js'

/** White over the box around a map's cells, to be tinted with its background colour. */
export class BackgroundContent implements LayerContent {
  readonly shader = /* glsl */ `
uniform vec4 area;

void main() {
  region = vec4(0.0, 0.0, 1.0, 1.0);
  placed = vec4(area.xy, 0.0, 1.0);
  drawQuad(mat2(area.z, 0.0, 0.0, area.w), region);
}`
  readonly anchor = new Vector2()
  readonly isAnimated = false
  readonly sheets = [new DataTexture(new Uint8Array(4).fill(255))]
  readonly #area = new Vector4()
  readonly uniforms = { area: { value: this.#area } }
  readonly #box = new Box2()
  readonly #shown = new Box2()
  #version = -1

  constructor(
    private readonly loaded: LoadedMap,
    private readonly grid: TileGrid,
  ) {
    this.sheets[0].needsUpdate = true
  }

  update(visible: VisibleArea): number {
    const { layers, map } = this.loaded
    let version = 0
    // Only an infinite map grows with its edits.
    if (map.infinite) for (let i = 0; i < layers.length; i++) version += layers[i].version
    if (version !== this.#version) this.#measure()
    this.#version = version
    const { min, max } = this.#shown.copy(visible.box).expandByScalar(1).intersect(this.#box)
    if (!(min.x < max.x && min.y < max.y)) return 0
    this.anchor.copy(min).floor()
    this.#area.set(min.x - this.anchor.x, min.y - this.anchor.y, max.x - min.x, max.y - min.y)
    return 1
  }

  dispose(): void {
    this.sheets[0].dispose()
  }

  #measure(): void {
    const { grid, loaded } = this
    const boxes = loaded.map.infinite ? loaded.layers.map((layer) => grid.bounds(layer.cellBounds)) : [grid.bounds()]
    this.#box.makeEmpty()
    for (const { x, y, width, height } of boxes) {
      if (width > 0) this.#box.expandByPoint(new Vector2(x, y)).expandByPoint(new Vector2(x + width, y + height))
    }
  }
}
