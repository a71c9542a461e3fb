import { CharacterBody, ThirdPersonCamera, type Entity } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { View } from '../../engine.js'
import { OrbitCameraController } from './orbit-controller.js'
import { PointerLock } from './pointer-lock.js'
import { ThirdPersonRig } from './third-person-rig.js'

function capturesMouse({ world, cameraEntity, settings }: View): boolean {
  return settings.viewport !== undefined && (world.tryGet(cameraEntity, ThirdPersonCamera)?.pointerLock ?? false)
}

/** Moves each camera that draws and has a `ThirdPersonCamera`, captures the mouse, and hides a target that is too near. */
export class ThirdPersonCameraController extends OrbitCameraController {
  readonly #lock: PointerLock
  /** What is hidden from each view. */
  readonly #hidden = new WeakMap<View, Entity | undefined>()

  constructor(view: View) {
    super(view, ThirdPersonCamera, ThirdPersonRig)
    this.#lock = new PointerLock(view.renderer.domElement)
  }

  override control(frame: Frame): void {
    const { views } = this.view
    this.#lock.setEnabled(views.some(capturesMouse))
    super.control(frame)
    for (let i = 0; i < views.length; i++) {
      const rig = this.rigs.of(views[i].cameraEntity)
      this.#hide(views[i], rig instanceof ThirdPersonRig && rig.isTooNear ? this.#characterOf(rig.target) : undefined)
    }
  }

  override dispose(): void {
    super.dispose()
    this.#lock.setEnabled(false)
    for (const view of this.view.views) this.#hide(view, undefined)
  }

  #hide(view: View, entity: Entity | undefined): void {
    const { world, poses } = view
    const before = this.#hidden.get(view)
    if (before !== undefined && before !== entity && world.isAlive(before)) {
      poses.setTooNear(world.entities.indexOf(before), false)
    }
    if (entity !== undefined) poses.setTooNear(world.entities.indexOf(entity), true)
    this.#hidden.set(view, entity)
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
