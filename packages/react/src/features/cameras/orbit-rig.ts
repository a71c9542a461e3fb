import { MathUtils, Vector3, type Sphere } from 'three'
import { Camera, Camera2D, OrbitCamera, type Entity, type Input, type OrbitCameraControls, type Values } from '#core'
import { Arm } from './arm.js'
import { Controls, isDragging } from './controls.js'
import type { Pinch } from './pinch.js'
import { shortWayRound } from './rig.js'
import { AT_REST, shareKept, START_DISTANCE, SteeredRig } from './steered-rig.js'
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

/** How much farther a framing camera stands than where its subject just fits. */
const MARGIN = 1.01

/** Moves one `OrbitCamera`. */
export class OrbitRig extends SteeredRig<Settings> {
  protected readonly name = 'OrbitCamera'
  /** From the target, or from the origin, to the focus. */
  readonly #shift = new Vector3()
  readonly #goalShift = new Vector3()
  /** The distance that it last chose by itself. It frames the view's subject until anyone chooses another. */
  #ownDistance: number | undefined
  /** The same for `center`. */
  readonly #ownCenter = new Vector3()
  #framed: Sphere | undefined
  /** How far that reaches from the focus. */
  #radius = 0
  #viewpoint: Vector3 | undefined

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
    const mustCut = this.#frameSubject(settings)
    const goal = this.#goalShift.copy(settings.lookOffset)
    if (this.target === 0) goal.add(settings.center)
    const shift = this.#shift.lerp(goal, 1 - shareKept(seconds, settings.damping))
    if (mustCut || !this.isPlaced || this.target !== previous || shift.distanceToSquared(goal) < AT_REST * AT_REST)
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
    this.#ownDistance = undefined
  }

  protected steer(settings: Settings, input: Input, pointer: PointerMotion, pinch: Pinch, seconds: number): number {
    const { controls } = settings
    const perPixel = isDragging(input, CONTROLS.boundTo('drag', controls)) && !pinch.isActive ? settings.sensitivity : 0
    const right = CONTROLS.axis(input, controls, 'left', 'right')
    const up = CONTROLS.axis(input, controls, 'down', 'up')
    this.isBusy ||= right !== 0 || up !== 0
    this.goal.yaw += right * settings.turnSpeed * seconds - pointer.dx * perPixel
    this.goal.pitch += up * settings.turnSpeed * seconds + pointer.dy * perPixel
    this.#turnToViewpoint()
    return CONTROLS.axis(input, controls, 'zoomIn', 'zoomOut')
  }

  /** Fits the view's subject into the picture of a camera that was given no place. True the first time, which is a cut. */
  #frameSubject(settings: Settings): boolean {
    const { world, subject, size } = this.view
    if (!this.isPlaced && settings.distance === 0 && !this.measureArm(new Arm())) this.#ownDistance = START_DISTANCE
    const isFree = this.#ownDistance !== undefined && (settings.distance || START_DISTANCE) === this.#ownDistance
    if (!subject || !isFree || this.view.cameraEntity !== this.entity || world.has(this.entity, Camera2D)) return false

    const { sphere } = subject
    const focus = this.#goalShift.copy(settings.center)
    if (!settings.target && focus.equals(this.#ownCenter) && !focus.equals(sphere.center)) {
      settings.center = this.#ownCenter.copy(sphere.center)
      focus.copy(sphere.center)
    }
    const isFirst = !this.#framed
    if (sphere !== this.#framed) {
      if (this.target !== 0) focus.copy(this.targetPosition)
      this.#radius = sphere.radius + focus.add(settings.lookOffset).distanceTo(sphere.center)
      this.#framed = sphere
    }
    const camera = world.get(this.entity, Camera)
    const halfAngle = Math.atan(Math.tan(MathUtils.degToRad(camera.fov / 2)) * Math.min(1, size.width / size.height))
    const distance = (MARGIN * this.#radius) / Math.sin(halfAngle)
    if (!(distance > 0 && distance < Infinity) || distance === settings.distance) return false
    // The default limits suit things of about a person's size, and would hold the camera off a ring or inside a town.
    if (settings.minDistance === 0.5) settings.minDistance = Math.min(0.5, distance / 5)
    if (settings.maxDistance === 500) settings.maxDistance = Math.max(500, distance * 5)
    if (camera.near === 0.1) camera.near = Math.min(0.1, distance / 50)
    if (camera.far === 1000) camera.far = Math.max(1000, distance * 10)
    settings.distance = distance
    this.#ownDistance = distance
    if (isFirst) this.arm.length = MathUtils.clamp(distance, settings.minDistance, settings.maxDistance)
    return isFirst
  }

  #turnToViewpoint(): void {
    const viewpoint = this.view.subject?.viewpoint
    if (!viewpoint || viewpoint === this.#viewpoint) return
    this.#viewpoint = viewpoint
    const { yaw, pitch } = new Arm().setFromVector(viewpoint)
    this.goal.yaw += shortWayRound(yaw - this.goal.yaw)
    this.goal.pitch = pitch
  }
}
