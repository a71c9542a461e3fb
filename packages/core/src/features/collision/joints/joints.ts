import {
  byAge,
  PlaysetError,
  type Changes,
  type Component,
  type ComponentStore,
  type Entity,
  type SavedRows,
  type Vec3,
} from '../../../engine.js'
import { isSame } from '../shared/is-same.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { canBreak, collides, fitsConstraint } from './joint-axes.js'
import type { JointBackEnd, JointHandles } from './joint-back-end.js'
import { bodyAbove, dimensionsOf, startJoint } from './joint-partners.js'
import { JointBreak, type jointSchema, type JointValues } from './joint-schema.js'
import { hasJointValues, PLACING_FIELDS, problemWith, readJoint, type JointState } from './joint-state.js'
import { JointStepper } from './joint-stepper.js'

/**
 * The joints of one collision world, in either space. A step calls `update`, then each space calls `beforeStep` and
 * `afterStep` round its solver, and `emit` ends it.
 */
export class Joints {
  /** Oldest first. */
  all: JointState[] = []
  readonly #byEntity = new Map<Entity, JointState>()
  readonly #store: ComponentStore<typeof jointSchema>
  readonly #rows: SavedRows
  readonly #changes: Changes
  readonly #stepper: JointStepper
  /** For each body that is not rigid, the rigid ones that pass through it. `undefined` when it has to be made again. */
  #separated: Map<Entity, Set<Entity>> | undefined
  /** The same for each static collider that hinged bodies started inside. */
  #jammed: Map<Entity, Set<Entity>> | undefined
  // These last only for a step. Joints that meet the same problem in one share an error.
  readonly #problems = new Set<string>()
  #dropped: { readonly dimensions: number; readonly handles: JointHandles }[] = []
  #breaks: { entity: Entity; other: Entity; point: Vec3 }[] = []

  constructor(
    private readonly physics: PhysicsContext,
    component: Component<typeof jointSchema>,
  ) {
    this.#store = physics.world.store(component)
    this.#rows = physics.rowsOf(component)
    this.#changes = physics.world.changes(component)
    this.#stepper = new JointStepper(physics)
  }

  get isAtRest(): boolean {
    return this.#changes.isEmpty
  }

  /** Whether a joint lets a rigid body pass through a body of another kind. It takes the bodies' entities, in any order. */
  separates(a: Entity, b: Entity): boolean {
    this.#separated ??= this.#findSeparated()
    return this.#separated.get(a)?.has(b) === true || this.#separated.get(b)?.has(a) === true
  }

  /** Whether a rigid body passes through a static collider, because its hinge to the world started it inside. */
  startedInside(body: Entity, collider: Entity): boolean {
    this.#jammed ??= this.#findJammed()
    return this.#jammed.get(collider)?.has(body) === true
  }

  /** Follows the components and their partners. */
  update(): void {
    this.physics.colliders.ancestry.reset()
    this.#readChanges()
    let count = 0
    for (const joint of this.all) {
      if (this.#isOwn(this.physics.world.entities.indexOf(joint.entity))) {
        this.#followEnds(joint)
        this.all[count++] = joint
      } else {
        this.#drop(joint)
        this.#byEntity.delete(joint.entity)
      }
    }
    this.all.length = count
  }

  /** Call it once the back end has the bodies as they are now. */
  beforeStep(backEnd: JointBackEnd, dt: number): void {
    const { dimensions } = backEnd
    this.physics.colliders.ancestry.reset()
    // All removals come first, since a new constraint may get the handles that a lost one had.
    for (const dropped of this.#dropped) if (dropped.dimensions === dimensions) backEnd.remove(dropped.handles)
    for (const joint of this.all) {
      if (joint.dimensions !== dimensions || !joint.handles || backEnd.has(joint.handles)) continue
      backEnd.remove(joint.handles)
      joint.handles = null
    }
    for (const joint of this.all) {
      if (joint.dimensions !== dimensions || !canHold(joint)) continue
      const { jams } = joint
      this.#stepper.before(backEnd, joint, dt)
      if (joint.jams !== jams) this.#jammed = undefined
    }
  }

  /** Call it once the bodies' Transforms are written. */
  afterStep(backEnd: JointBackEnd, dt: number): void {
    const { position, broken } = this.#store.columns
    for (const joint of this.all) {
      if (joint.dimensions !== backEnd.dimensions || !joint.handles) continue
      const index = this.physics.world.entities.indexOf(joint.entity)
      const now = this.#stepper.position(backEnd, joint) ?? position[index]
      if (now !== position[index]) this.#store.markChanged(index)
      position[index] = now + 0
      const point = canBreak(joint.values) ? this.#stepper.breakPoint(backEnd, joint, dt) : undefined
      if (!point) continue
      this.#breaks.push({ entity: joint.entity, other: joint.ends[0].entity, point })
      backEnd.remove(joint.handles)
      joint.handles = null
      this.#stop(joint)
      joint.values = { ...joint.values, broken: true }
      broken[index] = 1
      this.#store.markChanged(index)
    }
  }

  emit(): void {
    const { world, isPresentation } = this.physics
    if (this.#dropped.length > 0) this.#dropped = []
    if (this.#problems.size > 0) this.#problems.clear()
    if (this.#breaks.length === 0) return
    for (const event of this.#breaks.splice(0)) {
      if (isPresentation) world.tellListeners(event.entity, JointBreak, event)
      else world.emit(JointBreak, event)
    }
  }

  save(): JointState[] | undefined {
    return this.all.length > 0 ? this.all : undefined
  }

  /** A restore marks every component as changed, so the next step follows those that differ from the save. */
  restore(saved: readonly JointState[] = []): void {
    this.all = saved.map((joint) => ({ ...joint, ends: joint.ends.map((end) => ({ ...end })) }))
    this.#byEntity.clear()
    for (const joint of this.all) this.#byEntity.set(joint.entity, joint)
    this.#separated = undefined
    this.#jammed = undefined
  }

  dispose(): void {
    this.#changes.dispose()
  }

  #isOwn(index: number): boolean {
    const { world, isPresentation } = this.physics
    return index >= 0 && this.#rows.has(index) && world.entities.at[index] < 0 === isPresentation
  }

  #readChanges(): void {
    const { items, size } = this.#changes.take()
    const count = this.all.length
    for (let i = 0; i < size; i++) {
      const index = items[i]
      if (!this.#isOwn(index)) continue
      const entity = this.physics.world.entities.at[index]
      const known = this.#byEntity.get(entity)
      if (known && hasJointValues(this.#store, index, known.values)) continue
      const values = readJoint(this.#store, index)
      this.physics.colliders.warnings?.checkJoint(entity, values)
      if (known) this.#change(known, values)
      else this.#add(entity, values)
    }
    if (this.all.length > count) this.all.sort((a, b) => byAge(a.entity, b.entity))
  }

  #add(entity: Entity, values: JointValues): void {
    const joint: JointState = {
      entity,
      values,
      ends: [],
      dimensions: 3,
      startLength: 0,
      hasEnded: false,
      isReported: false,
      handles: null,
      isConfigured: false,
      mass: 0,
    }
    this.#byEntity.set(entity, joint)
    this.all.push(joint)
  }

  #change(joint: JointState, values: JointValues): void {
    const before = joint.values
    joint.values = values
    joint.isConfigured = false
    if (values.to !== before.to) {
      // The ref of a partner that has unmounted is empty, which must not fix the joint to the world.
      joint.hasEnded = values.to === 0 && (joint.hasEnded || this.#hasLostPartner(joint))
      joint.isReported = false
    }
    if (before.broken && !values.broken) joint.hasEnded = false
    if (PLACING_FIELDS.some((name) => !isSame(before[name], values[name])) || problemWith(values)) this.#stop(joint)
    else if (!fitsConstraint(before, values)) this.#drop(joint)
  }

  #followEnds(joint: JointState): void {
    if (this.#hasLostPartner(joint)) {
      this.#stop(joint)
      joint.hasEnded = true
    }
    if (joint.ends.length === 0 && !joint.hasEnded && !joint.values.broken) this.#start(joint)
    for (const end of joint.ends) {
      const body = bodyAbove(this.physics, end.entity)
      const entity = body?.entity ?? end.entity
      const isRigid = body?.kind === 'rigid' && dimensionsOf(body) === joint.dimensions
      if (entity === end.body && isRigid === end.isRigid) continue
      this.#drop(joint)
      end.body = entity
      end.isRigid = isRigid
    }
  }

  #start(joint: JointState): void {
    const { world } = this.physics
    const { entity, isReported } = joint
    const problem = startJoint(this.physics, joint)
    joint.isReported = problem !== undefined
    if (problem === undefined || isReported || this.#problems.has(problem)) return
    this.#problems.add(problem)
    world.report(new PlaysetError('INVALID_JOINT', `The Joint of ${world.describe(entity)} ${problem}`, { entity }))
  }

  #hasLostPartner({ ends }: JointState): boolean {
    return ends.length > 0 && ends[0].entity !== 0 && !this.physics.world.isAlive(ends[0].entity)
  }

  #stop(joint: JointState): void {
    this.#drop(joint)
    joint.ends = []
  }

  /** Takes a joint out of its back end. While it has its ends, it is then put in again. */
  #drop(joint: JointState): void {
    const { handles, dimensions } = joint
    if (handles) this.#dropped.push({ handles, dimensions })
    joint.handles = null
    this.#separated = undefined
    this.#jammed = undefined
  }

  #findSeparated(): Map<Entity, Set<Entity>> {
    const separated = new Map<Entity, Set<Entity>>()
    for (const joint of this.all) {
      const other = joint.ends.find(({ isRigid }) => !isRigid)
      if (!other || other.body === 0 || !canHold(joint) || collides(joint.values)) continue
      const rigid = joint.ends.find(({ isRigid }) => isRigid)!
      separated.set(other.body, (separated.get(other.body) ?? new Set<Entity>()).add(rigid.body))
    }
    return separated
  }

  #findJammed(): Map<Entity, Set<Entity>> {
    const jammed = new Map<Entity, Set<Entity>>()
    for (const joint of this.all) {
      if (!joint.jams || !canHold(joint) || collides(joint.values)) continue
      const { body } = joint.ends[1]
      for (const collider of joint.jams) jammed.set(collider, (jammed.get(collider) ?? new Set<Entity>()).add(body))
    }
    return jammed
  }
}

/** A joint that has started rests while neither side is a rigid body, or both are the same one. */
function canHold({ ends }: JointState): boolean {
  return ends.length > 0 && (ends[0].isRigid || ends[1].isRigid) && ends[0].body !== ends[1].body
}
