import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import { ALL_FIELDS } from '../../../base/index-set.js'
import { invertMatrix } from '../../../base/math/matrix.js'
import { MATRIX_SIZE, ONLY_POSITION } from '../../../engine.js'
import type { Store } from '../../../kernel/ecs/store.js'
import type { WorldInternals } from '../../../kernel/world/world.js'
import { worldQuaternion, type Rigid, type RigidColumns } from './rigid.js'
import { inverse, product, transformed, type VectorColumns } from './vectors.js'

/** Copies what Rapier has made of a body to its `Transform` and `RigidBody`. */
export class RigidReader {
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  readonly #numbers = new Float32Array(4)
  readonly #quaternionSlot: number

  constructor(
    private readonly world: WorldInternals,
    private readonly rapier: RapierWorld,
    private readonly store: Store,
    private readonly columns: RigidColumns,
  ) {
    this.#quaternionSlot = world.registry.base.table.slots.findIndex(({ name }) => name === 'quaternion')
  }

  // The first two run for every body that is awake, so they go through Rapier's raw calls, which make no objects.

  readVelocities({ index, twin }: Rigid): void {
    const { raw } = this.rapier.bodies
    const { velocity, angularVelocity } = this.columns
    const numbers = this.#numbers
    raw.rbLinvel(twin!.handle, numbers)
    const isFaster = copyVector(numbers, velocity, index)
    raw.rbAngvel(twin!.handle, numbers)
    if (copyVector(numbers, angularVelocity, index) || isFaster) this.store.changes.mark(index)
  }

  readRootPose({ index, twin, watch }: Rigid): void {
    const { raw } = this.rapier.bodies
    const { poses, registry } = this.world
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

  readChildPose({ index, twin, watch }: Rigid): void {
    const { poses, hierarchy, registry } = this.world
    const parent = hierarchy.parent(index)
    const toParent = poses.worldMatrix(parent, this.#matrix)
    if (!invertMatrix(toParent)) return
    const { x, y, z } = transformed(toParent, twin!.translation())
    const turn = product(inverse(worldQuaternion(this.world, parent)), twin!.rotation())
    ;[x, y, z, turn.x, turn.y, turn.z, turn.w].forEach((value, i) => (poses.columns[i][index] = value + 0))
    this.#noteTurn(index)
    watch.remember()
    registry.base.changes.mark(index)
  }

  /** Says that `quaternion` was written last, as a view would, so that `rotation` follows. */
  #noteTurn(index: number): void {
    const { table } = this.world.registry.base
    table.lastWritten![index] = this.#quaternionSlot + 1
    if (table.refreshesEagerly) table.settle(table.slots[this.#quaternionSlot], index)
  }
}

/** Says whether anything changed. */
function copyVector(from: Float32Array, { x, y, z }: VectorColumns, row: number): boolean {
  if (x[row] === from[0] && y[row] === from[1] && z[row] === from[2]) return false
  x[row] = from[0] + 0
  y[row] = from[1] + 0
  z[row] = from[2] + 0
  return true
}
