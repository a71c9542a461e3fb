import { MathUtils, Vector2, Vector3, type OrthographicCamera } from 'three'
import { FollowCamera, type Entity } from '#core'
import type { View } from '../../engine.js'
import { isFinitePoint } from './world-pose.js'

/** A share of a pixel that is taken for rounding error. */
export const PIXEL_TOLERANCE = 1e-3

/** Rounds to a whole pixel. Exact halves are common, and always go up, so that rounding error does not flip them. */
const nearest = (pixels: number): number => Math.floor(pixels + 0.5 + PIXEL_TOLERANCE)

/** Rounds one edge of the view to a whole pixel, frame after frame. */
class Edge {
  #wanted = NaN
  #shown = NaN

  /**
   * Takes the exact positions of the edge and of the followed target, in pixels. Rounding each by itself would make the
   * gap between them flicker, so the gap is rounded. That alone would shake the scenery when the camera is slower than
   * its target, so the rounded edge never moves in the opposite direction to the exact one.
   */
  round(wanted: number, target: number): number {
    const moved = wanted - this.#wanted
    let shown = nearest(target) + nearest(wanted - target)
    if (Math.abs(moved) < 1e-9 || (shown - this.#shown) * moved < 0) shown = this.#shown
    this.#wanted = wanted
    this.#shown = MathUtils.clamp(shown, Math.floor(wanted + PIXEL_TOLERANCE), Math.ceil(wanted - PIXEL_TOLERANCE))
    return this.#shown
  }
}

/** Draws a pixel-perfect camera, and what it follows, on whole device pixels. No Transform is changed. */
export class PixelGrid {
  isEnabled = false
  readonly #edges = [new Edge(), new Edge()]
  readonly #pixels = new Vector2()
  readonly #rendererSize = new Vector2()
  readonly #axis = new Vector3()
  readonly #target = new Vector3()
  /** The entity that is drawn on the grid, with its descendants, in this frame. `#nudge` is how far from its true place. */
  #nudgedEntity: Entity = 0
  readonly #nudge = new Vector3()
  #isSnapped = false

  constructor(
    private readonly view: View,
    private readonly camera: OrthographicCamera,
  ) {}

  /** Sets `out` to the size of the view in device pixels. */
  measure(out: Vector2): Vector2 {
    const { size, settings, pixelRatio } = this.view
    out.set(size.width, size.height).multiplyScalar(pixelRatio)
    // A viewport is a whole number of pixels. A canvas is rounded down, as three.js does.
    return (settings.size ? out.round() : out.floor()).clampScalar(1, Infinity)
  }

  /** Moves the camera and its target onto the grid. `entity` has the `Camera2D` that is about to draw, or is 0. */
  snap(entity: Entity): void {
    const { world, poses } = this.view
    const isOn = entity !== 0 && this.isEnabled
    if (!isOn && !this.#isSnapped) return
    this.#isSnapped = isOn
    this.#nudge.set(0, 0, 0)
    const followed = isOn ? this.#findTarget(entity) : 0
    if (entity !== 0) this.camera.position.fromArray(poses.matrixAt(world.entities.indexOf(entity)), 9)
    if (isOn) {
      if (this.view.settings.viewport) this.#trimCanvas()
      this.measure(this.#pixels)
      this.#snapAxis(0, this.camera.right * 2)
      this.#snapAxis(1, this.camera.top * 2)
    }
    this.camera.updateMatrixWorld()
    if (followed === 0 || this.#nudge.lengthSq() === 0) return
    this.#nudgedEntity = followed
    poses.setOffset(world.entities.indexOf(followed), this.#nudge)
  }

  /** Puts what `snap` moved back in its true place, once it has been drawn. */
  unsnap(): void {
    const { world, poses } = this.view
    if (world.isAlive(this.#nudgedEntity)) poses.setOffset(world.entities.indexOf(this.#nudgedEntity), undefined)
    this.#nudgedEntity = 0
  }

  #findTarget(entity: Entity): Entity {
    const { world, poses } = this.view
    const follow = world.tryGet(entity, FollowCamera)
    // A camera that has a parent moves with it, so the parent counts as its target.
    const target = follow ? world.resolve(follow.target) : world.parent(entity)
    if (target) this.#target.fromArray(poses.matrixAt(world.entities.indexOf(target)), 9)
    if (target && isFinitePoint(this.#target)) return target
    this.#target.set(0, 0, 0)
    return 0
  }

  #snapAxis(axis: 0 | 1, span: number): void {
    const { position, matrixWorld } = this.camera
    const along = this.#axis.setFromMatrixColumn(matrixWorld, axis)
    const pixels = this.#pixels.getComponent(axis)
    const unit = span / pixels
    const edge = position.dot(along) / unit - pixels / 2
    const target = this.#target.dot(along) / unit
    position.addScaledVector(along, (this.#edges[axis].round(edge, target) - edge) * unit)
    this.#nudge.addScaledVector(along, (nearest(target) - target) * unit)
  }

  /**
   * Shrinks the canvas to a whole number of device pixels. Otherwise three.js rounds its drawing buffer down and its
   * viewport to the nearest pixel, and the browser stretches the result, which blurs the art.
   */
  #trimCanvas(): void {
    const { renderer, pictureSize, pixelRatio: ratio } = this.view
    const size = renderer.getSize?.(this.#rendererSize)
    if (!size || renderer.xr?.isPresenting) return
    const x = Math.max(1, Math.floor(pictureSize.width * ratio))
    const y = Math.max(1, Math.floor(pictureSize.height * ratio))
    const spareX = size.x * ratio - x
    const spareY = size.y * ratio - y
    // A size that is off by a pixel or more was chosen by the host, and stays.
    if (Math.min(spareX, spareY) < 0 || Math.max(spareX, spareY) >= 1 || Math.max(spareX, spareY) < 2 * PIXEL_TOLERANCE)
      return
    renderer.setSize(
      (x + PIXEL_TOLERANCE) / ratio,
      (y + PIXEL_TOLERANCE) / ratio,
      renderer.domElement.style !== undefined,
    )
  }
}
