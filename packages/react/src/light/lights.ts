import { AmbientLight, DirectionalLight, MATRIX_SIZE, type Query, type Vec3 } from '#core'
import * as THREE from 'three'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'

/** three's materials divide by π. With it undone, an intensity of 1 shows a surface's full colour. */
const THREE_INTENSITY = Math.PI

/** Shows the world's lights, or the default ones where neither the world nor the three.js scene has any. */
export class Lights implements Drawer {
  readonly #ambient = new THREE.AmbientLight(0xffffff, THREE_INTENSITY)
  readonly #suns: THREE.DirectionalLight[] = []
  readonly #ambientLights: Query
  readonly #directionalLights: Query
  readonly #color = new THREE.Color()
  readonly #axes = new THREE.Matrix3()

  constructor(private readonly view: View) {
    this.#ambientLights = view.world.query(AmbientLight)
    this.#directionalLights = view.world.query(DirectionalLight)
    view.root.add(this.#ambient)
  }

  draw(): void {
    const ambientCount = this.#sumAmbientLights()
    let sunCount = this.#aimDirectionalLights()
    const wantsDefaults = ambientCount === 0 && !hasLight(this.view.host.scene, this.view.root)
    if (wantsDefaults) this.#ambient.color.setScalar(AmbientLight.fields.intensity.initial as number)
    if (wantsDefaults && sunCount === 0) {
      this.#sun(sunCount++, '#ffffff', 1, DirectionalLight.fields.direction.initial as Vec3)
    }
    while (this.#suns.length > sunCount) this.#suns.pop()!.removeFromParent().dispose()
  }

  dispose(): void {
    for (const sun of this.#suns) sun.dispose()
  }

  #sumAmbientLights(): number {
    const { world, poses, colors } = this.view
    const { entities, indices } = this.#ambientLights
    let count = 0
    this.#ambient.color.setScalar(0)
    for (let i = 0; i < entities.length; i++) {
      if (poses.isHidden(indices[i])) continue
      const { color, intensity } = world.get(entities[i], AmbientLight)
      this.#ambient.color.add(this.#color.copy(colors.parse(color)).multiplyScalar(intensity))
      count++
    }
    return count
  }

  #aimDirectionalLights(): number {
    const { world, poses } = this.view
    const { entities, indices } = this.#directionalLights
    let count = 0
    for (let i = 0; i < entities.length; i++) {
      if (poses.isHidden(indices[i])) continue
      const { color, intensity, direction } = world.get(entities[i], DirectionalLight)
      const axes = this.#axes.fromArray(poses.matrices, indices[i] * MATRIX_SIZE)
      this.#sun(count++, color, intensity, direction).position.applyMatrix3(axes)
    }
    return count
  }

  #sun(position: number, color: string, intensity: number, direction: Vec3): THREE.DirectionalLight {
    if (position === this.#suns.length) this.view.root.add((this.#suns[position] = new THREE.DirectionalLight()))
    const sun = this.#suns[position]
    sun.color.copy(this.view.colors.parse(color))
    sun.intensity = intensity * THREE_INTENSITY
    // three's light shines from its position towards the origin.
    sun.position.copy(direction).negate()
    return sun
  }
}

function hasLight(object: THREE.Object3D, except: THREE.Object3D): boolean {
  if (object === except || !object.visible) return false
  const { children } = object
  for (let i = 0; i < children.length; i++) if (hasLight(children[i], except)) return true
  return 'isLight' in object
}
