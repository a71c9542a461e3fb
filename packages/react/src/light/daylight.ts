import { AmbientLight, DirectionalLight, MATRIX_SIZE, type Entity, type Query, type Vec3 } from '#core'
import * as THREE from 'three'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'
import { hasLight } from './default-lights.js'
import { LightPool, shines, THREE_INTENSITY, type PoolLimits } from './light-pool.js'
import { ShadowSun } from './sun-shadow.js'

const LIMITS: PoolLimits = { plain: { step: 1, most: 8 }, casting: { step: 1, most: 2 }, castsByDefault: true }

type Sun = THREE.DirectionalLight | ShadowSun

/** The directional lights, or the default sun. */
class Suns extends LightPool<Sun> {
  readonly #axes = new THREE.Matrix3()

  constructor(view: View) {
    super(view, DirectionalLight, LIMITS)
  }

  showDefault(): void {
    const sun = this.takeDefault()
    sun.color.setScalar(1)
    sun.intensity = THREE_INTENSITY
    sun.position.copy(DirectionalLight.fields.direction.initial as Vec3).negate()
  }

  protected create(casts: boolean): Sun {
    return casts ? new ShadowSun(this.shadows) : new THREE.DirectionalLight()
  }

  protected relevance(entity: Entity): number {
    return Math.abs(this.view.world.get(entity, DirectionalLight).intensity)
  }

  protected show(sun: Sun, entity: Entity, index: number): void {
    const { world, poses, colors } = this.view
    const { color, intensity, direction } = world.get(entity, DirectionalLight)
    sun.color.copy(colors.parse(color))
    sun.intensity = intensity * THREE_INTENSITY
    // three's light shines from its position towards the origin.
    sun.position.copy(direction).negate()
    sun.position.applyMatrix3(this.#axes.fromArray(poses.matrices, index * MATRIX_SIZE))
    if (!(sun.position.lengthSq() > 0)) sun.position.set(0, 1, 0)
  }
}

/** Shows the ambient and directional lights, or the default ones where neither the world nor the scene has any. */
class Daylight implements Drawer {
  readonly suns: Suns
  readonly #ambient = new THREE.AmbientLight(0xffffff, THREE_INTENSITY)
  readonly #ambientLights: Query
  readonly #color = new THREE.Color()

  constructor(private readonly view: View) {
    this.suns = new Suns(view)
    this.#ambientLights = view.world.query(AmbientLight)
    view.root.add(this.#ambient)
  }

  draw(): void {
    const { suns, view } = this
    const isSceneLit = hasLight(view.host.scene, view.root)
    const wantsDefaults = this.#sumAmbientLights() === 0 && !isSceneLit
    suns.keepsSpare = !isSceneLit
    suns.draw()
    if (!wantsDefaults) return
    this.#ambient.color.setScalar(AmbientLight.fields.intensity.initial as number)
    if (suns.present === 0) suns.showDefault()
  }

  dispose(): void {
    this.suns.dispose()
  }

  /** Gives how many there are. One that is switched off counts, as it is meant to leave the scene dark. */
  #sumAmbientLights(): number {
    const { world, poses, colors } = this.view
    const { entities, indices } = this.#ambientLights
    let count = 0
    this.#ambient.color.setScalar(0)
    for (let i = 0; i < entities.length; i++) {
      if (poses.isHidden(indices[i])) continue
      const { color, intensity, visible } = world.get(entities[i], AmbientLight)
      if (shines(visible, intensity))
        this.#ambient.color.add(this.#color.copy(colors.parse(color)).multiplyScalar(intensity))
      count++
    }
    return count
  }
}

/** Puts `Daylight` in the place of a view's default lights. Both components share it, so what this gives does nothing. */
export function startDaylight(view: View): Drawer {
  const place = view.drawers.findIndex(({ name }) => name === 'playset/lights')
  const { name, drawer } = view.drawers[place]
  if (!(drawer instanceof Daylight)) {
    drawer.dispose()
    view.drawers[place] = { name, drawer: new Daylight(view) }
  }
  return { dispose() {} }
}

/** `startDaylight`, in a frame that is already being drawn. */
export default function drawDaylightNow(view: View): void {
  startDaylight(view)
  view.drawers.find(({ drawer }) => drawer instanceof Daylight)!.drawer.draw!()
}
