import type { Entity } from '../../kernel/ecs/entities.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import type { Store } from '../../kernel/ecs/store.js'
import { IS_DECLARED, readRow } from '../../kernel/ecs/table.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { runsOf, scatter } from './columns.js'
import { formatError } from './container.js'
import { isPlaceholder } from './placeholder.js'
import { SAVE } from './save-file.js'
import type { Simulation } from './saved-state.js'
import type { StagedStore } from './stage-store.js'
import { isPresentation, simulatedIndices } from './unsaved.js'

/** The index for each rank: those that simulated entities already have, then new ones. Throws if there is no room. */
export function indicesFor(world: WorldInternals, rankCount: number): Uint32Array {
  const owned = simulatedIndices(world)
  if (rankCount <= owned.length) return owned
  const first = world.entities.at.length - owned.length
  if (first + rankCount > world.capacity) {
    throw formatError(
      SAVE,
      'SAVE_TOO_LARGE',
      `needs room for ${first + rankCount} entities. Raise the "capacity" option.`,
    )
  }
  return Uint32Array.from({ length: rankCount }, (_, rank) => owned[rank] ?? first + rank)
}

/**
 * Replaces the simulated entities, their rows and their tree, and runs no hook of theirs. `successorOf` gives the saved
 * entity that takes a present one's place, or 0. It takes over the presentation-only components and children.
 */
export function applyEntities(
  world: WorldInternals,
  { entities: numbers, lastEntity, tree }: Simulation,
  ranksByNumber: Int32Array,
  staged: ReadonlyMap<Store, StagedStore>,
  unsaved: ReadonlyMap<Store, ReadonlySet<number>>,
  successorOf: (entity: Entity) => Entity,
): Uint32Array {
  const { entities, hierarchy, registry } = world
  const { at } = entities
  // The presentation-only children of simulated entities.
  const children: { index: number; successor: Entity }[] = []
  for (let index = 0; index < at.length; index++) {
    const parent = at[index] < 0 ? at[hierarchy.parent(index)] : 0
    if (!(parent > 0)) continue
    if (successorOf(parent) === 0) world.destroy(at[index])
    else children.push({ index, successor: successorOf(parent) })
  }

  const owned = indicesFor(world, numbers.length)
  // The presentation-only rows of entities that are replaced.
  const carried: { store: Store; successor: Entity; values: AnyValues }[] = []
  // By rank: 1 where the same entity stays at the same index.
  const kept = new Uint8Array(owned.length)
  for (let rank = 0; rank < owned.length; rank++) {
    const index = owned[rank]
    if (index === at.length) at.push(0)
    if (hierarchy.parent(index) >= 0) hierarchy.detach(index)
    if (at[index] !== 0 && at[index] === numbers[rank] && successorOf(at[index]) === at[index]) kept[rank] = 1
  }
  for (const { index } of children) hierarchy.detach(index)
  for (const store of registry.components) {
    const rows = staged.get(store)
    if (store.count === 0 && !rows) continue
    const ranks = rows?.ranks ?? []
    const isShown = isPresentation(store)
    const shown = unsaved.get(store)
    for (let rank = 0, row = 0; rank < owned.length; rank++) {
      const index = owned[rank]
      const isSaved = row < ranks.length && ranks[row] === rank
      if (isSaved) row++
      if (!store.has(index)) continue
      store.endAccessor(index)
      const isUnsaved = (isShown || shown?.has(index)) && (!isSaved || store === registry.base)
      if (isUnsaved && (isSaved || !kept[rank])) {
        carried.push({ store, successor: successorOf(at[index]), values: readRow(store.table, index) })
      }
      // Also where another entity takes its place, which its queries must hear of.
      if (!kept[rank] || !(isSaved || isUnsaved)) store.remove(index, !kept[rank])
    }
  }

  const { simulatedPool: pool } = entities
  pool.free.fill(0)
  pool.freeCount = 0
  pool.count = 0
  pool.last = lastEntity
  pool.lookup = ranksByNumber.slice()
  for (let rank = 0; rank < owned.length; rank++) {
    const entity = rank < numbers.length ? numbers[rank] : 0
    at[owned[rank]] = entity
    if (entity === 0) pool.addFreeIndex(owned[rank])
    else pool.lookup[entity & (pool.lookup.length - 1)] = owned[rank] + 1
    if (entity !== 0) pool.count++
  }
  for (const store of registry.components) if (staged.has(store)) fillStore(store, staged.get(store)!, owned)
  for (let i = 0; i < tree.length; i += 2) hierarchy.attach(owned[tree[i]], owned[tree[i + 1]])
  for (const { index, successor } of children) if (at[index] !== 0) hierarchy.attach(index, entities.indexOf(successor))
  hierarchy.version++
  for (const { store, successor, values } of carried) {
    const index = entities.indexOf(successor)
    if (index >= 0 && !store.has(index)) store.add(index)
    if (index >= 0) store.table.write(index, values)
  }
  return owned
}

export function fillStore(store: Store, { ranks, columns, written }: StagedStore, owned: ArrayLike<number>): void {
  const { table, changes } = store
  const indices = new Uint32Array(ranks.length)
  for (let row = 0; row < ranks.length; row++) {
    const index = owned[ranks[row]]
    indices[row] = index
    if (store.has(index)) changes.mark(index)
    else store.add(index)
    if (table.lastWritten) table.lastWritten[index] = 0
  }
  const ends = runsOf(indices)
  scatter(written, table.written, indices, ends)
  table.writtenVersion++
  // A placeholder does not know its resource's defaults, so this is what says that it holds something.
  if (store.definition.kind === 'resource' && isPlaceholder(store.definition)) table.written[0] |= IS_DECLARED
  let agreed = 0
  table.slots.forEach((slot, i) =>
    slot.columns.forEach((column, axis) => {
      scatter(columns[i][axis], column, indices, ends)
      if (slot.refresh) scatter(columns[i][axis], table.agreedColumns[agreed++], indices, ends)
    }),
  )
}
