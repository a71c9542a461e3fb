import { MathUtils, Matrix3, Vector3 } from 'three'
import { AmbientLight, DirectionalLight, Lighting2D, PointLight, SpotLight, type Component, type Vec3 } from '#core'
import { flatLightingOf, type Drawer, type FlatLighting, type View } from '../../engine.js'
import { DIRECTIONAL, FlatLight, FlatLightTable } from './flat-light-table.js'
import { isLightOn } from './light-drawer.js'

/** Keeps the cosines of a cone's inner and outer edge apart. GLSL leaves a `smoothstep` between equal edges undefined. */
const LEAST_EDGE = 1e-5
/** Lights lower than this would divide by next to nothing. */
const LEAST_HEIGHT = 0.01

/** The fields that every kind of light has. */
type SharedValues = { color: string; intensity: number; visible: boolean }

const finiteOrZero = (value: number): number => (value > 0 && value < Infinity ? value : 0)

/** Gives the view's flat things the lights of the world, while there is a `Lighting2D`. */
export class Lighting2DDrawer implements Drawer {
  /** Ahead of the drawers that ask whether they are lit. */
  readonly order = -1
  readonly #lighting: FlatLighting
  readonly #table = new FlatLightTable()
  readonly #light = new FlatLight()
  readonly #axes = new Matrix3()
  readonly #target = new Vector3()

  constructor(private readonly view: View) {
    this.#lighting = flatLightingOf(view)
  }

  draw(): void {
    const { world, poses } = this.view
    const { indices } = world.query(Lighting2D)
    const { visible, height } = world.store(Lighting2D).columns
    this.#lighting.lights = undefined
    for (let i = 0; i < indices.length; i++) {
      if (!visible[indices[i]] || poses.isAbsent(indices[i])) continue
      this.#lighting.lights = this.#table
      this.#table.height = Math.max(LEAST_HEIGHT, finiteOrZero(height[indices[i]]))
    }
  }

  /** The lights are read here, since other drawers may move their entities in `draw`. */
  finish(): void {
    if (!this.#lighting.lights) return
    this.#table.clear()
    const ambientCount = this.#forEachLight(AmbientLight, this.#addAmbient)
    if (ambientCount === 0) this.#table.ambient.setScalar(AmbientLight.schema.intensity)
    this.#forEachLight(DirectionalLight, this.#addDirectional)
    this.#forEachLight(PointLight, this.#addPoint)
    this.#forEachLight(SpotLight, this.#addSpot)
  }

  dispose(): void {
    this.#lighting.lights = undefined
    this.#table.dispose()
  }

  /** Calls `add` for each light that is on, with its colour and position in `#light`. Gives the number that are not hidden. */
  #forEachLight(component: Component, add: (index: number) => void): number {
    const { world, poses, colors } = this.view
    const { entities, indices } = world.query(component)
    let count = 0
    for (let i = 0; i < indices.length; i++) {
      if (poses.isAbsent(indices[i])) continue
      count++
      const { color, intensity, visible } = world.get(entities[i], component) as SharedValues
      if (!isLightOn(visible, intensity)) continue
      this.#light.color.copy(colors.parse(color)).multiplyScalar(intensity)
      this.#light.position.fromArray(poses.matrixAt(indices[i]), 9)
      add(indices[i])
    }
    return count
  }

  readonly #addAmbient = (): void => {
    this.#table.ambient.add(this.#light.color)
  }

  readonly #addDirectional = (index: number): void => {
    this.#light.distance = DIRECTIONAL
    this.#aim(index, this.view.world.store(DirectionalLight).at(index).direction)
    this.#table.add(this.#light)
  }

  readonly #addPoint = (index: number): void => {
    const { distance, decay } = this.view.world.store(PointLight).at(index)
    const light = this.#light
    light.distance = finiteOrZero(distance)
    light.decay = finiteOrZero(decay)
    light.direction.setScalar(0)
    this.#table.add(light)
  }

  readonly #addSpot = (index: number): void => {
    const { world, poses } = this.view
    const { distance, decay, direction, target, angle, penumbra } = world.store(SpotLight).at(index)
    const light = this.#light
    const outerAngle = MathUtils.clamp(angle || 0, 0.001, Math.PI / 2)
    const innerAngle = outerAngle * (1 - MathUtils.clamp(penumbra || 0, 0, 1))
    light.distance = finiteOrZero(distance)
    light.decay = finiteOrZero(decay)
    light.outerCosine = Math.cos(outerAngle)
    light.innerCosine = Math.max(Math.cos(innerAngle), light.outerCosine + LEAST_EDGE)
    const aimedAt = world.resolve(target)
    if (aimedAt === undefined) {
      this.#aim(index, direction)
    } else {
      this.#target.fromArray(poses.matrixAt(world.entities.indexOf(aimedAt)), 9)
      light.direction.subVectors(this.#target, light.position).normalize()
    }
    if (!(light.direction.lengthSq() > 0)) light.direction.set(0, -1, 0)
    this.#table.add(light)
  }

  #aim(index: number, direction: Readonly<Vec3>): void {
    const aim = this.#light.direction.copy(direction)
    aim.applyMatrix3(this.#axes.fromArray(this.view.poses.matrixAt(index))).normalize()
    if (!(aim.lengthSq() > 0)) aim.set(0, -1, 0)
  }
}
