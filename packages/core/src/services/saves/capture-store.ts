import { isSameData, type NumberArray } from '../../kernel/ecs/plain-data.js'
import type { Store } from '../../kernel/ecs/store.js'
import { readField, type Slot } from '../../kernel/ecs/table.js'
import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import { gather, runsOf } from './columns.js'
import { hashData } from './hash-data.js'
import type { ValuesBeneath } from './overlays.js'
import { isPlaceholder } from './placeholder.js'
import type { SavedColumn, SavedField, SavedStore } from './saved-state.js'
import { spellOut, toCanonicalJson, toJson } from './tagged-json.js'
import { describeDefinition } from './updates/tokens.js'

interface CaptureOptions {
  /** A hash takes the values alone: not who wrote them, nor the order of their keys. */
  readonly forHash: boolean
  /** The rows that are presentation. */
  readonly unsaved?: Set<number> | undefined
  readonly beneath?: ValuesBeneath | undefined
}

/** The rows of a store at `owned`, the index of each rank, or `undefined` if it has none or is an untouched resource. */
export function captureStore(
  store: Store,
  owned: Uint32Array,
  { forHash, unsaved, beneath }: CaptureOptions,
): SavedStore | undefined {
  const { definition, table } = store
  const isBase = table.lastWritten !== undefined
  const allRanks = new Uint32Array(store.count)
  const allIndices = new Uint32Array(store.count)
  let count = 0
  for (let rank = 0; rank < owned.length; rank++) {
    if (!store.has(owned[rank]) || (!isBase && unsaved?.has(owned[rank]))) continue
    allRanks[count] = rank
    allIndices[count++] = owned[rank]
  }
  if (count === 0 || (definition.kind === 'resource' && isUntouched(store, forHash))) return undefined

  const indices = allIndices.subarray(0, count)
  const ends = runsOf(indices)
  for (const { refresh } of table.slots) for (let row = 0; refresh && row < count; row++) refresh(indices[row])
  const fields = table.slots.map((live): SavedField => {
    const slot = beneath?.size ? uncovered(live, beneath, indices[count - 1] + 1) : live
    const { name, field } = slot
    if (Array.isArray(slot.columns[0]))
      return { name, kind: field.kind, ...listValues(definition.name, slot, indices, forHash) }
    const columns = slot.columns.map((column, axis) => {
      const packed = gather(column as SavedColumn, indices, ends)
      if (!isBase || !unsaved) return packed
      // Every entity has a Transform, so one that is presentation is saved as the default.
      const copy = packed.buffer === (column as SavedColumn).buffer ? packed.slice() : packed
      const initial = (field.initial as Record<string, number>)[field.axes![axis]]
      for (const index of unsaved) copy[indices.indexOf(index)] = initial
      return copy
    })
    return { name, kind: field.kind, columns }
  })
  fields.sort((a, b) => (a.name < b.name ? -1 : 1))
  const { kind, name, options } = definition
  const saved = { kind, name, version: options.version ?? 1, ranks: allRanks.subarray(0, count), fields }
  if (forHash) return saved
  store.changes.markLentWrites()
  const written = gather(table.written, indices, ends) as Int32Array
  return {
    ...saved,
    written: table.slots.length < 8 ? new Uint8Array(written) : written,
    definition: describeDefinition(store),
  }
}

/** A field without the props that `<Each>` has laid over it. A column that has any is copied, up to `rowCount`. */
function uncovered(slot: Slot, beneath: ValuesBeneath, rowCount: number): Slot {
  const columns = slot.columns.map((column) => {
    const values = beneath.get(column)
    if (!values) return column
    const copy = (column as unknown[]).slice(0, rowCount)
    for (const [index, value] of values) copy[index] = value
    return copy
  })
  return { ...slot, columns }
}

/** A resource that play has brought back to its defaults is saved, since the next release may have others. */
function isUntouched({ definition, table }: Store, forHash: boolean): boolean {
  if (isPlaceholder(definition)) return table.written[0] === 0
  return (
    (forHash || table.written[0] === 0) &&
    table.slots.every((slot) => isSameData(readField(slot, 0), slot.field.initial, forHash))
  )
}

const NEGATIVE_ZERO = {}

/** A longer typed array is spelt out only to tell apart values with the same hash. */
const MAX_SPELT_LENGTH = 64

const abridge = (array: NumberArray): string => (array.length > MAX_SPELT_LENGTH ? hashData(array) : spellOut(array))

/** Each distinct value once, by its content, and each row's place among them. */
function listValues(
  owner: string,
  slot: Slot,
  indices: Uint32Array,
  forHash: boolean,
): Pick<SavedField, 'columns' | 'values'> {
  const [column] = slot.columns
  const places = new Uint32Array(indices.length)
  const values: unknown[] = []
  const byIdentity = new Map<unknown, number>()
  const byContent = new Map<string, number>()
  const encode = forHash ? toCanonicalJson : toJson
  try {
    for (let row = 0; row < indices.length; row++) {
      const value = column[indices[row]]
      const isRepeat = row > 0 && Object.is(value, column[indices[row - 1]])
      // A map takes -0 for 0.
      const key = Object.is(value, -0) ? NEGATIVE_ZERO : value
      let place = isRepeat ? places[row - 1] : byIdentity.get(key)
      if (place === undefined) {
        let content = encode(value, abridge)
        const alike = byContent.get(content)
        // Different arrays can have one hash.
        if (alike !== undefined && !isSameData(values[alike], value)) {
          const whole = encode(value, spellOut)
          if (whole !== encode(values[alike], spellOut)) content = whole
        }
        place = byContent.get(content) ?? values.push(value) - 1
        byContent.set(content, place)
        byIdentity.set(key, place)
      }
      places[row] = place
    }
  } catch (cause) {
    const message = `${owner}.${slot.name} cannot be saved: ${messageOf(cause)}. Use arrays and plain objects.`
    throw new PlaysetError('NOT_SAVEABLE', message, { cause })
  }
  return { columns: [places], values }
}
