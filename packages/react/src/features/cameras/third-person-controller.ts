import { ThirdPersonCamera } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { View } from '../../engine.js'
import { cameraDrawerOf } from './camera-drawer.js'
import { OrbitCameraController } from './orbit-controller.js'
import { PointerLock } from './pointer-lock.js'
import { ThirdPersonRig } from './third-person-rig.js'

/** Moves the camera that draws, if it has a `ThirdPersonCamera`, and captures the mouse for it. */
export class ThirdPersonCameraController extends OrbitCameraController {
  readonly #lock: PointerLock

  constructor(view: View) {
    super(view, ThirdPersonCamera, ThirdPersonRig)
    this.#lock = new PointerLock(view.renderer.domElement)
  }

  override control(frame: Frame): void {
    const settings = frame.world.tryGet(cameraDrawerOf(this.view).entity, ThirdPersonCamera)
    this.#lock.setEnabled(settings?.pointerLock ?? false)
    super.control(frame)
  }

  override dispose(): void {
    super.dispose()
    this.#lock.setEnabled(false)
  }
}
