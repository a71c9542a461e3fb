import { Vector2, Vector4, type IUniform, type Texture } from 'three'
import type { TiledImageLayer } from '#core/formats.js'
import type { LayerContent } from './drawn-layer.js'
import { noCrop } from './tile-shaders.js'
import type { VisibleArea } from './visible-area.js'

/** An image layer: one quad, which covers all that is in sight in the directions that it repeats in. */
export class ImageContent implements LayerContent {
  readonly shader = /* glsl */ `
uniform vec4 span;
uniform vec2 size;

void main() {
  region = vec4(0.0, 0.0, size);
  placed = vec4(0.0, 0.0, 0.0, 1.0);
  drawQuad(mat2(1.0), span);
}`
  readonly anchor = new Vector2()
  readonly isAnimated = false
  readonly uniforms: Record<string, IUniform>
  readonly sheets: Texture[]
  readonly #span = new Vector4()
  readonly #area = noCrop()

  /** `repeats` is 1 or 0 for each direction. */
  constructor(
    texture: Texture,
    private readonly size: Vector2,
    private readonly repeats: Vector2,
    private readonly crop: TiledImageLayer['crop'],
  ) {
    this.sheets = [texture]
    this.uniforms = {
      span: { value: this.#span },
      size: { value: size },
      repeats: { value: repeats },
      crop: { value: this.#area },
    }
  }

  update({ box, center }: VisibleArea): number {
    const { anchor, size, repeats, crop } = this
    anchor.copy(center).divide(size).floor().multiply(size).multiply(repeats)
    const span = this.#span.set(
      repeats.x ? box.min.x - anchor.x : Math.max(0, box.min.x),
      repeats.y ? box.min.y - anchor.y : Math.max(0, box.min.y),
      repeats.x ? box.max.x - anchor.x : Math.min(size.x, box.max.x),
      repeats.y ? box.max.y - anchor.y : Math.min(size.y, box.max.y),
    )
    if (crop) {
      const left = crop.x - anchor.x
      const top = crop.y - anchor.y
      span.set(
        Math.max(span.x, left),
        Math.max(span.y, top),
        Math.min(span.z, left + crop.width),
        Math.min(span.w, top + crop.height),
      )
      this.#area.set(left, top, left + crop.width, top + crop.height)
    }
    return span.x < span.z && span.y < span.w ? 1 : 0
  }

  dispose(): void {}
}
