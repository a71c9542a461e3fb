import type { ComponentStore, Entity } from '../../../engine.js'
import { isSame } from '../shared/is-same.js'
import { readVector } from '../shared/vectors.js'
import { BASE_SUBSTEPS, type Frame, type JointHandles } from './joint-back-end.js'
import type { jointSchema, JointValues } from './joint-schema.js'

/** One side of a joint. */
export interface JointEnd {
  /** 0 for the world. */
  readonly entity: Entity
  /** In that entity's own space. */
  readonly frame: Frame
  /** The entity of the body that it is part of, or else its own. */
  body: Entity
  isRigid: boolean
  /** Where its stand-in was last put, if it is not rigid. */
  followed: Frame | null
}

/** All that physics keeps of a `Joint`. It is saved as it is, so its fields are a file format. */
export interface JointState {
  readonly entity: Entity
  /** The component's values as they were last read. */
  values: JointValues
  /** The partner's end, then its own. There are none before it starts and after it ends. */
  ends: JointEnd[]
  dimensions: 2 | 3
  /** The distance between its ends at the start. */
  startLength: number
  /** Whether its partner has been destroyed. */
  hasEnded: boolean
  /** Whether it has had its error. */
  isReported: boolean
  handles: JointHandles | null
  /** Whether the back end has its limits and motors. */
  isConfigured: boolean
  /** The mass that those were worked out for: that of the one rigid body, or the reduced mass of the two. */
  mass: number
  /**
   * Of a hinge to the world: the static colliders that its body started inside, and so passes through. It is `null` until
   * they have been looked for. Other joints have none, nor do those of older saves.
   */
  jams?: readonly Entity[] | null
}

/** A change to one of these starts the joint again from the present poses. */
export const PLACING_FIELDS = ['type', 'to', 'anchor', 'axis', 'toAnchor', 'toQuaternion', 'broken'] as const

type JointStore = ComponentStore<typeof jointSchema>

/** A plain copy of a row. */
export function readJoint({ columns }: JointStore, index: number): JointValues {
  const { position: _position, anchor, axis, collide, broken, ...others } = columns
  return {
    ...Object.fromEntries(Object.entries(others).map(([name, column]) => [name, column[index]])),
    anchor: readVector(anchor, index),
    axis: readVector(axis, index),
    collide: collide[index] !== 0,
    broken: broken[index] !== 0,
  } as JointValues
}

/** Whether a row still has the values that `readJoint` gave. */
export function hasJointValues({ columns }: JointStore, index: number, values: JointValues): boolean {
  for (const key in values) {
    const name = key as keyof JointValues
    if (name === 'anchor' || name === 'axis') {
      const { x, y, z } = columns[name]
      if (x[index] !== values[name].x || y[index] !== values[name].y || z[index] !== values[name].z) return false
    } else if (name === 'collide' || name === 'broken') {
      if ((columns[name][index] !== 0) !== values[name]) return false
    } else if (!isSame(columns[name][index], values[name])) return false
  }
  return true
}

/** What is wrong with a joint's values. It completes "The Joint of entity 7 ...". */
export function problemWith(values: JointValues): string | undefined {
  const { type, anchor, axis, min, max, length, substeps } = values
  if (!(Math.abs(anchor.x) + Math.abs(anchor.y) + Math.abs(anchor.z) < 1e9)) {
    return `has the anchor (${anchor.x}, ${anchor.y}, ${anchor.z}). Give finite numbers.`
  }
  const axisSize = Math.abs(axis.x) + Math.abs(axis.y) + Math.abs(axis.z)
  if (!Number.isFinite(axisSize) || (axisSize === 0 && (type === 'hinge' || type === 'slider'))) {
    return `has the axis (${axis.x}, ${axis.y}, ${axis.z}). Give a direction, such as [0, 1, 0].`
  }
  if (!(min <= max) || min === Infinity || max === -Infinity) {
    return `has the min ${min} and the max ${max}. Give a min that is at most the max.`
  }
  if (!(substeps >= BASE_SUBSTEPS && substeps <= 255)) return `has ${substeps} substeps. Give a number from 4 to 255.`
  if (length !== null && length < 0) return `has the length ${length}. Give a number from 0 up.`
  for (const name of ['swing', 'frequency', 'damping', 'motorForce', 'breakForce'] as const) {
    const mustBeFinite = name === 'frequency' || name === 'damping'
    if (values[name] >= 0 && !(mustBeFinite && values[name] > 1e6)) continue
    return `has the ${name} ${values[name]}. Give a number from 0 ${mustBeFinite ? 'to 1,000,000' : 'up'}.`
  }
  return undefined
}
