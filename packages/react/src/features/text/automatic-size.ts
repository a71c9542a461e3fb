import type { OrthographicCamera } from 'three'
import { Camera2D } from '#core'
import type { View } from '../../engine.js'

/** In units. It reads well from the default camera, and suits a character who is two units tall. */
const SIZE_IN_3D = 0.4
/** In CSS pixels. */
const SIZE_IN_PIXELS = 20
const LINES_PER_VIEW = 20
/** In a 2D view that is fewer units tall than this, a unit is no pixel of art. */
const MIN_PIXEL_VIEW = 100

/**
 * What a `size` of 0 stands for. It follows the main camera, so that a text is the same in a minimap, and leaves out that
 * camera's zoom, so that a text zooms with the world.
 */
export class AutomaticSize {
  #size = 0
  #isUnitAPixel = false

  constructor(private readonly view: View) {}

  /** Says whether it has changed. */
  update(): boolean {
    const { camera, cameraEntity, world } = this.view.main
    const { isOrthographicCamera, top, bottom } = camera as OrthographicCamera
    let size = SIZE_IN_3D
    let isUnitAPixel = false
    if (isOrthographicCamera) {
      const height = (cameraEntity ? world.tryGet(cameraEntity, Camera2D)?.height : undefined) ?? Math.abs(top - bottom)
      const isGiven = height > 0 && height < Infinity
      size = isGiven ? height / LINES_PER_VIEW : SIZE_IN_PIXELS
      isUnitAPixel = !isGiven || height >= MIN_PIXEL_VIEW
    }
    const hasChanged = size !== this.#size || isUnitAPixel !== this.#isUnitAPixel
    this.#size = size
    this.#isUnitAPixel = isUnitAPixel
    return hasChanged
  }

  /** `pixelsPerEm` is a bitmap font's own size, or 0. */
  of(pixelsPerEm: number): number {
    return (this.#isUnitAPixel && pixelsPerEm) || this.#size
  }
}
