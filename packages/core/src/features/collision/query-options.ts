// A game may ask thousands of queries in a tick, so their options are read into objects that are used again.

import {
  axisOf,
  checkValues,
  NO_TURN,
  PlaysetError,
  quaternionFromEuler,
  Transform,
  type Given,
  type Quat,
  type QuatLike,
  type Target,
  type Vec3,
  type Vec3Like,
} from '../../engine.js'
import { Collider } from './components.js'
import type { Mask } from './shared/collider-schema.js'
import { maskRule } from './shared/field-rules.js'
import { is2D, type TurnedShape } from './shared/space.js'

/** Which colliders a query may find. */
export interface QueryFilter {
  /** The layers to look at. Default: all. */
  readonly mask?: Mask | undefined
  /** Leaves out these entities' colliders and, where one is a body, all its colliders. */
  readonly exclude?: Target | readonly Target[] | null | undefined
  /** Whether to find areas too. Default true. */
  readonly areas?: boolean | undefined
}

/** The ray that `raycast` follows, and what it may hit. */
export interface RaycastOptions extends QueryFilter {
  /** Where the ray starts, in world space. It has a z in 2D too, where a shape extends without end across its plane. */
  readonly origin: Vec3Like
  /** In world space, of any length but zero. */
  readonly direction: Vec3Like
  /** How far to look, in units. Default: without end. */
  readonly distance?: number | undefined
}

/** A shape as a `Collider` takes it, apart from `hull` and `mesh`. */
export interface QueryShape extends Pick<Given<(typeof Collider)['schema']>, 'size' | 'radius' | 'height' | 'points'> {
  /** A 2D shape finds only 2D colliders, and a 3D shape only 3D ones. */
  readonly shape: 'rect' | 'circle' | 'polygon' | 'box' | 'sphere' | 'capsule'
  /** XYZ Euler radians, or one number for z, as a Transform's. Default: not turned. */
  readonly rotation?: Vec3Like | undefined
  /** In place of `rotation`. */
  readonly quaternion?: QuatLike | undefined
}

/** The shape that `overlap` tests, where it is, and what it may find. */
export interface OverlapOptions extends QueryFilter, QueryShape {
  /** In world space. Default: the origin. */
  readonly position?: Vec3Like | undefined
}

/** The shape that `shapeCast` moves, the ray that its centre follows, and what it may hit. */
export interface ShapeCastOptions extends RaycastOptions, QueryShape {}

/** The name of a query, as its errors give it. */
export type QueryName = 'raycast' | 'shapeCast' | 'overlap'

const NO_POINTS: TurnedShape['points'] = []

export function invalidQuery(query: QueryName, problem: string): PlaysetError {
  return new PlaysetError('INVALID_QUERY', `This ${query} ${problem}`)
}

/** Checks that a query has no option that it would ignore, and that its mask is one. */
export class OptionChecker {
  /** The names of the last options, in order. A loop gives the same ones each time, and those need no search. */
  readonly #last: string[] = []

  constructor(
    private readonly query: QueryName,
    private readonly known: readonly string[],
  ) {}

  check(options: QueryFilter): void {
    const { query, known } = this
    const last = this.#last
    let at = 0
    for (const name in options) {
      if (at === last.length || last[at] !== name) {
        if (!known.includes(name))
          throw invalidQuery(query, `has no option "${name}". Its options: ${known.join(', ')}.`)
        last[at] = name
      }
      at++
    }
    const { mask } = options
    if (mask != null && !maskRule.accepts(mask)) {
      throw invalidQuery(query, `has the mask ${String(mask)}. Give ${maskRule.expectation}.`)
    }
  }
}

/** A vector that is written often. Having a class of its own keeps V8 from boxing its numbers anew on each write. */
export class QueryVector implements Vec3 {
  x = 0
  y = 0
  z = 0

  /** Takes a vector in any of its forms. `missing` stands for an axis that is left out. */
  read(query: QueryName, name: string, given: Vec3Like, missing: number = 0): void {
    given ??= NaN
    if (typeof given === 'number') this.#set(query, name, given, given, given)
    else if (isList(given)) this.#set(query, name, given[0] ?? missing, given[1] ?? missing, given[2] ?? missing)
    else this.#set(query, name, given.x ?? missing, given.y ?? missing, given.z ?? missing)
  }

  copy(): Vec3 {
    return { x: this.x, y: this.y, z: this.z }
  }

  #set(query: QueryName, name: string, x: number, y: number, z: number): void {
    if (!Number.isFinite(x + y + z)) {
      throw invalidQuery(query, `has the ${name} (${x}, ${y}, ${z}). Give [x, y, z] as finite numbers.`)
    }
    this.x = x
    this.y = y
    this.z = z
  }
}

/** The ray of the running query. */
export class QueryRay {
  readonly origin = new QueryVector()
  readonly direction = new QueryVector()
  distance = Infinity

  read(query: QueryName, options: RaycastOptions): void {
    const { direction } = this
    const { distance = Infinity } = options
    direction.read(query, 'direction', options.direction)
    const { x, y, z } = direction
    const length = Math.sqrt(x * x + y * y + z * z)
    if (length === 0) throw invalidQuery(query, 'has no direction. Give one that is not zero.')
    if (!(distance >= 0)) throw invalidQuery(query, `has the distance ${distance}. Give a number from 0 up.`)
    direction.x = x / length
    direction.y = y / length
    direction.z = z / length
    this.distance = distance
    this.origin.read(query, 'origin', options.origin)
  }
}

/** The shape of the running query. */
export class QueryShapeValues implements TurnedShape {
  shape: TurnedShape['shape'] = 'rect'
  readonly size = new QueryVector()
  radius = 0
  height = 0
  points = NO_POINTS
  quaternion: Quat = NO_TURN
  readonly #given = new QueryVector()

  read(query: QueryName, options: QueryShape): void {
    const { schema, fields } = Collider
    const { shape, size = 1, radius = schema.radius, height = schema.height, points = NO_POINTS } = options
    const isShape = is2D(shape) || shape === 'box' || shape === 'sphere' || shape === 'capsule'
    if (!isShape || typeof radius !== 'number' || typeof height !== 'number') {
      checkValues(query, fields, { shape: shape ?? '', radius, height })
    }
    this.quaternion = this.#quaternionOf(query, options)
    this.size.read(query, 'size', size, 1)
    this.shape = shape
    this.radius = radius
    this.height = height
    this.points = points
  }

  #quaternionOf(query: QueryName, { rotation, quaternion }: QueryShape): Quat {
    const given = this.#given
    if (quaternion) {
      checkValues(query, Transform.fields, { quaternion })
      given.read(query, 'quaternion', quaternion)
      return { x: given.x, y: given.y, z: given.z, w: axisOf(quaternion, 'w', 3) as number }
    }
    if (rotation == null) return NO_TURN
    given.read(query, 'rotation', typeof rotation === 'number' ? [0, 0, rotation] : rotation)
    return quaternionFromEuler(given)
  }
}

function isList(value: unknown): value is readonly number[] {
  return Array.isArray(value)
}
