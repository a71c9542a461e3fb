import * as THREE from 'three'
import { AmbientLight, DirectionalLight, type Entity, type Query } from '#core'
import { addPbrLook, lookOf, type Drawer, type Look, type View } from '../../engine.js'
import { isLightOn, LightDrawer, THREE_INTENSITY, type LightLimits } from './light-drawer.js'
import { ShadowSun } from './sun-shadow.js'

const LIMITS: LightLimits = { plain: { step: 1, max: 8 }, casting: { step: 1, max: 2 }, castsByDefault: true }

type Sun = THREE.DirectionalLight | ShadowSun

/** Draws every `DirectionalLight`, or the default sun. */
class DirectionalLightDrawer extends LightDrawer<Sun> {
  readonly #axes = new THREE.Matrix3()

  constructor(view: View) {
    super(view, DirectionalLight, LIMITS)
  }

  showDefault(): void {
    const sun = this.takeReserved()
    sun.color.setScalar(1)
    sun.intensity = THREE_INTENSITY
    sun.position.copy(DirectionalLight.schema.direction.initial).negate()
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
    sun.position.applyMatrix3(this.#axes.fromArray(poses.matrixAt(index)))
    if (!(sun.position.lengthSq() > 0)) sun.position.set(0, 1, 0)
  }
}

/** Shows the ambient and directional lights, or the default ones where neither the world nor the scene has any. */
class Daylight implements Drawer {
  readonly #suns: DirectionalLightDrawer
  readonly #ambient = new THREE.AmbientLight(0xffffff, THREE_INTENSITY)
  readonly #ambientLights: Query
  readonly #color = new THREE.Color()
  readonly #look: Look

  constructor(private readonly view: View) {
    this.#suns = new DirectionalLightDrawer(view)
    this.#ambientLights = view.world.query(AmbientLight)
    this.#look = lookOf(view)
    view.root.add(this.#ambient)
  }

  draw(): void {
    const suns = this.#suns
    const isSceneLit = visitOwnObjects(this.view.scene, this.view.root) || this.#look.isLitBySkyAlone
    const wantsDefaults = this.#sumAmbientLights() === 0 && !isSceneLit
    suns.reservesOne = !isSceneLit
    suns.draw()
    this.#look.hasDefaultLights = wantsDefaults && suns.presentCount === 0
    if (!wantsDefaults) return
    this.#ambient.color.setScalar(AmbientLight.schema.intensity)
    if (suns.presentCount === 0) suns.showDefault()
  }

  dispose(): void {
    this.#suns.dispose()
    this.#ambient.removeFromParent()
  }

  /**
   * Adds the ambient lights up in one three.js light, and gives their number. One that is switched off is counted, so
   * that it keeps the default lights away.
   */
  #sumAmbientLights(): number {
    const { world, poses, colors } = this.view
    const { entities, indices } = this.#ambientLights
    let count = 0
    this.#ambient.color.setScalar(0)
    for (let i = 0; i < entities.length; i++) {
      if (poses.isAbsent(indices[i])) continue
      const { color, intensity, visible } = world.get(entities[i], AmbientLight)
      if (isLightOn(visible, intensity))
        this.#ambient.color.add(this.#color.copy(colors.parse(color)).multiplyScalar(intensity))
      count++
    }
    return count
  }
}

/** The drawer of ambient and directional lights. Hosts start it in every view, so that there are default lights. */
export const createDaylight = (view: View): Drawer => new Daylight(view)

/**
 * Goes through the game's own three.js objects, which are those outside `except`. It gives their PBR materials the look
 * that Playset's have, and says whether a light shows among them.
 */
function visitOwnObjects(object: THREE.Object3D, except: THREE.Object3D): boolean {
  if (object === except || !object.visible) return false
  const { children, material } = object as Partial<THREE.Mesh> & THREE.Object3D
  if (Array.isArray(material)) material.forEach(addPbrLook)
  else if (material) addPbrLook(material)
  let hasLight = 'isLight' in object
  for (let i = 0; i < children.length; i++) hasLight = visitOwnObjects(children[i], except) || hasLight
  return hasLight
}
