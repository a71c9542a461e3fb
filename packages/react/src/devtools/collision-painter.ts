import { Vector3 } from 'three'
import {
  markContacts,
  outlineCells,
  outlineColliders,
  outlineModels,
  runningPhysics,
} from '#core/features/collision/outlines.js'
import { outlineNavMesh, type Vec3 } from '#core'
import { outlineJoints } from '#core/features/collision/joints/outline-joints.js'
import type { ViewInternals } from '../render/view/view-internals.js'
import type { LoggedRaycast, RaycastLog } from './raycast-log.js'
import type { CollisionDrawing } from './collision-overlay.js'
import { Lines } from './lines.js'
import { chainCallback } from '../render/view/chain-callback.js'

export const BODY_COLORS = {
  static: '#4d9fff',
  kinematic: '#c77dff',
  character: '#ffe14d',
  rigid: '#ff9433',
  area: '#3df58c',
} as const

/** The sizes of a contact's marker are in CSS pixels, since a world unit may be a metre or a pixel. */
const MARK_RADIUS = 3
const NORMAL_LENGTH = 14

/** How far an endless ray is drawn if the camera has no far plane. */
const FAR = 10_000

/** Draws collision over a view, just before each render. */
export class CollisionPainter {
  readonly #lines: Lines[] = []
  readonly #staticCells = this.#addLines(BODY_COLORS.static, 0.35)
  readonly #movingCells = this.#addLines('#ffffff', 0.3)
  readonly #navPolygons = this.#addLines('#ff7ad9', 0.35)
  readonly #navBorders = this.#addLines('#ff7ad9')
  readonly #models = this.#addLines('#a0a8b8')
  readonly #bodies = {
    static: this.#addLines(BODY_COLORS.static),
    area: this.#addLines(BODY_COLORS.area),
    kinematic: this.#addLines(BODY_COLORS.kinematic),
    rigid: this.#addLines(BODY_COLORS.rigid),
    character: this.#addLines(BODY_COLORS.character),
  }
  readonly #joints = this.#addLines('#ff7ad9')
  readonly #contacts = this.#addLines('#ff3355')
  readonly #rays = this.#addLines('#33ffff')
  readonly #hits = this.#addLines('#ffffff')
  readonly #eye = new Vector3()
  readonly #stop: () => void

  constructor(
    private readonly view: ViewInternals,
    private readonly drawings: ReadonlySet<CollisionDrawing>,
    private readonly casts: RaycastLog | undefined,
  ) {
    view.root.add(...this.#lines.map(({ group }) => group))
    this.#stop = chainCallback(view.scene, 'onBeforeRender', () => this.#paint())
  }

  dispose(): void {
    this.#stop()
    for (const lines of this.#lines) lines.dispose()
  }

  /** Adds lines of one colour, which are drawn over those added earlier. Returns the function that draws one. */
  #addLines(color: string, opacity?: number): Lines['draw'] {
    const lines = new Lines(color, this.#lines.length, opacity)
    this.#lines.push(lines)
    return lines.draw
  }

  #paint(): void {
    const { drawings } = this
    const { world, poses, host } = this.view
    const physics = world.disposed ? undefined : runningPhysics(world)
    this.#eye.setFromMatrixPosition(host.camera.matrixWorld)
    for (const lines of this.#lines) lines.begin(this.#eye)
    if (physics) {
      if (drawings.has('cells')) outlineCells(physics, this.#staticCells, this.#movingCells)
      if (drawings.has('navigation')) outlineNavMesh(world, this.#paintNavEdge)
      if (drawings.has('colliders')) {
        outlineModels(physics, this.#models)
        outlineColliders(physics, poses, this.#bodies)
        outlineJoints(physics, poses, ({ x, y, z }) => NORMAL_LENGTH * this.#pixelAt(x, y, z), this.#joints)
      }
      if (drawings.has('contacts')) markContacts(physics, poses, this.#mark.bind(this, this.#contacts))
      for (const cast of this.casts?.nextFrame() ?? []) this.#paintCast(cast)
    }
    for (const lines of this.#lines) lines.end()
  }

  readonly #paintNavEdge = (from: Vec3, to: Vec3, isBorder: boolean): void => {
    const draw = isBorder ? this.#navBorders : this.#navPolygons
    draw(from.x, from.y, from.z, to.x, to.y, to.z)
  }

  #paintCast({ origin, direction, distance, hit }: LoggedRaycast): void {
    const { far = FAR } = this.view.camera as { far?: number }
    const length = Math.min(distance, this.#eye.distanceTo(origin) + far)
    const { x, y, z } = origin
    this.#rays(x, y, z, x + direction.x * length, y + direction.y * length, z + direction.z * length)
    if (hit) this.#mark(this.#hits, hit.point.x, hit.point.y, hit.point.z, hit.normal.x, hit.normal.y, hit.normal.z)
  }

  /** The size of a CSS pixel at a point, in world units. */
  #pixelAt(x: number, y: number, z: number): number {
    const { camera, size } = this.view
    const pose = camera.matrixWorld.elements
    const projection = camera.projectionMatrix.elements
    const ahead = (x - pose[12]) * pose[8] + (y - pose[13]) * pose[9] + (z - pose[14]) * pose[10]
    return (2 * (projection[11] * ahead + projection[15])) / (projection[5] * size.height)
  }

  /** Draws a diamond that faces the camera, with its normal. Both have the same size on screen at any distance. */
  #mark(draw: Lines['draw'], x: number, y: number, z: number, normalX: number, normalY: number, normalZ: number): void {
    const pose = this.view.camera.matrixWorld.elements
    const pixel = this.#pixelAt(x, y, z)
    const length = NORMAL_LENGTH * pixel
    draw(x, y, z, x + normalX * length, y + normalY * length, z + normalZ * length)
    for (let side = 0; side < 4; side++) {
      const right = (side & 1 ? MARK_RADIUS : -MARK_RADIUS) * pixel
      const up = (side & 2 ? MARK_RADIUS : -MARK_RADIUS) * pixel
      draw(
        x + pose[0] * right,
        y + pose[1] * right,
        z + pose[2] * right,
        x + pose[4] * up,
        y + pose[5] * up,
        z + pose[6] * up,
      )
    }
  }
}
