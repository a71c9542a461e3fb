// Brings a restored world up to date with the game that runs it. What play has written stays, and all else follows.

import type { Component, ComponentEntry } from '../../../kernel/ecs/definitions.js'
import type { Entity } from '../../../kernel/ecs/entities.js'
import { storesAt } from '../../../kernel/ecs/registry.js'
import type { AnyValues } from '../../../kernel/ecs/schema.js'
import type { Store } from '../../../kernel/ecs/store.js'
import { IS_DECLARED } from '../../../kernel/ecs/table.js'
import type { WorldInternals } from '../../../kernel/world/world.js'
import { decodeDeclaration, pathOf, shortName, type SavedDeclaration } from '../declared-tree.js'
import type { Declaration } from '../declared.js'
import { isPlaceholder } from '../placeholder.js'
import type { SavedDefinition, SavedStore } from '../saved-state.js'
import type { TreeBinding } from '../tree-binding.js'
import { isPresentation } from '../unsaved.js'
import { emptyReport, type Note, type OpenReport } from './report.js'
import { defaultsOf, describeDefinition, valueInLayers } from './tokens.js'
import { updateRow } from './update-values.js'

/** A world as a restore has just written it. */
export interface RestoredRows {
  readonly stores: ReadonlyMap<Store, SavedStore>
  /** The entity index of each rank. */
  readonly indices: Uint32Array
  /** The rows that are presentation, and so were not saved. */
  readonly unsaved: ReadonlyMap<Store, ReadonlySet<number>>
}

/** An entity that the game may declare differently than it did. */
interface Subject {
  readonly entity: Entity
  /** Starts its lines of the report. Spawned entities share theirs. */
  readonly prefix: string
  readonly before: SavedDeclaration
  readonly after: Declaration
}

/** The components that each one requires, with the values that it gives them. */
type Requirements = (name: string) => ReadonlyMap<string, AnyValues>

const NOTHING_DECLARED = { name: undefined, groups: [], tags: /* @__PURE__ */ new Map<never, never>() }

const textOf = ({ defaults, requires }: SavedDefinition): string => JSON.stringify([defaults, [...requires]])

/** Whether a store's definition declares other things than the saved one did. Version 1 does not say. */
function hasChanged(store: Store, { definition, version }: SavedStore): boolean {
  if (!definition) return false
  return (
    version !== (store.definition.options.version ?? 1) || textOf(definition) !== textOf(describeDefinition(store)!)
  )
}

/** What some components give to one of their parts. A prefab wins over the prefabs that it requires. */
function prefabLayers(part: string, names: readonly string[], requirementsOf: Requirements): AnyValues[] {
  const prefabs = names.filter((name) => requirementsOf(name).has(part))
  const outermost = prefabs.filter((inner) => !prefabs.some((outer) => requirementsOf(outer).has(inner)))
  return outermost.map((name) => requirementsOf(name).get(part)!)
}

/**
 * The differences between a save and the game, for one writing of that save. Values are updated at once, before services
 * see them, so that none loads a file that the game no longer has. Components come and go later, with their hooks.
 */
export class GameUpdate {
  /** The entities that got other values. */
  readonly updated = new Set<Entity>()
  readonly report: OpenReport = emptyReport()
  readonly #noted = new Set<string>()
  readonly #savedByName = new Map<string, SavedStore>()
  readonly #laterSteps: (() => void)[] = []

  constructor(
    private readonly world: WorldInternals,
    private readonly rows: RestoredRows,
  ) {
    for (const saved of rows.stores.values()) if (saved.kind === 'component') this.#savedByName.set(saved.name, saved)
  }

  /** `declared` has the saved entities that JSX declared, and `binding` says what declares them now. */
  updateValues(declared: Iterable<Entity>, binding: TreeBinding | undefined): void {
    const { world, rows } = this
    const changed = [...rows.stores].filter(([store, saved]) => hasChanged(store, saved))
    const indices = new Set<number>()
    for (const [store, saved] of changed) {
      if (saved.kind === 'component') for (const rank of saved.ranks) indices.add(rows.indices[rank])
      else this.#updateRow(store, 0, 0, '', [saved.definition!.defaults], [defaultsOf(store.definition.fields)])
    }
    // Version 1 does not say what was declared, so all that it holds counts as played.
    if (binding?.savedTree.bytes && (indices.size > 0 || !binding.isUnchanged)) this.#updateDeclared(binding, indices)
    if (indices.size === 0) return
    for (const entity of declared) indices.delete(world.entities.indexOf(entity))
    for (const index of [...indices].toSorted((a, b) => a - b)) {
      const entity = world.entities.at[index]
      this.#updateEntity({ entity, prefix: '', before: NOTHING_DECLARED, after: NOTHING_DECLARED })
    }
  }

  /** Adds and removes components, and changes names and groups. */
  finish(): void {
    for (const step of this.#laterSteps) step()
  }

  readonly #note: Note = (finding, line) => {
    if (!this.#noted.has(finding + line)) this.report[finding].push(line)
    this.#noted.add(finding + line)
  }

  /** `redefined` has the indices of the entities with a component whose definition has changed. */
  #updateDeclared(binding: TreeBinding, redefined: ReadonlySet<number>): void {
    const { nodes } = binding.mounted
    nodes.forEach(({ handle, text }, at) => {
      if (!binding.isSure(at) || handle.entity === 0) return
      const oldText = binding.saved.nodes[binding.pairs[at]].text
      // A ref may now lead to another entity.
      if (text === oldText && !redefined.has(handle.index) && !text.includes('{"ref":true}')) return
      const prefix = `${pathOf(nodes, at)} `
      this.#updateEntity({
        entity: handle.entity,
        prefix,
        before: decodeDeclaration(oldText)!,
        after: handle.declaration(),
      })
    })
  }

  readonly #oldRequirements: Requirements = (name) => this.#savedByName.get(name)?.definition?.requires ?? new Map()

  readonly #newRequirements: Requirements = (name) => {
    const store = this.#storeNamed(name)
    if (isPlaceholder(store.definition)) return describeDefinition(store)?.requires ?? new Map()
    return new Map(store.requirements.map(({ store: part, values = {} }) => [part.definition.name, values]))
  }

  #storeNamed(name: string): Store {
    return this.world.registry.byName.get(`component${name}`)!
  }

  #updateEntity(subject: Subject): void {
    const { world, rows } = this
    const { entity, prefix, before, after } = subject
    const index = world.entities.indexOf(entity)
    const stores = storesAt(world.registry, index).filter((store) => !isPresentation(store) && rows.stores.has(store))
    const isLent = (store: Store): boolean => rows.unsaved.get(store)?.has(index) ?? false
    const present = stores.filter((store) => !isLent(store)).map(({ definition }) => definition.name)
    const tags = new Map(Array.from(after.tags, ([{ definition }, values]) => [definition.name, values]))
    const withParts = (names: readonly string[], requirementsOf: Requirements): string[] =>
      names.flatMap((name) => [...requirementsOf(name).keys()])

    const declaredBefore = new Set([...before.tags.keys(), ...withParts(present, this.#oldRequirements)])
    const staying = present.filter((name) => {
      const store = this.#storeNamed(name)
      const isFromPlay = !(store.table.written[index] & IS_DECLARED) || !declaredBefore.has(name)
      return isFromPlay || tags.has(name) || store === world.registry.base || isPlaceholder(store.definition)
    })
    const roots = [...staying, ...[...tags.keys()].filter((name) => !declaredBefore.has(name))]
    const declaredNow = new Set([...tags.keys(), ...withParts(roots, this.#newRequirements)])
    const layersOf = (name: string): AnyValues[] => [
      defaultsOf(this.#storeNamed(name).definition.fields),
      ...prefabLayers(name, roots, this.#newRequirements),
      tags.get(name) ?? {},
    ]

    const dropped = present.filter((name) => !staying.includes(name) && !declaredNow.has(name))
    for (const name of present) {
      const store = this.#storeNamed(name)
      const saved = rows.stores.get(store)!
      if (dropped.includes(name) || !saved.definition || isPlaceholder(store.definition)) continue
      const oldLayers = [
        saved.definition.defaults,
        ...prefabLayers(name, present, this.#oldRequirements),
        before.tags.get(name) ?? {},
      ]
      const row = lowerBound(saved.ranks, lowerBound(rows.indices, index))
      this.#updateRow(store, index, row, prefix, oldLayers, layersOf(name))
    }
    const isAbsent = (name: string): boolean => this.#storeNamed(name)?.has(index) === false
    const added = [...declaredNow].filter((name) => !declaredBefore.has(name) && isAbsent(name))
    this.#laterSteps.push(() => {
      if (world.isAlive(entity)) this.#updateLabels(subject)
      for (const name of dropped) world.remove(entity, this.#storeNamed(name).definition as Component)
      if (world.isAlive(entity) && added.length > 0)
        this.#add(entity, new Map(added.map((name) => [name, layersOf(name)])))
      for (const name of dropped) this.#note('dropped', prefix + shortName(name))
      for (const name of added) this.#note('added', prefix + shortName(name))
    })
  }

  #updateRow(store: Store, index: number, row: number, prefix: string, before: AnyValues[], after: AnyValues[]): void {
    const saved = this.rows.stores.get(store)!
    const { changed, kept } = updateRow({ store, index, saved, row, before, after })
    for (const name of changed) this.#note('changed', `${prefix}${shortName(saved.name)}.${name}`)
    for (const name of kept) this.#note('kept', `${prefix}${shortName(saved.name)}.${name}`)
    if (changed.length > 0 && saved.kind === 'component') this.updated.add(this.world.entities.at[index])
  }

  #add(entity: Entity, layersByName: ReadonlyMap<string, readonly AnyValues[]>): void {
    const { world } = this
    const entries = Array.from(layersByName, ([name, layers]) => {
      const { definition } = this.#storeNamed(name)
      const values = Object.entries(definition.fields).map(([key, field]) => [key, valueInLayers(key, field, layers)])
      return [definition as Component, Object.fromEntries(values) as AnyValues] as const satisfies ComponentEntry
    })
    world.addAll(entity, entries)
    if (!world.isAlive(entity)) return
    for (const [component, values] of entries)
      world.registry.store(component).table.declare(world.entities.indexOf(entity), values)
  }

  #updateLabels({ entity, prefix, before, after }: Subject): void {
    const { world } = this
    if (after.name !== before.name) {
      const isUntouched = world.nameOf(entity) === before.name
      if (isUntouched) world.setName(entity, after.name)
      this.#note(isUntouched ? 'changed' : 'kept', `${prefix}name`)
    }
    for (const group of before.groups.filter((name) => !after.groups.includes(name))) {
      world.removeFromGroup(entity, group)
      this.#note('dropped', `${prefix}group ${group}`)
    }
    for (const group of after.groups.filter((name) => !before.groups.includes(name))) {
      world.addToGroup(entity, group)
      this.#note('added', `${prefix}group ${group}`)
    }
  }
}

/** The position of a value in an ascending list. */
function lowerBound(sorted: ArrayLike<number>, value: number): number {
  let low = 0
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1
    if (sorted[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}
