import * as THREE from 'three'
import { MATRIX_SIZE, PointLight, SpotLight, type Entity } from '#core'
import type { View } from '../../engine.js'
import { LightPool, THREE_INTENSITY } from './light-pool.js'
import { SOFTNESS } from './shadows.js'

/** How far away, in units, a lamp of intensity 1 shows a surface's full colour. */
const FULL_COLOR_DISTANCE = 2
/** How far shadows reach from a lamp with no `distance`. */
const NO_LIMIT = 1e5
/** A lamp's `distance` tells the scale of its scene: this one if it has none, and at most the second. */
const USUAL_DISTANCE = 20
const LONGEST_DISTANCE = 100
/** A lamp whose light cannot reach into view gives way to any whose light can. */
const OUT_OF_VIEW = 1e-12
/** The widest half angle that one shadow map covers well, in radians. */
const WIDEST_SHADOW = 1.3

/** About how far apart the cosines of a cone's edge stay. GLSL leaves a `smoothstep` between equal ones undefined. */
const LEAST_EDGE = 4e-7

interface Glow {
  readonly color: string
  readonly intensity: number
  readonly distance: number
  readonly decay: number
}

/** What point and spot lights share: a place, and light that falls with distance. */
abstract class Lamps<Kind extends THREE.PointLight | THREE.SpotLight> extends LightPool<Kind> {
  readonly #frustum = new THREE.Frustum()
  readonly #matrix = new THREE.Matrix4()
  readonly #eye = new THREE.Vector3()
  readonly #reach = new THREE.Sphere()

  protected abstract glowOf(entity: Entity): Glow

  override draw(): void {
    const { camera } = this.view
    camera.updateWorldMatrix(true, false)
    this.#eye.setFromMatrixPosition(camera.matrixWorld)
    this.#matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    this.#frustum.setFromProjectionMatrix(this.#matrix, camera.coordinateSystem, camera.reversedDepth)
    super.draw()
  }

  protected relevance(entity: Entity, index: number): number {
    const { intensity, distance } = this.glowOf(entity)
    const reach = this.#reach
    this.positionOf(index, reach.center)
    reach.radius = distance > 0 ? distance : Infinity
    const relevance = Math.abs(intensity) / (1 + reach.center.distanceToSquared(this.#eye))
    return this.#frustum.intersectsSphere(reach) ? relevance : relevance * OUT_OF_VIEW
  }

  protected show(lamp: Kind, entity: Entity, index: number): void {
    const { color, intensity, distance, decay } = this.glowOf(entity)
    this.positionOf(index, lamp.position)
    lamp.color.copy(this.view.colors.parse(color))
    lamp.distance = distance > 0 && distance < Infinity ? distance : 0
    lamp.decay = decay > 0 && decay < Infinity ? decay : 0
    lamp.intensity = intensity * THREE_INTENSITY * FULL_COLOR_DISTANCE ** lamp.decay
    if (lamp.castShadow) fitDepthRange(lamp)
  }

  protected positionOf(index: number, out: THREE.Vector3): THREE.Vector3 {
    return out.fromArray(this.view.poses.matrices, index * MATRIX_SIZE + 9)
  }
}

function fitDepthRange(lamp: THREE.PointLight | THREE.SpotLight): void {
  const { shadow, distance } = lamp
  const near = Math.min(distance || USUAL_DISTANCE, LONGEST_DISTANCE) / 400
  const far = distance || NO_LIMIT
  // A cube map is compared at one distance all over the blur, which a bias by slope does not make up for.
  shadow.normalBias = 'isPointLight' in lamp ? near * 1.6 : near / 8
  if (shadow.camera.near === near && shadow.camera.far === far) return
  shadow.camera.near = near
  shadow.camera.far = far
  shadow.camera.updateProjectionMatrix()
}

/** Draws every `PointLight`. */
export class PointLights extends Lamps<THREE.PointLight> {
  constructor(view: View) {
    super(view, PointLight, { plain: { step: 4, most: 16 }, casting: { step: 1, most: 2 }, castsByDefault: false })
  }

  protected glowOf(entity: Entity): Glow {
    return this.view.world.get(entity, PointLight)
  }

  protected create(): THREE.PointLight {
    const lamp = new THREE.PointLight()
    lamp.shadow.radius = 1.25 * SOFTNESS
    return lamp
  }

  protected override park(lamp: THREE.PointLight): void {
    lamp.distance = 0
    fitDepthRange(lamp)
  }
}

/** Draws every `SpotLight`. */
export class SpotLights extends Lamps<THREE.SpotLight> {
  readonly #axes = new THREE.Matrix3()

  constructor(view: View) {
    super(view, SpotLight, { plain: { step: 2, most: 8 }, casting: { step: 2, most: 4 }, castsByDefault: true })
  }

  protected glowOf(entity: Entity): Glow {
    return this.view.world.get(entity, SpotLight)
  }

  protected create(): THREE.SpotLight {
    const lamp = new THREE.SpotLight()
    lamp.shadow.mapSize.setScalar(1024)
    lamp.shadow.radius = SOFTNESS
    // As a child, the target's position is the direction.
    lamp.target.position.set(0, -1, 0)
    return lamp.add(lamp.target)
  }

  protected override show(lamp: THREE.SpotLight, entity: Entity, index: number): void {
    super.show(lamp, entity, index)
    const { world, poses } = this.view
    const { direction, target, angle, penumbra } = world.get(entity, SpotLight)
    const aim = lamp.target.position
    const aimedAt = world.resolve(target)
    if (aimedAt === undefined)
      aim.copy(direction).applyMatrix3(this.#axes.fromArray(poses.matrices, index * MATRIX_SIZE))
    else this.positionOf(world.entities.indexOf(aimedAt), aim).sub(lamp.position)
    if (aim.lengthSq() > 0) aim.normalize()
    else aim.set(0, -1, 0)
    lamp.angle = THREE.MathUtils.clamp(angle || 0, 0.001, Math.PI / 2)
    lamp.penumbra = THREE.MathUtils.clamp(penumbra || 0, LEAST_EDGE / lamp.angle ** 2, 1)
    lamp.shadow.focus = Math.min(1, WIDEST_SHADOW / lamp.angle)
  }

  protected override park(lamp: THREE.SpotLight): void {
    lamp.position.set(0, NO_LIMIT / 2, 0)
    lamp.target.position.set(0, -1, 0)
    lamp.angle = 1
    lamp.distance = 0
    fitDepthRange(lamp)
  }
}
