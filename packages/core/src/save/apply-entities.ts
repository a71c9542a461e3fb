import type { Entity } from '../ecs/entities.js'
import type { Store } from '../ecs/store.js'
import { readRow } from '../ecs/table.js'
import type { WorldInternals } from '../world/world.js'
import { runsOf, scatter } from './columns.js'
import { formatError } from './container.js'
import { SAVE, type Simulation } from './saved-state.js'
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
 * Replaces the simulated entities, their rows and their tree, and runs no hook of theirs. `heirOf` gives the saved
 * entity that takes over what is presentation on or under a present one, or 0.
 */
export function applyEntities(
  world: WorldInternals,
  [, [numbers, last], tree]: Simulation,
  ranksByNumber: Int32Array,
  staged: ReadonlyMap<Store, StagedStore>,
  unsaved: ReadonlyMap<Store, ReadonlySet<number>>,
  heirOf: (entity: Entity) => Entity,
): Uint32Array {
  const { entities, hierarchy, registry } = world
  const { at } = entities
  const hangers: [index: number, heir: Entity][] = []
  for (let index = 0; index < at.length; index++) {
    const parent = at[index] < 0 ? at[hierarchy.parent(index)] : 0
    if (!(parent > 0)) continue
    if (heirOf(parent) === 0) world.destroy(at[index])
    else hangers.push([index, heirOf(parent)])
  }

  const owned = indicesFor(world, numbers.length)
  const carried: [store: Store, heir: Entity, values: Record<string, unknown>][] = []
  const kept = new Uint8Array(owned.length)
  for (let rank = 0; rank < owned.length; rank++) {
    const index = owned[rank]
    if (index === at.length) at.push(0)
    if (hierarchy.parent(index) >= 0) hierarchy.detach(index)
    if (at[index] !== 0 && at[index] === numbers[rank] && heirOf(at[index]) === at[index]) kept[rank] = 1
  }
  for (const [index] of hangers) hierarchy.detach(index)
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
      store.endView(index)
      const isUnsaved = (isShown || shown?.has(index)) && (!isSaved || store === registry.base)
      if (isUnsaved && (isSaved || !kept[rank])) carried.push([store, heirOf(at[index]), readRow(store.table, index)])
      // Also where another entity takes its place, which its queries must hear of.
      if (!kept[rank] || !(isSaved || isUnsaved)) store.remove(index, !kept[rank])
    }
  }

  const { simulatedPool: pool } = entities
  pool.free.fill(0)
  pool.freeCount = pool.count = 0
  pool.last = last
  pool.lookup = ranksByNumber.slice()
  for (let rank = 0; rank < owned.length; rank++) {
    const entity = (at[owned[rank]] = rank < numbers.length ? numbers[rank] : 0)
    if (entity === 0) pool.addFreeIndex(owned[rank])
    else pool.lookup[entity & (pool.lookup.length - 1)] = owned[rank] + 1
    if (entity !== 0) pool.count++
  }
  for (const store of registry.components) if (staged.has(store)) fillStore(store, staged.get(store)!, owned)
  for (let i = 0; i < tree.length; i += 2) hierarchy.attach(owned[tree[i]], owned[tree[i + 1]])
  for (const [index, heir] of hangers) if (at[index] !== 0) hierarchy.attach(index, entities.indexOf(heir))
  hierarchy.version++
  for (const [store, heir, values] of carried) {
    const index = entities.indexOf(heir)
    if (index >= 0 && !store.has(index)) store.add(index)
    if (index >= 0) store.table.write(index, values)
  }
  return owned
}

export function fillStore(store: Store, { ranks, columns }: StagedStore, owned: ArrayLike<number>): void {
  const { table, changes } = store
  const indices = new Uint32Array(ranks.length)
  for (let row = 0; row < ranks.length; row++) {
    const index = (indices[row] = owned[ranks[row]])
    if (store.has(index)) changes.mark(index)
    else store.add(index)
    if (table.lastWritten) table.lastWritten[index] = 0
  }
  const ends = runsOf(indices)
  let agreed = 0
  table.slots.forEach((slot, i) =>
    slot.columns.forEach((column, axis) => {
      scatter(columns[i][axis], column, indices, ends)
      if (slot.refresh) scatter(columns[i][axis], table.agreedColumns[agreed++], indices, ends)
    }),
  )
}
