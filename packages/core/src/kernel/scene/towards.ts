import { PlaysetError } from '../../base/errors/playset-error.js'
import { atan2 } from '../../base/math/atan2.js'
import { invertMatrix, MATRIX_SIZE } from '../../base/math/matrix.js'
import { angleDifference, stepAngle, stepNumber } from '../../base/math/steps.js'
import { cos, sin } from '../../base/math/trigonometry.js'
import type { Quat, Target, Vec3 } from '../ecs/fields.js'
import type { World } from '../world/world-api.js'
import { locate, offsetBetween, type Place, type PlaneOptions } from './between.js'
import { Transform } from './transform.js'
import { lengthOf } from './vectors.js'

const move = /* @__PURE__ */ new Float64Array(3)
const toParent = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)
const goal: Vec3 = { x: 0, y: 0, z: 0 }

function checkStep(caller: string, step: unknown): asserts step is number {
  if (typeof step === 'number' && !Number.isNaN(step) && step !== -Infinity) return
  throw new PlaysetError('INVALID_VALUE', `${caller} got the step ${String(step)}. Give a number, such as speed * dt.`)
}

/** A number, moved by at most `step` towards another and never past it. A negative step moves away. */
export function moveTowards(from: number, to: number, step: number): number
/**
 * Moves an entity by at most `step` units towards a place, in world space, and says whether it is there. A negative step
 * moves away. It writes the Transform, which no wall stops: give a `CharacterBody` a velocity from `directionTo`. While
 * either entity does not exist, it does nothing and gives false.
 */
export function moveTowards(world: World, entity: Target, to: Place, step: number, options?: PlaneOptions): boolean
export function moveTowards(
  world: World | number,
  mover: Target,
  to: Place,
  step?: number,
  options?: PlaneOptions,
): number | boolean {
  if (typeof world === 'number') {
    checkStep('moveTowards', to)
    return stepNumber(world, mover as number, to)
  }
  const plane = options?.plane
  const way = offsetBetween('moveTowards', world, mover, to, plane)
  checkStep('moveTowards', step)
  if (!way) return false
  const length = lengthOf(way)
  if (length === 0) return true
  const entity = world.resolve(mover)!
  const index = world.entities.indexOf(entity)
  const arrives = length <= step
  if (arrives && world.hierarchy.parent(index) < 0) {
    // Adding the way to the position could miss the goal by a rounding error.
    locate('moveTowards', world, to, goal)
    const { position } = world.get(entity, Transform)
    position.x = goal.x
    if (plane !== 'xz') position.y = goal.y
    if (plane !== 'xy') position.z = goal.z
    return true
  }
  const share = arrives ? 1 : step / length
  move[0] = way.x * share
  move[1] = way.y * share
  move[2] = way.z * share
  world.poses.translate(index, move)
  return arrives
}

/** An angle, turned by at most `step` radians towards another, by the shorter way. A negative step turns away. */
export function turnTowards(from: number, to: number, step: number): number
/**
 * Turns an entity by at most `step` radians to face a place, and says whether it does. A step of `Infinity` turns at
 * once. The entity turns about its parent's Y until its +Z faces the place, and keeps any tilt. On the plane `'xy'` it
 * turns about Z until its +X does. While either entity does not exist, it does nothing and gives false.
 */
export function turnTowards(world: World, entity: Target, to: Place, step: number, options?: PlaneOptions): boolean
export function turnTowards(
  world: World | number,
  turner: Target,
  to: Place,
  step?: number,
  options?: PlaneOptions,
): number | boolean {
  if (typeof world === 'number') {
    checkStep('turnTowards', to)
    return stepAngle(world, turner as number, to)
  }
  const way = offsetBetween('turnTowards', world, turner, to, options?.plane === 'xz' ? undefined : options?.plane)
  checkStep('turnTowards', step)
  if (!way) return false
  const entity = world.resolve(turner)!
  if (!toParentSpace(world, world.entities.indexOf(entity), way)) return false
  const is2D = options?.plane === 'xy'
  if (way.x === 0 && (is2D ? way.y : way.z) === 0) return true
  const wanted = is2D ? atan2(way.y, way.x) : atan2(way.x, way.z)

  const transform = world.get(entity, Transform)
  const { rotation } = transform
  const axis = is2D ? 'z' : 'y'
  const isUpright = rotation.x === 0 && (is2D ? rotation.y : rotation.z) === 0
  const heading = isUpright ? rotation[axis] : headingOf(transform.quaternion, is2D)
  const next = stepAngle(heading, wanted, step)
  if (next === heading) return next === wanted
  if (isUpright) rotation[axis] = next
  else turnAboutAxis(transform.quaternion, angleDifference(heading, next), is2D)
  return next === wanted
}

/** Converts a direction in place. Gives false if the parent has no size, and so no directions. */
function toParentSpace(world: World, index: number, way: Vec3): boolean {
  const parent = world.hierarchy.parent(index)
  if (parent < 0) return true
  if (!invertMatrix(world.poses.worldMatrix(parent, toParent))) return false
  const { x, y, z } = way
  way.x = toParent[0] * x + toParent[3] * y + toParent[6] * z
  way.y = toParent[1] * x + toParent[4] * y + toParent[7] * z
  way.z = toParent[2] * x + toParent[5] * y + toParent[8] * z
  return true
}

function headingOf({ x, y, z, w }: Quat, is2D: boolean): number {
  if (is2D) return atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z))
  return atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y))
}

/** Turns a quaternion in place about its parent's Y, or in 2D its Z. */
function turnAboutAxis(quaternion: Quat, angle: number, is2D: boolean): void {
  const { x, y, z, w } = quaternion
  const aboutY = is2D ? 0 : sin(angle / 2)
  const aboutZ = is2D ? sin(angle / 2) : 0
  const kept = cos(angle / 2)
  quaternion.x = kept * x + aboutY * z - aboutZ * y
  quaternion.y = kept * y + aboutY * w + aboutZ * x
  quaternion.z = kept * z - aboutY * x + aboutZ * w
  quaternion.w = kept * w - aboutY * y - aboutZ * z
}
