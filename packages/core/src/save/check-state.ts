import type { WorldInternals } from '../world/world.js'
import { formatError, unpack } from './container.js'
import { SAVE, type Placement, type SavedState, type Simulation } from './saved-state.js'

const MAX_LOOKUP = 2 ** 26

function need(condition: unknown): asserts condition {
  if (!condition) throw new Error('It breaks a rule of the format.')
}

export const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0
const isText = (value: unknown): boolean => typeof value === 'string'

/**
 * A checksum shows that nothing was damaged, but not that a world wrote it. So all that `apply` relies on is checked
 * here, before anything changes. Gives the simulated pool's table from numbers to ranks + 1.
 */
export function checkState(world: WorldInternals, state: SavedState): Int32Array {
  let lookup: Int32Array
  try {
    lookup = checkEntities(state[0])
    checkRest(state[0], state[1]!)
  } catch (cause) {
    throw formatError(SAVE, 'SAVE_CORRUPT', 'is damaged. Use another copy.', cause)
  }
  const [[, tickRate]] = state[0]
  if (tickRate === world.tickRate) return lookup
  throw formatError(
    SAVE,
    'SAVE_INCOMPATIBLE',
    `was made at ${tickRate} ticks a second. Give the world that "tickRate".`,
  )
}

/** Throws unless the bytes are a sound save at this world's tick rate. */
export function checkSave(world: WorldInternals, bytes: Uint8Array): void {
  checkState(world, unpack(SAVE, bytes) as SavedState)
}

function checkEntities([, [numbers, last, lookupLength, doomed], tree, labels, stores]: Simulation): Int32Array {
  need(numbers instanceof Float64Array && tree instanceof Uint32Array && isCount(last))
  need(lookupLength >= 1024 && lookupLength <= MAX_LOOKUP && (lookupLength & (lookupLength - 1)) === 0)
  const lookup = new Int32Array(lookupLength)
  let living = 0
  for (let rank = 0; rank < numbers.length; rank++) {
    const entity = numbers[rank]
    if (entity === 0) continue
    need(entity > 0 && entity <= last && Number.isInteger(entity) && lookup[entity & (lookupLength - 1)] === 0)
    lookup[entity & (lookupLength - 1)] = rank + 1
    living++
  }
  need(living * 2 <= lookupLength)
  const isAlive = (entity: number): boolean => entity > 0 && numbers[lookup[entity & (lookupLength - 1)] - 1] === entity
  need(doomed.every(isAlive) && labels.length === 2)
  for (const list of labels) need(list.every(([entity, names]) => isAlive(entity) && names.every(isText)))

  // A child that has not been seen before, as either, cannot close a cycle.
  const seen = new Uint8Array(numbers.length)
  for (let i = 0; i < tree.length; i += 2) {
    seen[tree[i + 1]] = 1
    need(numbers[tree[i]] > 0 && numbers[tree[i + 1]] > 0 && seen[tree[i]]++ === 0)
  }

  let transforms = 0
  for (const [kind, name, version, ranks, fields] of stores) {
    need(isText(name) && isCount(version) && ranks instanceof Uint32Array)
    need(kind === 'component' || (kind === 'resource' && ranks.join() === '0'))
    for (let row = 0; kind === 'component' && row < ranks.length; row++) {
      need(numbers[ranks[row]] > 0 && (row === 0 || ranks[row] > ranks[row - 1]))
    }
    for (const [, fieldKind, columns, values] of fields) {
      need(
        columns.length > 0 && columns.every((column) => ArrayBuffer.isView(column) && column.length === ranks.length),
      )
      need(['string', 'color', 'object', 'target'].includes(fieldKind) === Array.isArray(values))
      need(!values || (columns[0] instanceof Uint32Array && columns[0].every((place) => place < values.length)))
    }
    if (kind === 'component' && name === 'playset/Transform') need((transforms += ranks.length) === living)
  }
  need(transforms === living)
  return lookup
}

function checkRest(simulation: Simulation, [[scopes, delayedScopes], [cursors, ...ends], declared]: Placement): void {
  const [[tick, , random], [numbers], , , , [recent, delayed], input, services] = simulation
  need(isCount(tick) && random instanceof Int32Array && random.length === 4)
  need([...recent, ...delayed].every(([name, values]) => isText(name) && typeof values === 'object' && values))
  need(delayed.every(([, , dueTick]) => isCount(dueTick)) && delayedScopes.length === delayed.length)
  need(
    input.every(([name, reading, set]) => isText(name) && [...reading, ...set!].filter(Number.isFinite).length === 5),
  )
  need(services.every(([name]) => isText(name)) && scopes.length === numbers.length && ends.length === 2)
  need([...cursors.map(([, seen]) => seen), ...ends].every((seen) => isCount(seen) && seen <= recent.length))
  need(declared === null || declared.every(([identity, entity]) => isText(identity) && isCount(entity)))
}
