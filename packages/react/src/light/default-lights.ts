import { Assets, type AssetType, type Lease } from '#core'
import { AmbientLight, DirectionalLight, Group, type Object3D } from 'three'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'

const shadowCode: AssetType<(view: View) => void> = {
  name: 'code',
  load: async () => (await import('./daylight.js')).drawDaylightNow,
}

/** All the lighting that a game with no light and no shadows pays for. `Daylight` takes its place in any other. */
export class DefaultLights implements Drawer {
  readonly #lights = new Group()
  #shadowCode: Lease<(view: View) => void> | undefined

  constructor(private readonly view: View) {
    const sun = new DirectionalLight(0xffffff, Math.PI)
    sun.position.set(0.4, 1, 0.3)
    view.root.add(this.#lights.add(sun, new AmbientLight(0xffffff, 0.15 * Math.PI)))
  }

  draw(): void {
    const { view } = this
    this.#lights.visible = !hasLight(view.host.scene, view.root)
    if (view.host.renderer.shadowMap?.enabled) {
      this.#shadowCode ??= view.world.service(Assets).acquire(shadowCode, 'shadows')
      this.#shadowCode.value?.(view)
    }
  }

  dispose(): void {
    this.#lights.removeFromParent()
    this.#shadowCode?.release()
  }
}

/** Whether a three.js light shows in `object`, outside `except`. */
export function hasLight(object: Object3D, except: Object3D): boolean {
  if (object === except || !object.visible) return false
  const { children } = object
  for (let i = 0; i < children.length; i++) if (hasLight(children[i], except)) return true
  return 'isLight' in object
}
