import { MathUtils, Vector3, type PerspectiveCamera } from 'three'
import { resolve, type Term } from './camera-syntax.js'
import type { Content } from './content.js'

const DEGREE = Math.PI / 180
const AUTO_PHI = 75 * DEGREE
const AUTO_FOV = 30 * DEGREE
/** With no `cameraOrbit` the camera shows two sides of the content. */
const DEFAULT_THETA = 30 * DEGREE
/** How near the camera comes to straight above or below, unless it is told to. */
const POLE_GAP = 4 * DEGREE
/** The automatic distance and its limits, in multiples of the distance at which the content just fits. */
const AUTO_DISTANCE = 1.01
const NEAREST = 0.2
const FARTHEST = 5
/** A lag smaller than this, in radians or in shares of the distance, counts as none. */
const AT_REST = 1e-3

const { clamp } = MathUtils

/** The camera's options, as they were read. One that is not given is missing. */
export type OrbitTerms = Partial<
  Record<
    'cameraTarget' | `${'c' | 'minC' | 'maxC'}ameraOrbit` | `${'f' | 'minF' | 'maxF'}ieldOfView`,
    Term[] | undefined
  >
>

/** Angles are in radians, and `fov` is before a narrow box has widened it. */
type Pose = Record<(typeof LIMITED)[number], number>

const LIMITED = ['theta', 'phi', 'radius', 'fov'] as const

/** The place of an embed's automatic camera: where it is, where it is going, and how far it may go. */
export class Orbit {
  terms: OrbitTerms = {}
  /** Whether the content is best seen from straight ahead, as a tile map is. */
  #isFlat = false
  readonly pose: Pose = { theta: 0, phi: 0, radius: 1, fov: AUTO_FOV }
  readonly target = new Vector3()
  readonly #goal = { ...this.pose }
  readonly #goalTarget = new Vector3()
  /** Where the options put the camera. */
  #home = this.pose
  readonly #homeTarget = new Vector3()
  #min = this.pose
  #max = this.pose
  /** Of the content: its middle, its radius, and the radius of all that is drawn. */
  readonly #center = new Vector3()
  #radius = 1
  #reach = 1
  /** The distance at which the content just fits, and the least width to height at which it does. */
  #fit = 1
  #aspect = 1
  /** The options that it was first framed with. */
  #framedWith: OrbitTerms | undefined
  #wasZoomedOrPanned = false

  constructor() {
    this.reset()
    this.approach(0)
  }

  /** Fits the distance and the target to some content, unless the user has chosen them. */
  frame(content: Content, isNew: boolean, isFlat: boolean): void {
    if (isNew) {
      this.#framedWith = { ...this.terms }
      this.#wasZoomedOrPanned = false
    }
    const { cameraTarget, fieldOfView } = this.#framedWith!
    content.box.getCenter(this.#center)
    const target = this.#resolveTarget(cameraTarget, new Vector3())
    const halfAngle = resolveFov(fieldOfView, AUTO_FOV) / 2
    this.#radius = content.radiusFrom(target) || 1
    this.#reach = content.wholeBox.min.distanceTo(content.wholeBox.max)
    this.#fit = this.#radius / Math.sin(halfAngle)
    this.#aspect = content.widthFrom(target, this.#fit) / Math.tan(halfAngle)
    if (isFlat !== this.#isFlat) {
      this.#isFlat = isFlat
      this.apply(['theta', 'phi'])
    }
    this.apply(this.#wasZoomedOrPanned ? [] : ['radius', 'fov', 'target'])
  }

  /** Works out the limits from `terms`, and sends the named parts of the camera where the terms put them. */
  apply(parts: readonly (keyof Pose | 'target')[]): void {
    const { cameraOrbit, cameraTarget, fieldOfView, ...limits } = this.terms
    const [theta, phi, radius] = cameraOrbit ?? []
    const home = {
      theta: resolve(theta, cameraOrbit || this.#isFlat ? 0 : DEFAULT_THETA),
      phi: clamp(resolve(phi, this.#isFlat ? Math.PI / 2 : AUTO_PHI), 0, Math.PI),
      radius: Math.max(resolve(radius, this.#fit, AUTO_DISTANCE * this.#fit), this.#fit * AT_REST),
      fov: resolveFov(fieldOfView, AUTO_FOV),
    }
    const limit = (orbit: Term[] = [], fov: Term[] | undefined, auto: Omit<Pose, 'fov'>): Pose => ({
      theta: resolve(orbit[0], Math.PI, auto.theta),
      phi: clamp(resolve(orbit[1], Math.PI, auto.phi), 0, Math.PI),
      radius: Math.max(resolve(orbit[2], this.#fit, auto.radius), this.#fit * AT_REST),
      fov: resolveFov(fov, home.fov),
    })
    this.#min = limit(limits.minCameraOrbit, limits.minFieldOfView, {
      theta: -Infinity,
      phi: Math.min(home.phi, POLE_GAP),
      radius: Math.min(home.radius, NEAREST * this.#fit),
    })
    this.#max = limit(limits.maxCameraOrbit, limits.maxFieldOfView, {
      theta: Infinity,
      phi: Math.max(home.phi, Math.PI - POLE_GAP),
      radius: Math.max(home.radius, FARTHEST * this.#fit),
    })
    // A limit that is given overrules an automatic one that it crosses.
    for (const key of LIMITED) {
      const isMinGiven = key === 'fov' ? limits.minFieldOfView?.[0] : limits.minCameraOrbit?.[LIMITED.indexOf(key)]
      if (isMinGiven) this.#max[key] = Math.max(this.#max[key], this.#min[key])
      else this.#min[key] = Math.min(this.#max[key], this.#min[key])
    }
    this.#home = home
    this.#resolveTarget(cameraTarget, this.#homeTarget)
    for (const part of parts) {
      if (part === 'target') this.#goalTarget.copy(this.#homeTarget)
      else this.#goal[part] = home[part]
    }
    if (parts.includes('theta')) this.#takeShortWay()
    this.#limit()
  }

  reset(): void {
    this.#wasZoomedOrPanned = false
    this.apply([...LIMITED, 'target'])
  }

  turn(theta: number, phi: number): void {
    this.#goal.theta += theta
    this.#goal.phi += phi
    this.#limit()
  }

  /** Turns with no lag. Gives false at a limit. */
  spin(angle: number): boolean {
    const wanted = this.#goal.theta + angle
    const before = this.#goal.theta
    this.turn(angle, 0)
    this.pose.theta += this.#goal.theta - before
    return this.#goal.theta === wanted
  }

  /** Zooms out by a factor. The field of view changes only while the distance is at a limit. */
  zoom(factor: number): void {
    const goal = this.#goal
    const scale = (key: 'fov' | 'radius', least: number, most: number): void => {
      const before = goal[key]
      goal[key] = clamp(before * factor, least, most)
      factor *= before / goal[key]
    }
    const usualFov = clamp(this.#home.fov, this.#min.fov, this.#max.fov)
    scale('fov', Math.min(goal.fov, usualFov), Math.max(goal.fov, usualFov))
    scale('radius', this.#min.radius, this.#max.radius)
    scale('fov', this.#min.fov, this.#max.fov)
    this.#wasZoomedOrPanned = true
  }

  /** Moves the target right and up, in heights of the picture. It stays within the content's radius of its place. */
  pan(right: number, up: number, camera: PerspectiveCamera): void {
    const height = 2 * this.pose.radius * Math.tan((camera.fov * DEGREE) / 2)
    const step = new Vector3(right * height, up * height, 0).applyQuaternion(camera.quaternion)
    const reach = this.#radius + this.#homeTarget.distanceTo(this.#center)
    this.#goalTarget.add(step).sub(this.#homeTarget).clampLength(0, reach).add(this.#homeTarget)
    this.#wasZoomedOrPanned = true
  }

  /** Sends the camera to one side of its target. It looks at `point` instead if that is or would be out of the picture. */
  lookFrom(direction: Vector3, point: Vector3, isInPicture: boolean): void {
    const aside = point.clone().sub(this.#goalTarget).projectOnPlane(direction).length()
    this.#goal.theta = Math.atan2(direction.x, direction.z)
    this.#goal.phi = Math.acos(clamp(direction.y, -1, 1))
    if (!isInPicture || aside > this.#goal.radius * Math.tan(this.#goal.fov / 2)) this.#goalTarget.copy(point)
    // Limits may be given as any turn, such as from 90deg to 270deg.
    const middle = (this.#min.theta + this.#max.theta) / 2
    if (Number.isFinite(middle)) this.#goal.theta = nearestTurn(this.#goal.theta, middle)
    this.#takeShortWay()
    this.#limit()
  }

  /** Moves towards the goal, leaving the share `kept` of the way. Gives false if it was already there. */
  approach(kept: number): boolean {
    const { pose, target } = this
    const goal = this.#goal
    let gap = target.distanceTo(this.#goalTarget) / goal.radius
    for (const key of LIMITED) gap += Math.abs(pose[key] - goal[key]) / (key === 'radius' ? goal.radius : 1)
    if (gap < AT_REST) kept = 0
    for (const key of LIMITED) pose[key] = goal[key] + (pose[key] - goal[key]) * kept
    target.sub(this.#goalTarget).multiplyScalar(kept).add(this.#goalTarget)
    return gap > 0
  }

  /** In degrees, for a picture of some width to height. */
  fieldOfView(aspect: number): number {
    return (2 * Math.atan(Math.tan(this.pose.fov / 2) * Math.max(1, this.#aspect / aspect || 1))) / DEGREE
  }

  place(camera: PerspectiveCamera): void {
    const { theta, phi, radius } = this.pose
    camera.rotation.set(phi - Math.PI / 2, theta, 0, 'YXZ')
    camera.position.set(0, 0, radius).applyQuaternion(camera.quaternion).add(this.target)
    camera.updateMatrixWorld()
  }

  project(camera: PerspectiveCamera): void {
    camera.fov = this.fieldOfView(camera.aspect)
    camera.near = Math.min(this.pose.radius, this.#fit) / 50
    camera.far = this.pose.radius + Math.max(this.#fit * 50, this.#reach)
    camera.updateProjectionMatrix()
  }

  #resolveTarget([x, y, z]: Term[] = [], out: Vector3): Vector3 {
    const center = this.#center
    return out.set(resolve(x, center.x), resolve(y, center.y), resolve(z, center.z))
  }

  /** Forgets whole turns, so that the camera does not unwind them on its way. */
  #takeShortWay(): void {
    const isFree = this.#min.theta === -Infinity && this.#max.theta === Infinity
    if (isFree) this.pose.theta = nearestTurn(this.pose.theta, this.#goal.theta)
  }

  #limit(): void {
    for (const key of LIMITED) this.#goal[key] = clamp(this.#goal[key], this.#min[key], this.#max[key])
  }
}

function resolveFov(terms: Term[] | undefined, auto: number): number {
  return clamp(resolve(terms?.[0], AUTO_FOV, auto), DEGREE / 10, 179 * DEGREE)
}

/** The angle, plus or minus whole turns, that is nearest to another. */
function nearestTurn(angle: number, other: number): number {
  return angle + Math.round((other - angle) / (2 * Math.PI)) * 2 * Math.PI
}
