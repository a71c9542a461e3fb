import { Frustum, Matrix4, OrthographicCamera, Vector4, type Box3, type Vector3 } from 'three'
import { SHADOW_CAMERA, SOFTNESS } from './shadows.js'

/** Texels left clear round a map, so that the blur never reads its neighbour. */
const BORDER = SOFTNESS + 2
/** A map is made this much wider than it must be, and kept until it is too narrow or much too wide. */
const SLACK = 1.2
const TOO_WIDE = 1.6

/** One of the sun's two shadow maps, which lie side by side in one texture. */
export class Cascade {
  readonly camera = new OrthographicCamera()
  readonly frustum = new Frustum()
  /** From world space to the texture. */
  readonly matrix = new Matrix4()
  /** Its part of the texture, in maps. */
  readonly viewport = new Vector4()
  /** The view depths at which it begins, ends and starts to fade. */
  readonly depths = new Vector4()
  /** The side of a texel, in units. */
  texel = 0
  /** Whether the renderer's depth runs from 1 to 0. */
  isReversed = false
  #width = 0
  readonly #projection = new Matrix4()

  constructor(private readonly column: number) {
    this.camera.name = SHADOW_CAMERA
  }

  /**
   * Covers a square of at least `width` round `centre`, through the whole depth of `scene`. Both are in the light's
   * space, which `axes` turns into the world's. Texels keep their size and their places, so edges do not shimmer.
   */
  cover(centre: Vector3, width: number, scene: Box3, axes: Matrix4, mapSize: number): void {
    const { camera, viewport } = this
    if (!(width * 1.02 <= this.#width && this.#width <= width * TOO_WIDE)) this.#width = width * SLACK
    const inner = mapSize - 2 * BORDER
    const texel = (this.texel = this.#width / inner)
    const margin = this.#width / 10
    camera.position.set(
      Math.round(centre.x / texel) * texel,
      Math.round(centre.y / texel) * texel,
      scene.max.z + margin,
    )
    camera.position.applyMatrix4(axes)
    camera.quaternion.setFromRotationMatrix(axes)
    camera.right = camera.top = this.#width / 2
    camera.left = camera.bottom = -this.#width / 2
    camera.near = 0
    camera.far = scene.max.z - scene.min.z + 2 * margin
    Reflect.set(camera, '_reversedDepth', this.isReversed)
    camera.updateProjectionMatrix()
    camera.updateMatrixWorld()
    this.#projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    this.frustum.setFromProjectionMatrix(this.#projection, camera.coordinateSystem, this.isReversed)

    const share = inner / mapSize
    viewport.set(this.column + BORDER / mapSize, BORDER / mapSize, share, share)
    const depthScale = this.isReversed ? 1 : 0.5
    this.matrix.makeScale(share / 4, share / 2, depthScale).setPosition(0.25 + this.column / 2, 0.5, 1 - depthScale)
    this.matrix.multiply(this.#projection)
  }

  /** Leaves the map blank and unread. */
  rest(): void {
    this.depths.setScalar(0)
    this.viewport.setScalar(0)
    this.frustum.planes[0].constant = -Infinity
  }
}
