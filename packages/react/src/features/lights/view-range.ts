import { Box3, Vector3, type Camera, type OrthographicCamera, type PerspectiveCamera, type Sphere } from 'three'
import { transformBox, type SceneExtent } from './scene-extent.js'

/** Shadows reach this many times as far as the camera is from the ground, or from the nearest thing. */
const REACH = 25
/** They also reach at least this many times the camera's `near`, which gives the scale when it is close to the ground. */
const LEAST_REACH = 600

const corners = (): Vector3[] => Array.from({ length: 4 }, () => new Vector3())

/** The depths of a camera's view between which shadows are worth drawing. */
export class ViewRange {
  begin = 0
  /** Where the sharp map gives way to the wide one. */
  split = 0
  end = 0
  /** Whether there are shadows beyond `end`, so that they have to fade out. */
  isCutShort = false
  /** The four edges of the view in world space: where each is at depth 0, and how it moves with a unit of depth. */
  readonly #origins = corners()
  readonly #steps = corners()
  readonly #box = new Box3()
  readonly #point = new Vector3()

  fit(camera: Camera, { all, groundLevel }: SceneExtent): void {
    const { near, far } = camera as PerspectiveCamera | OrthographicCamera
    const isPerspective = 'isPerspectiveCamera' in camera
    this.#findEdges(camera, isPerspective)
    const seen = transformBox(all, camera.matrixWorldInverse, this.#box)
    this.begin = Math.max(near, -seen.max.z)
    this.end = Math.min(far, -seen.min.z)
    this.#clipToHeights(all.min.y, all.max.y)
    this.end = Math.max(this.end, this.begin + 1e-3)
    this.split = (this.begin + this.end) / 2
    this.isCutShort = false
    if (!isPerspective) return

    const scale = Math.max(this.begin, Math.abs(this.#origins[0].y - groundLevel), (near * LEAST_REACH) / REACH)
    this.isCutShort = this.end > scale * REACH
    if (this.isCutShort) this.end = scale * REACH
    this.split = Math.sqrt(Math.max(this.begin, Math.min(scale, this.end / 4)) * this.end)
  }

  /** A sphere round the view between two depths. Its size does not change as the camera turns. */
  enclose(from: number, to: number, out: Sphere): void {
    const { center } = out
    const fromRadius = this.#corner(0, from).distanceToSquared(this.#middle(from, center))
    const toRadius = this.#corner(0, to).distanceToSquared(this.#middle(to, center))
    this.#middle(Math.min(to, (from + to) / 2 + (toRadius - fromRadius) / (2 * (to - from))), center)
    out.radius = 0
    for (let i = 0; i < 8; i++)
      out.radius = Math.max(out.radius, this.#corner(i % 4, i < 4 ? from : to).distanceTo(center))
  }

  /** Fills `#origins` and `#steps`. */
  #findEdges({ projectionMatrixInverse, matrixWorld }: Camera, isPerspective: boolean): void {
    for (let i = 0; i < 4; i++) {
      const origin = this.#origins[i]
      const step = this.#steps[i]
      step.set(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0.5).applyMatrix4(projectionMatrixInverse)
      if (isPerspective) {
        origin.setScalar(0)
        step.divideScalar(-step.z)
      } else {
        origin.copy(step).setZ(0)
        step.setZ(-1)
      }
      step.applyMatrix4(matrixWorld).sub(origin.applyMatrix4(matrixWorld))
    }
  }

  /** A camera that looks down sees nothing before the top of the scene, or past its bottom. */
  #clipToHeights(bottom: number, top: number): void {
    let first = Infinity
    let last = -Infinity
    for (let i = 0; i < 4; i++) {
      const fall = -this.#steps[i].y
      if (fall <= 0) return
      first = Math.min(first, (this.#origins[i].y - top) / fall)
      last = Math.max(last, (this.#origins[i].y - bottom) / fall)
    }
    this.begin = Math.max(this.begin, first)
    this.end = Math.min(this.end, last)
  }

  #corner(edge: number, depth: number): Vector3 {
    return this.#point.copy(this.#origins[edge]).addScaledVector(this.#steps[edge], depth)
  }

  #middle(depth: number, out: Vector3): Vector3 {
    out.addVectors(this.#steps[0], this.#steps[3]).multiplyScalar(depth)
    return out.add(this.#origins[0]).add(this.#origins[3]).multiplyScalar(0.5)
  }
}
