import { Frustum, Matrix4, OrthographicCamera, Vector4, type Box3, type Vector3 } from 'three'
import { SHADOW_CAMERA, SOFTNESS } from './shadows.js'

/** Texels left clear round a map, so that the blur never reads its neighbour. */
const BORDER = SOFTNESS + 2
/** A map is made this many times as wide as it must be, so that its size can stay while the view changes. */
const SLACK = 1.2
/** It gets a new size when it is too narrow, or this many times as wide as it must be. */
const TOO_WIDE = 1.6

/** One of the sun's two shadow maps, which lie side by side in one texture. */
export class Cascade {
  readonly camera = new OrthographicCamera()
  readonly frustum = new Frustum()
  /** From world space to the texture. */
  readonly matrix = new Matrix4()
  /** Its part of the texture, where one map is 1 wide. */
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
  fit(centre: Vector3, width: number, scene: Box3, axes: Matrix4, mapSize: number): void {
    const { camera, viewport } = this
    if (!(width * 1.02 <= this.#width && this.#width <= width * TOO_WIDE)) this.#width = width * SLACK
    const inner = mapSize - 2 * BORDER
    const texel = this.#width / inner
    this.texel = texel
    const margin = this.#width / 10
    camera.position.set(
      Math.round(centre.x / texel) * texel,
      Math.round(centre.y / texel) * texel,
      scene.max.z + margin,
    )
    camera.position.applyMatrix4(axes)
    camera.quaternion.setFromRotationMatrix(axes)
    camera.left = -this.#width / 2
    camera.right = this.#width / 2
    camera.bottom = -this.#width / 2
    camera.top = this.#width / 2
    camera.near = 0
    camera.far = scene.max.z - scene.min.z + 2 * margin
    // three.js sets this only on the cameras that it knows of, and has no public setter.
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

  /** Makes the renderer draw nothing into the map, and shaders read nothing from it. */
  disable(): void {
    this.depths.setScalar(0)
    this.viewport.setScalar(0)
    this.frustum.planes[0].constant = -Infinity
  }
}
