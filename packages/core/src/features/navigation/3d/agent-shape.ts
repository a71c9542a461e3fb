import { MATRIX_SIZE, Transform, type World } from '../../../engine.js'
import { CharacterBody, type ColliderInfo, type ColliderSet, type Mask } from '../../collision/index.js'
import { roundUp } from '../agent-reader.js'
import type { AgentColumns } from '../nav-agent.js'
import type { Profile } from './grid.js'
import { localBoundsOf } from './obstacle.js'
import { lengthOf } from './polygon.js'

const DEFAULT_RADIUS = 0.5
const RADII_PER_HEIGHT = 3.6
const DEFAULT_SLOPE = Math.PI / 4

/** Measures one agent after another, as an upright cylinder round its origin that holds its colliders. */
export class AgentShape {
  /** Its sizes are rounded up, so that agents of nearly the same size share a mesh. */
  readonly profile: Profile = {
    radius: 0.5,
    height: 0.5,
    stepHeight: 0.5,
    maxSlope: 0.5,
    mask: null,
    ground: undefined,
  }
  radius = 0.5
  /** From its origin up to its lowest point. */
  bottom = 0.5
  #top = 0.5
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** A collider's middle, then half its size along each of its three axes. */
  readonly #box = new Float64Array(12)
  /** By collider of a hull: the bounds of its model. */
  readonly #hulls = new WeakMap<ColliderInfo, Float64Array>()

  constructor(
    private readonly world: World,
    private readonly colliders: ColliderSet,
    private readonly columns: AgentColumns,
  ) {}

  read(index: number, hasBody: boolean): void {
    const { columns, profile } = this
    const own = this.colliders.bodyAt(index)?.colliders
    this.radius = 0
    this.bottom = Infinity
    this.#top = -Infinity
    for (let i = 0; own && i < own.length; i++) this.#include(own[i], index, hasBody)
    const height = Math.max(0, this.#top - this.bottom)
    if (height === 0) this.bottom = 0
    this.set(
      columns.radius[index] || this.radius,
      columns.height[index] || height,
      columns.stepHeight[index],
      columns.blockedBy[index],
    )
    if (!hasBody) return
    const body = this.world.store(CharacterBody).columns
    profile.stepHeight = columns.stepHeight[index] || Math.max(0, body.stepHeight[index] || 0)
    profile.maxSlope = body.maxSlope[index] || 0
    profile.mask ??= asList(body.blockedBy[index] ?? own?.[0].values.mask ?? null)
  }

  /** Takes the sizes of an agent with no body, where 0 is the default. */
  set(radius: number, height: number, stepHeight: number, mask: Mask): void {
    const { profile } = this
    this.radius = radius || DEFAULT_RADIUS
    // Rounding errors of a turned collider must not tip a size over to the next mesh.
    profile.radius = roundUp(Math.min(1e15, this.radius) * (1 - 1e-9))
    profile.height = roundUp(Math.min(1e15, height || profile.radius * RADII_PER_HEIGHT) * (1 - 1e-9))
    profile.stepHeight = stepHeight || profile.radius
    profile.maxSlope = DEFAULT_SLOPE
    profile.mask = asList(mask)
    profile.ground = undefined
  }

  #include(collider: ColliderInfo, agent: number, hasBody: boolean): void {
    const { hierarchy, poses } = this.world
    const { shape } = collider.values
    const box = this.#box
    if (!this.#readBox(collider)) return
    for (let index = collider.index; index !== agent; index = hierarchy.parent(index))
      this.#apply(poses.localMatrix(index, this.#matrix))
    const { x, y, z } = this.world.store(Transform).columns.scale
    for (let index = agent; index >= 0; index = hierarchy.parent(index)) {
      for (let at = 0; at < 12; at += 3) {
        box[at] *= x[index]
        box[at + 1] *= y[index]
        box[at + 2] *= z[index]
      }
    }
    const halfX = Math.abs(box[3]) + Math.abs(box[6]) + Math.abs(box[9])
    const halfY = Math.abs(box[4]) + Math.abs(box[7]) + Math.abs(box[10])
    const halfZ = Math.abs(box[5]) + Math.abs(box[8]) + Math.abs(box[11])
    const isRound = shape === 'sphere' || shape === 'capsule'
    const across = Math.max(lengthOf(box[3], box[5]), lengthOf(box[6], box[8]), lengthOf(box[9], box[11]))
    // The corners of a body have to get past walls too, whichever way it faces.
    const reach = isRound ? across : hasBody ? lengthOf(halfX, halfZ) : Math.max(halfX, halfZ)
    this.radius = Math.max(this.radius, lengthOf(box[0], box[2]) + reach)
    this.bottom = Math.min(this.bottom, box[1] - halfY)
    this.#top = Math.max(this.#top, box[1] + halfY)
  }

  /** Fills `#box` in the collider's own space. Gives false for a collider that has no shape. */
  #readBox(collider: ColliderInfo): boolean {
    const { shape, size, radius, height, offset } = collider.values
    const box = this.#box.fill(0)
    if (!this.colliders.colliderAt(collider.index)) return false
    box[0] = offset.x
    box[1] = offset.y
    box[2] = offset.z
    if (shape === 'box' || shape === 'sphere' || shape === 'capsule') {
      box[3] = shape === 'box' ? size.x / 2 : radius
      box[7] = shape === 'box' ? size.y / 2 : shape === 'sphere' ? radius : height / 2
      box[11] = shape === 'box' ? size.z / 2 : radius
      return true
    }
    const surface = this.#hulls.has(collider) ? undefined : this.colliders.surfaceAt(collider.index)
    if (surface) this.#hulls.set(collider, localBoundsOf(surface.triangles))
    const bounds = this.#hulls.get(collider)
    for (let axis = 0; bounds && axis < 3; axis++) {
      box[axis] += (bounds[axis] + bounds[axis + 3]) / 2
      box[3 + axis * 4] = (bounds[axis + 3] - bounds[axis]) / 2
    }
    return bounds !== undefined
  }

  #apply(m: Float64Array): void {
    const box = this.#box
    for (let at = 0; at < 12; at += 3) {
      const x = box[at]
      const y = box[at + 1]
      const z = box[at + 2]
      for (let i = 0; i < 3; i++) box[at + i] = m[i] * x + m[3 + i] * y + m[6 + i] * z + (at === 0 ? m[9 + i] : 0)
    }
  }
}

/** A mask of one layer may be written as its name. */
function asList(mask: Mask | string): Mask {
  return typeof mask === 'string' ? [mask] : mask
}
