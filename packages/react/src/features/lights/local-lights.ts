import * as THREE from 'three'
import { PointLight, SpotLight, type Entity } from '#core'
import type { View } from '../../engine.js'
import { LightDrawer, THREE_INTENSITY } from './light-drawer.js'
import { SOFTNESS } from './shadows.js'

/** How far away, in units, a light of intensity 1 shows a surface's full colour. */
const FULL_COLOR_DISTANCE = 2
/** How far shadows reach from a light with no `distance`. */
const NO_LIMIT = 1e5
/** A shadow's near plane and bias scale with the light's `distance`. This stands in for a `distance` of 0. */
const USUAL_DISTANCE = 20
/** They stop growing at this `distance`. */
const LONGEST_DISTANCE = 100
/** Multiplies the relevance of a light that cannot reach into view, so that it ranks below all that can. */
const OUT_OF_VIEW = 1e-12
/** The widest half angle that one shadow map covers well, in radians. */
const WIDEST_SHADOW = 1.3

/** Keeps the cosines of a cone's inner and outer edge apart. GLSL leaves a `smoothstep` between equal edges undefined. */
const LEAST_EDGE = 4e-7

interface LocalLightValues {
  readonly color: string
  readonly intensity: number
  readonly distance: number
  readonly decay: number
}

/** What point and spot lights share: a position, and light that falls with distance. */
abstract class LocalLightDrawer<Kind extends THREE.PointLight | THREE.SpotLight> extends LightDrawer<Kind> {
  readonly #frustum = new THREE.Frustum()
  readonly #matrix = new THREE.Matrix4()
  readonly #eye = new THREE.Vector3()
  readonly #reach = new THREE.Sphere()

  protected abstract valuesOf(entity: Entity): LocalLightValues

  override draw(): void {
    const { camera } = this.view
    camera.updateWorldMatrix(true, false)
    this.#eye.setFromMatrixPosition(camera.matrixWorld)
    this.#matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    this.#frustum.setFromProjectionMatrix(this.#matrix, camera.coordinateSystem, camera.reversedDepth)
    super.draw()
  }

  protected relevance(entity: Entity, index: number): number {
    const { intensity, distance } = this.valuesOf(entity)
    const reach = this.#reach
    this.positionOf(index, reach.center)
    reach.radius = distance > 0 ? distance : Infinity
    const relevance = Math.abs(intensity) / (1 + reach.center.distanceToSquared(this.#eye))
    return this.#frustum.intersectsSphere(reach) ? relevance : relevance * OUT_OF_VIEW
  }

  protected show(light: Kind, entity: Entity, index: number): void {
    const { color, intensity, distance, decay } = this.valuesOf(entity)
    this.positionOf(index, light.position)
    light.color.copy(this.view.colors.parse(color))
    light.distance = distance > 0 && distance < Infinity ? distance : 0
    light.decay = decay > 0 && decay < Infinity ? decay : 0
    light.intensity = intensity * THREE_INTENSITY * FULL_COLOR_DISTANCE ** light.decay
    if (light.castShadow) fitDepthRange(light)
  }

  protected positionOf(index: number, out: THREE.Vector3): THREE.Vector3 {
    return out.fromArray(this.view.poses.matrixAt(index), 9)
  }
}

function fitDepthRange(light: THREE.PointLight | THREE.SpotLight): void {
  const { shadow, distance } = light
  const near = Math.min(distance || USUAL_DISTANCE, LONGEST_DISTANCE) / 400
  const far = distance || NO_LIMIT
  // three.js compares every sample of a cube map's blur with one distance, so a point light needs a larger bias.
  shadow.normalBias = 'isPointLight' in light ? near * 1.6 : near / 8
  if (shadow.camera.near === near && shadow.camera.far === far) return
  shadow.camera.near = near
  shadow.camera.far = far
  shadow.camera.updateProjectionMatrix()
}

/** Draws every `PointLight`. */
export class PointLightDrawer extends LocalLightDrawer<THREE.PointLight> {
  constructor(view: View) {
    super(view, PointLight, { plain: { step: 4, max: 16 }, casting: { step: 1, max: 2 }, castsByDefault: false })
  }

  protected valuesOf(entity: Entity): LocalLightValues {
    return this.view.world.get(entity, PointLight)
  }

  protected create(): THREE.PointLight {
    const light = new THREE.PointLight()
    light.shadow.radius = 1.25 * SOFTNESS
    return light
  }

  protected override prepareForWarmUp(light: THREE.PointLight): void {
    light.distance = 0
    fitDepthRange(light)
  }
}

/** Draws every `SpotLight`. */
export class SpotLightDrawer extends LocalLightDrawer<THREE.SpotLight> {
  readonly #axes = new THREE.Matrix3()

  constructor(view: View) {
    super(view, SpotLight, { plain: { step: 2, max: 8 }, casting: { step: 2, max: 4 }, castsByDefault: true })
  }

  protected valuesOf(entity: Entity): LocalLightValues {
    return this.view.world.get(entity, SpotLight)
  }

  protected create(): THREE.SpotLight {
    const light = new THREE.SpotLight()
    light.shadow.mapSize.setScalar(1024)
    light.shadow.radius = SOFTNESS
    // The target is a child of the light, so its position is the light's direction.
    light.target.position.set(0, -1, 0)
    return light.add(light.target)
  }

  protected override show(light: THREE.SpotLight, entity: Entity, index: number): void {
    super.show(light, entity, index)
    const { world, poses } = this.view
    const { direction, target, angle, penumbra } = world.get(entity, SpotLight)
    const aim = light.target.position
    const aimedAt = world.resolve(target)
    if (aimedAt === undefined) {
      aim.copy(direction).applyMatrix3(this.#axes.fromArray(poses.matrixAt(index)))
    } else {
      this.positionOf(world.entities.indexOf(aimedAt), aim).sub(light.position)
    }
    if (aim.lengthSq() > 0) aim.normalize()
    else aim.set(0, -1, 0)
    light.angle = THREE.MathUtils.clamp(angle || 0, 0.001, Math.PI / 2)
    light.penumbra = THREE.MathUtils.clamp(penumbra || 0, LEAST_EDGE / light.angle ** 2, 1)
    light.shadow.focus = Math.min(1, WIDEST_SHADOW / light.angle)
  }

  protected override prepareForWarmUp(light: THREE.SpotLight): void {
    light.position.set(0, NO_LIMIT / 2, 0)
    light.target.position.set(0, -1, 0)
    light.angle = 1
    light.distance = 0
    fitDepthRange(light)
  }
}
