import type { AnyValues } from '../../kernel/ecs/schema.js'
import { Transform } from '../../kernel/scene/transform.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { damagedError, formatError } from './container.js'
import { readSave, SAVE } from './save-file.js'
import type { SavedState, Simulation } from './saved-state.js'

const MAX_LOOKUP = 2 ** 26

function need(condition: unknown): asserts condition {
  if (!condition) throw new Error('It breaks a rule of the format.')
}

export const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0
const isText = (value: unknown): boolean => typeof value === 'string'
const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null

/**
 * A checksum shows that nothing was damaged, but not that a world wrote it. So all that `apply` relies on is checked
 * here, before anything changes. Gives the simulated pool's table from numbers to ranks + 1.
 */
export function checkState(world: WorldInternals, state: SavedState): Int32Array {
  let lookup: Int32Array
  try {
    lookup = checkEntities(state.simulation)
    checkStores(state.simulation)
    checkRest(state)
  } catch (cause) {
    throw damagedError(SAVE, cause)
  }
  const saved = { ...state.placement.options, tickRate: state.simulation.tickRate }
  const present: AnyValues = { ...world.fixedOptions, tickRate: world.tickRate }
  for (const [name, value] of Object.entries(saved)) {
    if (value === present[name]) continue
    const problem = `was made with the "${name}" ${JSON.stringify(value)}, and this world has ${JSON.stringify(present[name])}.`
    throw formatError(SAVE, 'SAVE_INCOMPATIBLE', `${problem} Give the world that option.`)
  }
  return lookup
}

/** Throws unless the bytes are a sound save from a world with this one's options. */
export function checkSave(world: WorldInternals, bytes: Uint8Array): void {
  checkState(world, readSave(bytes))
}

function checkEntities(simulation: Simulation): Int32Array {
  const { entities: numbers, lastEntity: last, lookupLength, doomed, tree } = simulation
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
  need(doomed.every(isAlive))
  for (const { entity, labels } of [...simulation.names, ...simulation.groups])
    need(isAlive(entity) && labels.every(isText))

  // A child that has not been seen before, as either, cannot close a cycle.
  const seen = new Uint8Array(numbers.length)
  for (let i = 0; i < tree.length; i += 2) {
    seen[tree[i + 1]] = 1
    need(numbers[tree[i]] > 0 && numbers[tree[i + 1]] > 0 && seen[tree[i]]++ === 0)
  }

  return lookup
}

function checkStores({ entities: numbers, stores }: Simulation): void {
  const living = numbers.reduce((count, entity) => count + Number(entity !== 0), 0)
  let transforms = 0
  for (const { kind, name, version, ranks, fields, written, definition } of stores) {
    need(isText(name) && isCount(version) && ranks instanceof Uint32Array)
    need(written === undefined || (ArrayBuffer.isView(written) && written.length === ranks.length))
    need(!definition || (written && [definition.defaults, ...definition.requires.values()].every(isObject)))
    need(kind === 'component' || (kind === 'resource' && ranks.join() === '0'))
    for (let row = 0; kind === 'component' && row < ranks.length; row++) {
      need(numbers[ranks[row]] > 0 && (row === 0 || ranks[row] > ranks[row - 1]))
    }
    for (const { kind: fieldKind, columns, values } of fields) {
      need(
        columns.length > 0 && columns.every((column) => ArrayBuffer.isView(column) && column.length === ranks.length),
      )
      need(['string', 'color', 'object', 'target'].includes(fieldKind) === Array.isArray(values))
      need(!values || (columns[0] instanceof Uint32Array && columns[0].every((place) => place < values.length)))
    }
    if (kind === 'component' && name === Transform.name) transforms += ranks.length
  }
  need(transforms === living)
}

function checkRest({ simulation, placement }: SavedState): void {
  const { random, recentEvents, delayedEvents } = simulation
  need(isCount(simulation.tick) && random instanceof Int32Array && random.length === 4)
  for (const { name, values } of [...recentEvents, ...delayedEvents]) {
    need(isText(name) && isObject(values))
  }
  need(delayedEvents.every(({ dueTick, whileFrozen }) => isCount(dueTick) && typeof whileFrozen === 'boolean'))
  for (const { repetition } of delayedEvents) {
    need(!repetition || (isCount(repetition.interval) && (isCount(repetition.times) || repetition.times === Infinity)))
  }
  for (const { sample, pending } of simulation.controls) {
    need(isText(sample.name) && [sample.x, sample.y, pending?.x, pending?.y].every(Number.isFinite))
  }
  need([...simulation.services.keys()].every(isText))

  need(placement.entityScopes.length === simulation.entities.length)
  need(placement.delayedScopes.length === delayedEvents.length)
  need(isCount(placement.lastId) && placement.delayedIds.length === delayedEvents.length)
  need(placement.delayedIds.every((id) => isCount(id) && id <= placement.lastId))
  const counts = [...placement.seenBySystem.map(({ seen }) => seen), placement.seenAtEnd, placement.delivered]
  need(counts.every((count) => isCount(count) && count <= recentEvents.length))
  for (const entity of placement.tree.entities) need(isCount(entity))
  need(placement.started.every(({ name }) => isText(name)) && isObject(placement.options))
}
