import { AmbientLight, DirectionalLight, Group, type Object3D } from 'three'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'

/** All the lighting that a game with no light and no shadows pays for. `Daylight` takes its place in any other. */
export class DefaultLights implements Drawer {
  readonly #lights = new Group()
  #wantsShadows = false
  #drawDaylight: ((view: View) => void) | undefined

  constructor(private readonly view: View) {
    const sun = new DirectionalLight(0xffffff, Math.PI)
    sun.position.set(0.4, 1, 0.3)
    view.root.add(this.#lights.add(sun, new AmbientLight(0xffffff, 0.15 * Math.PI)))
  }

  draw(): void {
    const { view } = this
    this.#lights.visible = !hasLight(view.host.scene, view.root)
    this.#drawDaylight?.(view)
    if (this.#wantsShadows || !view.host.renderer.shadowMap?.enabled) return
    this.#wantsShadows = true
    view.whenFetched('shadows', (draw) => (this.#drawDaylight = draw))
  }

  dispose(): void {
    this.#lights.removeFromParent()
  }
}

/** Whether a three.js light shows in `object`, outside `except`. */
export function hasLight(object: Object3D, except: Object3D): boolean {
  if (object === except || !object.visible) return false
  const { children } = object
  for (let i = 0; i < children.length; i++) if (hasLight(children[i], except)) return true
  return 'isLight' in object
}
