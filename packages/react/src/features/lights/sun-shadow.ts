import * as THREE from 'three'
import { Cascade } from './cascade.js'
import { SceneExtent, transformBox } from './scene-extent.js'
import { SOFTNESS, type Shadows } from './shadows.js'
import { ViewRange } from './view-range.js'

/** The share of its depth over which a map fades into the next, or out. */
const FADE = 0.2
/** The sun switches to one map when the casters span no more than this many widths of the sharp map. */
const ONE_MAP_FROM = 1
/** It switches back to two when they span more than this many. The gap keeps it from switching in every frame. */
const ONE_MAP_UNTIL = 1.4
/** Views up to this many pixels wide and high get the smaller maps. */
const SMALL_VIEW = 400
const ALL_DEPTHS = 1e10

/**
 * Fits the sun's shadow maps as they are about to be drawn. Casters that are close together share one map, which
 * stays put. Otherwise a sharp map covers the near part of the view and a wide one the rest.
 */
class SunShadow extends THREE.LightShadow {
  readonly #cascades = [new Cascade(0), new Cascade(1)]
  /** The renderer reads the cascades' depth ranges by this name. */
  readonly _cascadeData = this.#cascades.map(({ depths }) => depths)
  readonly #extent = new SceneExtent()
  readonly #range = new ViewRange()
  readonly #axes = new THREE.Matrix4()
  readonly #toLight = new THREE.Matrix4()
  readonly #scene = new THREE.Box3()
  readonly #casters = new THREE.Box3()
  readonly #slice = new THREE.Sphere()
  readonly #point = new THREE.Vector3()
  readonly #origin = new THREE.Vector3()
  readonly #frameExtents = new THREE.Vector2(2, 1)
  #hasOneMap = false

  constructor(private readonly shadows: Shadows) {
    super(new THREE.OrthographicCamera())
    this.radius = SOFTNESS
  }

  /** The renderer calls this for a sun, though three's typings lack it. */
  getMatrix(cascade: number): THREE.Matrix4 {
    return this.#cascades[cascade].matrix
  }

  override getViewportCount(): number {
    return this.#cascades.length
  }

  override getFrameExtents(): THREE.Vector2 {
    return this.#frameExtents
  }

  override getViewport(cascade: number): THREE.Vector4 {
    return this.#cascades[cascade].viewport
  }

  override getCamera(cascade = 0): THREE.Camera {
    return this.#cascades[cascade].camera
  }

  override getFrustum(cascade = 0): THREE.Frustum {
    return this.#cascades[cascade].frustum
  }

  override updateMatrices(sun: THREE.Light, camera = this.shadows.view.camera): void {
    const sharp = this.#cascades[0]
    const wide = this.#cascades[1]
    const extent = this.#extent
    const range = this.#range
    const slice = this.#slice
    extent.measure(this.shadows.meshes)
    if (extent.casters.isEmpty()) {
      sharp.disable()
      wide.disable()
      return
    }
    sharp.isReversed = this.camera.reversedDepth
    wide.isReversed = this.camera.reversedDepth
    this.#axes.lookAt(sun.position, this.#origin, THREE.Object3D.DEFAULT_UP)
    this.#toLight.copy(this.#axes).transpose()
    transformBox(extent.all, this.#toLight, this.#scene)
    const { min, max } = transformBox(extent.casters, this.#toLight, this.#casters)
    const span = Math.max(max.x - min.x, max.y - min.y)
    range.fit(camera, extent)
    const { begin, split, end } = range
    range.enclose(begin, split, slice)
    this.#hasOneMap = span <= 2 * slice.radius * (this.#hasOneMap ? ONE_MAP_UNTIL : ONE_MAP_FROM)

    if (this.#hasOneMap) {
      // Texels much smaller than pixels would make the edges hard.
      const width = Math.max(span, 2 * this.#viewHeightAtCasters(camera))
      sharp.fit(this.#casters.getCenter(this.#point), width, this.#scene, this.#axes, this.mapSize.x)
      sharp.depths.set(-ALL_DEPTHS, ALL_DEPTHS, ALL_DEPTHS / 2, 0)
      wide.disable()
    } else {
      const handOver = split - FADE * (split - begin)
      const margin = (end - begin) / 1000
      this.#fitToSlice(sharp)
      sharp.depths.set(begin - margin, split, handOver, 0)
      range.enclose(handOver, end, slice)
      this.#fitToSlice(wide)
      wide.depths.set(handOver, end + margin, range.isCutShort ? end * (1 - FADE) : end, 0)
    }
    this.normalBias = sharp.texel / 2
  }

  #fitToSlice(cascade: Cascade): void {
    const { center, radius } = this.#slice
    cascade.fit(center.applyMatrix4(this.#toLight), 2 * radius, this.#scene, this.#axes, this.mapSize.x)
  }

  #viewHeightAtCasters(camera: THREE.Camera): number {
    const eye = this.#point.setFromMatrixPosition(camera.matrixWorld)
    const distance = 'isPerspectiveCamera' in camera ? this.#extent.casters.distanceToPoint(eye) : 1
    return (2 * distance) / Math.abs(camera.projectionMatrix.elements[5])
  }
}

/** A directional light with two shadow maps, which three's renderer knows as a sun. It shines from its position. */
export class ShadowSun extends THREE.Light {
  override readonly type = 'SunLight'
  readonly isSunLight = true
  readonly shadow: THREE.LightShadow

  constructor(private readonly shadows: Shadows) {
    super()
    this.position.set(0, 1, 0)
    this.shadow = new SunShadow(shadows)
  }

  /** three calls this before each render, so the maps follow the size of the view. */
  override updateMatrixWorld(force?: boolean): void {
    const { size, pixelRatio } = this.shadows.view
    this.shadow.mapSize.setScalar(Math.max(size.width, size.height) * pixelRatio > SMALL_VIEW ? 2048 : 1024)
    super.updateMatrixWorld(force)
  }

  override dispose(): void {
    super.dispose()
    this.shadow.dispose()
  }
}
