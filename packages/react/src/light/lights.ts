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
      const sun = this.#sun(sunCount++, '#ffffff', 1)
      sun.position.copy(DirectionalLight.fields.direction.initial as Vec3).negate()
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
    const m = poses.matrices
    let count = 0
    for (let i = 0; i < entities.length; i++) {
      if (poses.isHidden(indices[i])) continue
      const { color, intensity, direction } = world.get(entities[i], DirectionalLight)
      const { x, y, z } = direction
      const at = indices[i] * MATRIX_SIZE
      // three's light shines from its position towards the origin.
      this.#sun(count++, color, intensity).position.set(
        -(m[at] * x + m[at + 3] * y + m[at + 6] * z),
        -(m[at + 1] * x + m[at + 4] * y + m[at + 7] * z),
        -(m[at + 2] * x + m[at + 5] * y + m[at + 8] * z),
      )
    }
    return count
  }

  #sun(position: number, color: string, intensity: number): THREE.DirectionalLight {
    if (position === this.#suns.length) this.view.root.add((this.#suns[position] = new THREE.DirectionalLight()))
    const sun = this.#suns[position]
    sun.color.copy(this.view.colors.parse(color))
    sun.intensity = intensity * THREE_INTENSITY
    return sun
  }
}

function hasLight(object: THREE.Object3D, except: THREE.Object3D): boolean {
  if (object === except || !object.visible) return false
  const { children } = object
  for (let i = 0; i < children.length; i++) if (hasLight(children[i], except)) return true
  return 'isLight' in object
}
