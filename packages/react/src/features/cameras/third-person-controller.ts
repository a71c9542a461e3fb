import { CharacterBody, ThirdPersonCamera, type Entity } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { View } from '../../engine.js'
import { cameraDrawerOf } from './camera-drawer.js'
import { OrbitCameraController } from './orbit-controller.js'
import { PointerLock } from './pointer-lock.js'
import { ThirdPersonRig } from './third-person-rig.js'

/** Moves the camera that draws, if it has a `ThirdPersonCamera`, captures the mouse, and hides a target that is too near. */
export class ThirdPersonCameraController extends OrbitCameraController {
  readonly #lock: PointerLock
  #hidden: Entity | undefined

  constructor(view: View) {
    super(view, ThirdPersonCamera, ThirdPersonRig)
    this.#lock = new PointerLock(view.renderer.domElement)
  }

  override control(frame: Frame): void {
    const settings = frame.world.tryGet(cameraDrawerOf(this.view).entity, ThirdPersonCamera)
    this.#lock.setEnabled(settings?.pointerLock ?? false)
    super.control(frame)
    const { rig } = this
    this.#hide(rig instanceof ThirdPersonRig && rig.isTooNear ? this.#characterOf(rig.target) : undefined)
  }

  override dispose(): void {
    super.dispose()
    this.#lock.setEnabled(false)
    this.#hide(undefined)
  }

  #hide(entity: Entity | undefined): void {
    const { world, poses } = this.view
    const before = this.#hidden
    if (before !== undefined && before !== entity && world.isAlive(before)) {
      poses.setTooNear(world.entities.indexOf(before), false)
    }
    if (entity !== undefined) poses.setTooNear(world.entities.indexOf(entity), true)
    this.#hidden = entity
  }

  /** The character that a living target is part of, or else the target. */
  #characterOf(target: Entity): Entity | undefined {
    const { world } = this.view
    if (!world.isAlive(target)) return undefined
    for (let at: Entity | undefined = target; at !== undefined; at = world.parent(at)) {
      if (world.has(at, CharacterBody)) return at
    }
    return target
  }
}
