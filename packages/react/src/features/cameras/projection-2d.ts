import { OrthographicCamera, Vector2 } from 'three'
import { Camera2D, PlaysetError, type Entity, type Values } from '#core'
import type { View } from '../../engine.js'
import { PixelGrid } from './pixel-grid.js'

type Settings = Pick<Values<typeof Camera2D.schema>, 'height' | 'zoom' | 'pixelPerfect' | 'pixelsPerUnit'>

/** How far a `Camera2D` sees, ahead and behind, in units. */
const DEPTH = 10_000

const isPositive = (value: number): boolean => value > 0 && value < Infinity

function isValid({ height, zoom, pixelsPerUnit }: Settings): boolean {
  return isPositive(zoom) && isPositive((height === 0 ? 1 : height) / zoom) && isPositive(pixelsPerUnit)
}

/** Keeps the projection of a three.js camera in step with a `Camera2D`. */
export class Projection2D {
  /** `manual` keeps fiber from fitting it to the canvas. */
  readonly camera = Object.assign(new OrthographicCamera(-1, 1, 1, -1, -DEPTH, DEPTH), { manual: true })
  readonly grid: PixelGrid
  /** The last valid settings, which stand in for invalid ones. */
  readonly #lastValid: Settings = { height: 0, zoom: 1, pixelPerfect: false, pixelsPerUnit: 1 }
  readonly #viewSize = new Vector2()
  /** The entity whose invalid settings have been reported. */
  #reportedEntity: Entity = 0

  constructor(private readonly view: View) {
    this.grid = new PixelGrid(view, this.camera)
  }

  /** Sets `out` to the width and height that an entity's `Camera2D` sees, in units. */
  measure(entity: Entity, out: Vector2): Vector2 {
    const { world, size } = this.view
    const given = world.get(entity, Camera2D)
    const { height, zoom, pixelPerfect, pixelsPerUnit } = isValid(given) ? given : this.#lastValid
    out.set(size.width || 1, size.height || 1)
    const unitsTall = (height || out.y) / zoom
    if (!pixelPerfect) return out.set((unitsTall * out.x) / out.y, unitsTall)
    const pixelsTall = out.y * this.view.pixelRatio
    const perArtPixel = Math.max(1, Math.round(pixelsTall / unitsTall / pixelsPerUnit))
    return this.grid.measure(out).divideScalar(perArtPixel * pixelsPerUnit)
  }

  update(entity: Entity): void {
    const { camera } = this
    this.#validate(entity)
    this.grid.isEnabled = this.#lastValid.pixelPerfect
    const { x: right, y: top } = this.measure(entity, this.#viewSize).divideScalar(2)
    if (right === camera.right && top === camera.top) return
    camera.left = -right
    camera.right = right
    camera.bottom = -top
    camera.top = top
    camera.updateProjectionMatrix()
  }

  /** Remembers valid settings, and reports invalid ones once. */
  #validate(entity: Entity): void {
    const { world } = this.view
    const given = world.get(entity, Camera2D)
    const { height, zoom, pixelPerfect, pixelsPerUnit } = given
    const lastValid = this.#lastValid
    if (isValid(given)) {
      this.#reportedEntity = 0
      lastValid.height = height
      lastValid.zoom = zoom
      lastValid.pixelPerfect = pixelPerfect
      lastValid.pixelsPerUnit = pixelsPerUnit
    } else if (this.#reportedEntity !== entity) {
      this.#reportedEntity = entity
      const message =
        `The Camera2D of ${world.describe(entity)} has height ${height}, zoom ${zoom} and pixelsPerUnit ` +
        `${pixelsPerUnit}. Give finite numbers above 0, or a height of 0 for one unit per CSS pixel.`
      world.report(new PlaysetError('INVALID_CAMERA', message, { entity }))
    }
  }
}
