import type { Entity } from '../../kernel/ecs/entities.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { withSimulatedPoses } from '../saves/camera-poses.js'
import { captureForHash } from '../saves/capture.js'
import { hashData } from '../saves/hash-data.js'
import { encodeEvents, hashSimulation } from '../saves/save-file.js'
import { saverOf } from '../saves/saving-world.js'
import { spellOut, toCanonicalJson } from '../saves/tagged-json.js'
import { isSame, type Values } from './tracks.js'

/** One value in which two states differ. */
interface StateDifference {
  /** `undefined` for what belongs to no entity, such as a resource. */
  readonly entity: Entity | undefined
  /** Such as `'Health.points'`, `'existence'` or `'random generator'`. */
  readonly field: string
  /** `undefined` where that state has no such value. An object comes as JSON, and a service's state as a hash. */
  readonly expected: unknown
  readonly actual: unknown
}

const textOf = (data: unknown): string => toCanonicalJson(data, spellOut)

/** `world.hash()` without letting React catch up first, for the moment at which a tick ends. */
export function hashState(world: WorldInternals): string {
  return withSimulatedPoses(world, () => hashSimulation(captureForHash(saverOf(world))))
}

/** All that a hash covers, each value under the name "entity field". The entity is 0 for the world's own. */
export function listState(world: WorldInternals): Values {
  return withSimulatedPoses(world, () => listSimulation(world))
}

function listSimulation(world: WorldInternals): Values {
  const simulation = captureForHash(saverOf(world))
  const { entities: numbers, tree, names, groups, stores, services } = simulation
  const values: Values = new Map()
  for (const entity of numbers) if (entity) values.set(`${entity} existence`, true)
  for (let i = 0; i < tree.length; i += 2) values.set(`${numbers[tree[i]]} parent`, numbers[tree[i + 1]])
  for (const { entity, labels } of names) values.set(`${entity} name`, labels.join())
  for (const { entity, labels } of groups) values.set(`${entity} groups`, labels.join())
  for (const { kind, name, ranks, fields } of stores) {
    const owners = Array.from(ranks, (rank) => (kind === 'resource' ? 0 : numbers[rank]))
    const { slots } = world.registry.byName.get(kind + name)!.table
    if (kind === 'component') for (const entity of owners) values.set(`${entity} ${name}`, true)
    for (const { name: field, columns, values: listed } of fields) {
      const { axes } = slots.find((slot) => slot.name === field)!.field
      const texts = listed?.map(textOf)
      columns.forEach((column, axis) => {
        const path = columns.length > 1 ? `${name}.${field}.${axes?.[axis] ?? axis}` : `${name}.${field}`
        owners.forEach((entity, row) => values.set(`${entity} ${path}`, texts ? texts[column[row]] : column[row]))
      })
    }
  }
  values.set('0 tick', simulation.tick)
  values.set('0 events', textOf(encodeEvents(simulation)))
  values.set('0 random generator', simulation.random.join())
  for (const [name, saved] of services) values.set(`0 service ${name}`, hashData(saved))
  const numbering = [simulation.lastEntity, simulation.lookupLength, simulation.doomed]
  values.set('0 order of entities', hashData([numbers, numbering, tree]))
  return values
}

/** The difference on the oldest entity that has one, or else the first of the world's own. */
export function diffStates(expected: Values, actual: Values): StateDifference | undefined {
  let first: StateDifference | undefined
  for (const name of new Set([...actual.keys(), ...expected.keys()])) {
    if (isSame(expected.get(name), actual.get(name))) continue
    const entity = parseInt(name) || undefined
    if (first && (entity ?? Infinity) >= (first.entity ?? Infinity)) continue
    first = { entity, field: name.slice(name.indexOf(' ') + 1), expected: expected.get(name), actual: actual.get(name) }
  }
  return first
}

/** Such as "Health.points of entity 3 is 4, not 5". */
export function describeDifference(world: WorldInternals, difference: StateDifference): string {
  const { entity, field, expected, actual } = difference
  const owner = entity === undefined ? 'the world' : world.describe(entity)
  return `${field} of ${owner} is ${show(actual)}, not ${show(expected)}`
}

function show(value: unknown): string {
  if (typeof value === 'string') return value.length > 200 ? `${value.slice(0, 200)}...` : value
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value)
  return value ? 'present' : 'absent'
}
