import { Vector3 } from 'three'
import { OrbitCamera, type Entity, type Input, type OrbitCameraControls, type Values } from '#core'
import { Controls, isDragging } from './controls.js'
import type { Pinch } from './pinch.js'
import { AT_REST, shareKept, SteeredRig } from './steered-rig.js'
import { isFinitePoint } from './world-pose.js'
import type { PointerMotion } from './pointer-owner.js'

type Settings = Values<typeof OrbitCamera.schema>

const CONTROLS = /* @__PURE__ */ new Controls<keyof OrbitCameraControls>({
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  zoomIn: ['Equal', 'NumpadAdd'],
  zoomOut: ['Minus', 'NumpadSubtract'],
  drag: ['MouseLeft'],
})

/** Moves one `OrbitCamera`. */
export class OrbitRig extends SteeredRig<Settings> {
  protected readonly name = 'OrbitCamera'
  /** From the target, or from the origin, to the focus. */
  readonly #shift = new Vector3()
  readonly #goalShift = new Vector3()

  protected readSettings(): Settings {
    return this.view.world.get(this.entity, OrbitCamera)
  }

  protected problemWith(settings: Settings): string | undefined {
    const arePoints = isFinitePoint(settings.center) && isFinitePoint(settings.lookOffset)
    if (arePoints && Number.isFinite(settings.sensitivity + settings.turnSpeed)) return undefined
    return 'has NaN or Infinity in its center, lookOffset, sensitivity or turnSpeed. Give finite numbers.'
  }

  /** The focus follows a target without lag, and stays at its last position once it is destroyed. */
  protected moveFocus(settings: Settings, target: Entity | undefined, seconds: number): boolean {
    const previous = this.target
    if (target) {
      this.track(target)
    } else if (previous !== 0 && !settings.target) {
      this.target = 0
      this.targetPosition.set(0, 0, 0)
      this.requestEase()
    }
    const goal = this.#goalShift.copy(settings.lookOffset)
    if (this.target === 0) goal.add(settings.center)
    const shift = this.#shift.lerp(goal, 1 - shareKept(seconds, settings.damping))
    if (!this.isPlaced || this.target !== previous || shift.distanceToSquared(goal) < AT_REST * AT_REST)
      shift.copy(goal)
    this.focus.addVectors(this.targetPosition, shift)
    this.isBusy ||= !shift.equals(goal)
    return true
  }

  protected startYaw(): number {
    return 0
  }

  /** A position that the game gives the camera overrules `distance`. */
  protected override noteMoved(settings: Settings): void {
    settings.distance = 0
  }

  protected steer(settings: Settings, input: Input, pointer: PointerMotion, pinch: Pinch, seconds: number): number {
    const { controls } = settings
    const perPixel = isDragging(input, CONTROLS.boundTo('drag', controls)) && !pinch.isActive ? settings.sensitivity : 0
    const right = CONTROLS.axis(input, controls, 'left', 'right')
    const up = CONTROLS.axis(input, controls, 'down', 'up')
    this.isBusy ||= right !== 0 || up !== 0
    this.goal.yaw += right * settings.turnSpeed * seconds - pointer.dx * perPixel
    this.goal.pitch += up * settings.turnSpeed * seconds + pointer.dy * perPixel
    return CONTROLS.axis(input, controls, 'zoomIn', 'zoomOut')
  }
}
