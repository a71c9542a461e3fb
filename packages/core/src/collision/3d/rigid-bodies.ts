import { ActiveHooks, RigidBodyDesc, type World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import { addReader, removeReader } from '../../ecs/change-log.js'
import type { Entity } from '../../ecs/entities.js'
import type { Quat, Vec3 } from '../../ecs/fields.js'
import { ALL_FIELDS, type IndexSet } from '../../ecs/index-set.js'
import type { Columns } from '../../ecs/schema.js'
import type { Store } from '../../ecs/store.js'
import { invertMatrix, MATRIX_SIZE } from '../../scene/matrix.js'
import { ONLY_POSITION } from '../../scene/transform.js'
import { RigidBody } from '../bodies.js'
import { rawColumns } from '../characters.js'
import { isSame } from '../is-same.js'
import type { WorldPhysics } from '../physics.js'
import type { Body } from '../space.js'
import { MAX_COORDINATE } from './form.js'
import { HandleMap } from './handle-map.js'
import { byIndex } from './piece.js'
import { Rigid } from './rigid.js'
import {
  AXES,
  cross,
  inverse,
  inWords,
  isZero,
  lengthOf,
  minus,
  normalized,
  plus,
  product,
  readVector,
  transformed,
  UNTURNED,
  vector,
  writeVector,
  ZERO,
  type VectorColumns,
} from './vectors.js'

/** Keeps Rapier's dynamic bodies and the `RigidBody` components alike. */
export class RigidBodies {
  readonly columns: Columns<(typeof RigidBody)['schema']>
  readonly store: Store
  /** Those that the last step moved. */
  readonly awake: Rigid[] = []
  readonly byEntity = new Map<Entity, Rigid>()
  readonly byHandle = new HandleMap<Rigid>()
  /** Those below another rigid body, whose Transform changes with that one's. */
  readonly nested = new Set<Rigid>()
  readonly changed: IndexSet
  readonly #settings: readonly ArrayLike<unknown>[]
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  readonly #numbers = new Float32Array(4)
  readonly #quaternionSlot: number
  steps = 0
  /** Where `blockedBy` is among a body's `settings`. */
  readonly blockedBySetting: number

  constructor(
    private readonly physics: WorldPhysics,
    private readonly rapier: RapierWorld,
  ) {
    this.store = physics.world.registry.store(RigidBody)
    this.columns = rawColumns(this.store) as RigidBodies['columns']
    this.#quaternionSlot = physics.world.registry.base.table.slots.findIndex(({ name }) => name === 'quaternion')
    this.changed = addReader(this.store.changes)
    this.#settings = this.store.table.slots.flatMap(({ field, columns }) => (field.axes ? [] : columns))
    this.blockedBySetting = this.#settings.indexOf(this.columns.blockedBy)
  }

  get isAtRest(): boolean {
    this.store.changes.collect()
    return this.awake.length + this.changed.size === 0
  }

  rigidOf(body: Pick<Body, 'entity' | 'index'>): Rigid {
    let rigid = this.byEntity.get(body.entity)
    if (!rigid) this.byEntity.set(body.entity, (rigid = new Rigid(this.physics.world, body)))
    return rigid
  }

  /** Forgets every body, and what was written to the components. */
  clear(): void {
    this.store.changes.collect()
    for (const held of [this.byEntity, this.byHandle, this.nested, this.changed]) held.clear()
    this.awake.length = this.steps = 0
  }

  dispose(): void {
    removeReader(this.store.changes, this.changed)
  }

  /** Makes a body's counterpart, or moves it to where the game has put the entity. */
  place(rigid: Rigid): void {
    const { world } = this.physics
    const m = world.poses.worldMatrix(rigid.index, this.#matrix)
    const position = (rigid.position = vector(m[9], m[10], m[11]))
    const quaternion = (rigid.quaternion = this.#worldQuaternion(rigid.index))
    if (rigid.twin && !rigid.watch.hasChanged()) return
    if (!rigid.twin)
      this.byHandle.set((rigid.twin = this.rapier.createRigidBody(RigidBodyDesc.dynamic())).handle, rigid)
    rigid.twin.setTranslation(position, true)
    rigid.twin.setRotation(quaternion, true)
    rigid.watch.remember()
    let above = world.hierarchy.parent(rigid.index)
    while (above >= 0 && !this.store.has(above)) above = world.hierarchy.parent(above)
    if (above >= 0) this.nested.add(rigid)
    else this.nested.delete(rigid)
  }

  /** Follows a change of a body's colliders. With none left, it leaves the simulation. */
  rebuild(rigid: Rigid): void {
    if (rigid.pieces.length > 0) {
      rigid.pieces.sort(byIndex)
      rigid.settings = []
      return this.changed.add(rigid.index)
    }
    if (rigid.twin) {
      this.byHandle.set(rigid.twin.handle, undefined)
      this.rapier.removeRigidBody(rigid.twin)
    }
    rigid.twin = undefined
    this.byEntity.delete(rigid.entity)
    this.nested.delete(rigid)
  }

  /** Tells Rapier what the game wrote to the components. */
  applyChanges(): void {
    const changed = this.changed
    this.store.changes.collect()
    if (changed.size === 0) return
    for (const index of changed.items.slice(0, changed.size).sort()) {
      const rigid = this.byEntity.get(this.physics.world.entities.at[index])
      if (!rigid?.twin || !this.store.has(index)) continue
      if (this.#settings.some((column, i) => !isSame(column[index], rigid.settings[i]))) this.#applySettings(rigid)
      this.#applyMotion(rigid)
    }
    changed.clear()
  }

  /** Writes what a step did to the components. */
  readBack(): void {
    const { awake } = this
    const step = ++this.steps
    // Those that were awake stay listed for one more step, as they may have moved before they fell asleep.
    let count = 0
    for (let i = 0; i < awake.length; i++) {
      if (awake[i].awakeAt !== step - 1 || !awake[i].twin) continue
      awake[i].movedAt = step
      awake[count++] = awake[i]
    }
    awake.length = count
    this.rapier.islands.raw.forEachActiveRigidBodyHandle(this.#noteAwake)
    const { hierarchy } = this.physics.world
    for (let i = 0; i < awake.length; i++) {
      const rigid = awake[i]
      this.#readVelocities(rigid)
      if (hierarchy.parent(rigid.index) < 0) this.#readRootPose(rigid)
      else if (!this.nested.has(rigid)) this.#readChildPose(rigid)
    }
    if (this.nested.size > 0 && awake.length > 0) {
      for (const rigid of [...this.nested].sort((a, b) => a.watch.poses.length - b.watch.poses.length)) {
        if (rigid.movedAt === step || rigid.watch.hasChanged()) this.#readChildPose(rigid)
      }
    }
    // None of that is news to Rapier.
    this.store.changes.collect()
    this.changed.clear()
  }

  readonly #noteAwake = (handle: number): void => {
    const rigid = this.byHandle.get(handle)
    if (!rigid) return
    if (rigid.movedAt !== this.steps) this.awake.push(rigid)
    rigid.movedAt = rigid.awakeAt = this.steps
  }

  // These two run for every body that is awake, so they go through Rapier's raw calls, which make no objects.

  #readVelocities({ index, twin }: Rigid): void {
    const { raw } = this.rapier.bodies
    const { velocity, angularVelocity } = this.columns
    const numbers = this.#numbers
    raw.rbLinvel(twin!.handle, numbers)
    const isFaster = copyVector(numbers, velocity, index)
    raw.rbAngvel(twin!.handle, numbers)
    if (copyVector(numbers, angularVelocity, index) || isFaster) this.store.changes.mark(index)
  }

  #readRootPose({ index, twin, watch }: Rigid): void {
    const { raw } = this.rapier.bodies
    const { poses, registry } = this.physics.world
    const { columns } = poses
    const numbers = this.#numbers
    const copy = watch.poses
    let fields = 0
    raw.rbTranslation(twin!.handle, numbers)
    for (let i = 0; i < 3; i++) {
      if (copy[i] === numbers[i]) continue
      columns[i][index] = copy[i] = numbers[i] + 0
      fields = ONLY_POSITION
    }
    raw.rbRotation(twin!.handle, numbers)
    for (let i = 3; i < 7; i++) {
      if (copy[i] === numbers[i - 3]) continue
      columns[i][index] = copy[i] = numbers[i - 3] + 0
      fields = ALL_FIELDS
    }
    if (fields === ALL_FIELDS) this.#noteTurn(index)
    if (fields !== 0) registry.base.changes.mark(index, fields)
  }

  #readChildPose({ index, twin, watch }: Rigid): void {
    const { poses, hierarchy, registry } = this.physics.world
    const parent = hierarchy.parent(index)
    const toParent = poses.worldMatrix(parent, this.#matrix)
    if (!invertMatrix(toParent)) return
    const { x, y, z } = transformed(toParent, twin!.translation())
    const turn = product(inverse(this.#worldQuaternion(parent)), twin!.rotation())
    ;[x, y, z, turn.x, turn.y, turn.z, turn.w].forEach((value, i) => (poses.columns[i][index] = value + 0))
    this.#noteTurn(index)
    watch.remember()
    registry.base.changes.mark(index)
  }

  /** Says that `quaternion` was written last, as a view would, so that `rotation` follows. */
  #noteTurn(index: number): void {
    const { table } = this.physics.world.registry.base
    table.lastWritten![index] = this.#quaternionSlot + 1
    if (table.refreshesEagerly) table.settle(table.slots[this.#quaternionSlot], index)
  }

  #worldQuaternion(index: number): Quat {
    const { poses, hierarchy } = this.physics.world
    const [, , , x, y, z, w] = poses.columns
    let quaternion = UNTURNED
    for (let at = index; at >= 0; at = hierarchy.parent(at)) {
      poses.refreshQuaternion(at)
      quaternion = product(normalized({ x: x[at], y: y[at], z: z[at], w: w[at] }), quaternion)
    }
    return quaternion
  }

  #applySettings(rigid: Rigid): void {
    const { columns } = this
    const { index, pieces } = rigid
    const twin = rigid.twin!
    const mass = this.#checked(rigid, 'mass', 1e-9)
    const friction = this.#checked(rigid, 'friction', 0)
    const restitution = this.#checked(rigid, 'restitution', 0)
    const volume = pieces.reduce((sum, piece) => sum + piece.twin!.volume(), 0)
    const blockedBy = columns.blockedBy[index]
    rigid.blockedBy = blockedBy === null ? undefined : this.physics.colliders.layers.maskId(blockedBy)
    for (const piece of pieces) {
      const collider = piece.twin!
      collider.setMass((mass * collider.volume()) / volume)
      collider.setFriction(friction)
      collider.setRestitution(restitution)
      // Only a body that lets something through pays for the question.
      const isChoosy = (blockedBy ?? piece.collider.values.mask) !== null
      collider.setActiveHooks(isChoosy ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE)
    }
    twin.setLinearDamping(this.#checked(rigid, 'linearDamping', 0))
    twin.setAngularDamping(this.#checked(rigid, 'angularDamping', 0))
    twin.setGravityScale(this.#checked(rigid, 'gravityScale', -MAX_SETTING), true)
    twin.setEnabledTranslations(...freeAxes(columns.lockPosition[index]), true)
    twin.setEnabledRotations(...freeAxes(columns.lockRotation[index]), true)
    twin.enableCcd(columns.swept[index] !== 0)
    // Now, for the impulses of this tick.
    twin.recomputeMassPropertiesFromColliders()
    twin.wakeUp()
    rigid.settings = this.#settings.map((column) => column[index])
  }

  #applyMotion(rigid: Rigid): void {
    const { columns } = this
    const { index } = rigid
    const twin = rigid.twin!
    const velocity = unlocked(this.#checkedVector(rigid, 'velocity'), columns.lockPosition[index])
    const spin = unlocked(this.#checkedVector(rigid, 'angularVelocity'), columns.lockRotation[index])
    if (!isZero(minus(velocity, twin.linvel()))) twin.setLinvel(velocity, true)
    if (!isZero(minus(spin, twin.angvel()))) twin.setAngvel(spin, true)
    const [torque, impulse] = [
      this.#checkedVector(rigid, 'pendingTorque'),
      this.#checkedVector(rigid, 'pendingImpulse'),
    ]
    if (isZero(torque) && isZero(impulse)) return
    twin.applyTorqueImpulse(plus(torque, cross(minus(twin.translation(), twin.worldCom()), impulse)), true)
    writeVector(columns.pendingTorque, index, ZERO)
    writeVector(columns.pendingImpulse, index, ZERO)
    this.store.changes.mark(index)
  }

  #checked({ entity, index }: Rigid, name: NumberField, least: number): number {
    const value = this.columns[name][index]
    if (value >= least && value <= MAX_SETTING) return value
    const initial = (this.columns[name][index] = RigidBody.schema[name])
    this.store.changes.mark(index)
    const expected = least > 0 ? 'a number above 0' : least === 0 ? 'a number from 0 up' : 'a finite number'
    this.physics.report(entity, `had the ${name} ${value}, and now has ${initial}. Give ${expected}.`, 'RigidBody')
    return initial
  }

  #checkedVector({ entity, index }: Rigid, name: VectorField): Vec3 {
    const value = readVector(this.columns[name], index)
    if (lengthOf(value) < MAX_COORDINATE) return value
    writeVector(this.columns[name], index, ZERO)
    this.store.changes.mark(index)
    this.physics.report(
      entity,
      `had the ${name} ${inWords(value)}, now zero. Look for a division by zero.`,
      'RigidBody',
    )
    return ZERO
  }
}

type NumberField = 'mass' | 'friction' | 'restitution' | 'linearDamping' | 'angularDamping' | 'gravityScale'
type VectorField = 'velocity' | 'angularVelocity' | 'pendingTorque' | 'pendingImpulse'

const MAX_SETTING = 1e18

function freeAxes(locked: string): [boolean, boolean, boolean] {
  return [!locked.includes('x'), !locked.includes('y'), !locked.includes('z')]
}

/** Rapier's locks stop forces, but not a velocity that is set. */
function unlocked(value: Vec3, locked: string): Vec3 {
  const [x, y, z] = AXES.map((axis) => (locked.includes(axis) ? 0 : value[axis]))
  return vector(x, y, z)
}

/** Says whether anything changed. */
function copyVector(from: Float32Array, { x, y, z }: VectorColumns, row: number): boolean {
  if (x[row] === from[0] && y[row] === from[1] && z[row] === from[2]) return false
  x[row] = from[0] + 0
  y[row] = from[1] + 0
  z[row] = from[2] + 0
  return true
}
