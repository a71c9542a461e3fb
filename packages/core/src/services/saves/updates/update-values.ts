// Merges three things for each field: what the old release declared, what was saved, and what this release declares.

import type { AnyValues } from '../../../kernel/ecs/schema.js'
import type { Store } from '../../../kernel/ecs/store.js'
import { readField, writtenBitAt, type Slot } from '../../../kernel/ecs/table.js'
import { fieldOfSaved, readSaved } from '../saved-fields.js'
import type { SavedField, SavedStore } from '../saved-state.js'
import { isSameToken, REF_TOKEN, tokenOf, valueInLayers } from './tokens.js'

/** One row of a store, which has just been given its saved values. */
export interface RowUpdate {
  readonly store: Store
  readonly index: number
  /** It has `definition` and `written`. */
  readonly saved: SavedStore
  readonly row: number
  /** The tokens that the old release declared: its defaults, what prefabs gave, and the props. */
  readonly before: readonly AnyValues[]
  /** The same of this release, as values. */
  readonly after: readonly AnyValues[]
}

/** The fields that the game has changed: those that now follow it, and those that keep what play wrote. */
export interface UpdatedFields {
  readonly changed: string[]
  readonly kept: string[]
}

/** Runs no hooks. */
export function updateRow({ store, index, saved, row, before, after }: RowUpdate): UpdatedFields {
  const { table, definition } = store
  const savedNames = Object.keys(saved.definition!.defaults)
  const isMigrated = saved.version < (definition.options.version ?? 1)
  const savedField = ({ name }: Slot): SavedField | undefined => saved.fields.find((field) => field.name === name)
  const savedToken = (field: SavedField): unknown => tokenOf(fieldOfSaved(field), readSaved(field, row))
  const oldToken = (field: SavedField): unknown => valueInLayers(field.name, fieldOfSaved(field), before)
  const wasWritten = ({ name }: SavedField): boolean =>
    (saved.written![row] & writtenBitAt(savedNames.indexOf(name))) !== 0
  // Features write some columns without saying which, so a value that differs from the declared one is play's too.
  const isAsDeclared = (field: SavedField): boolean =>
    isSameToken(oldToken(field), REF_TOKEN) || isSameToken(savedToken(field), oldToken(field))
  const linked = table.slots.filter((slot) => slot.refresh)

  function isUnplayed(slot: Slot): boolean {
    // Of a rotation's two forms, only one was declared, and the other was worked out from it.
    const forms = (slot.refresh ? linked : [slot]).map((form) => savedField(form)!)
    return !forms.some(wasWritten) && forms.some(isAsDeclared)
  }

  const isGiven = ({ name }: Slot): boolean => after.some((layer, i) => i > 0 && layer[name] !== undefined)
  const isWholeRowUnplayed = isMigrated && saved.fields.every((field) => !wasWritten(field) && isAsDeclared(field))
  const writes: Record<string, unknown> = {}
  const kept: string[] = []
  for (const slot of table.slots) {
    if (slot.refresh && !isGiven(slot) && linked.some(isGiven)) continue
    const { name, field } = slot
    const old = savedField(slot)
    const wanted = valueInLayers(name, field, after)
    const token = tokenOf(field, wanted)
    const present = tokenOf(field, readField(slot, index))
    const isRef = token === REF_TOKEN
    if (isSameToken(isRef ? ((wanted as AnyValues).current ?? 0) : token, present)) continue
    if (old && !isMigrated && !isRef && isSameToken(token, oldToken(old))) continue
    // What `migrate` has made of played values is play's too.
    const isUntouched = old
      ? isUnplayed(slot) && isSameToken(present, savedToken(old))
      : isSameToken(present, tokenOf(field, field.initial))
    if (isUntouched || isWholeRowUnplayed) writes[name] = wanted
    else if (!isRef) kept.push(name)
  }
  const written = table.written[index]
  table.write(index, writes)
  table.written[index] = written
  return { changed: Object.keys(writes), kept }
}
