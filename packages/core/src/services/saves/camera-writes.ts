// A camera's settings are presentation, since the player turns and zooms it between ticks. But what a tick writes to them is
// the game's doing, as is a cutscene's zoom. A load that left that alone would keep a zoom whose cutscene it has just ended.

import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { checkValues } from '../../kernel/ecs/field-values.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { Store } from '../../kernel/ecs/store.js'
import { fieldHolds, readField, readRow } from '../../kernel/ecs/table.js'
import type { World } from '../../kernel/world/world-api.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'

/** One component of one camera. */
interface WatchedRow {
  /** Its values at the last start or end of a tick. */
  readonly seen: Record<string, unknown>
  /** For each field that a tick was the last to write, the value that it had before any tick did. */
  readonly beneath: Map<string, unknown>
}

type SavedWrite = readonly [component: string, entity: Entity, field: string, value: unknown]

const isOfCamera = ({ definition }: Store): boolean => typeof definition.options.presentation === 'string'

/** Knows which settings of cameras and their controllers were written by ticks, so that a restore can undo and redo that. */
class CameraWriteLog {
  readonly #rows = new Map<Store, Map<Entity, WatchedRow>>()

  constructor(private readonly world: WorldInternals) {}

  /** Follows every kind of camera that the world has by now, from its present values on. */
  watch(): void {
    for (const store of this.world.registry.components) {
      if (isOfCamera(store) && !this.#rows.has(store)) this.#rows.set(store, new Map())
    }
    this.noteOutsideWrites()
  }

  /** Takes in what has changed since the last call. A write from outside a tick makes its field presentation again. */
  readonly noteOutsideWrites = (): void => this.#note(false)
  readonly noteTickWrites = (): void => this.#note(true)

  save(): SavedWrite[] | undefined {
    this.noteOutsideWrites()
    const writes: SavedWrite[] = []
    for (const [{ definition }, rows] of this.#rows) {
      for (const [entity, { seen, beneath }] of rows) {
        for (const field of beneath.keys()) writes.push([definition.name, entity, field, seen[field]])
      }
    }
    // The order of the maps depends on what the world has been through.
    const keyOf = (write: SavedWrite): string => write.slice(0, 3).join()
    return writes.length > 0 ? writes.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)) : undefined
  }

  /** Takes back all that ticks wrote. It runs ahead of a restore, which may give the cameras other numbers. */
  undo(): void {
    this.noteOutsideWrites()
    for (const [store, rows] of this.#rows) {
      for (const [entity, { beneath }] of rows) {
        for (const [field, value] of beneath) this.#write(store, entity, field, value)
      }
      rows.clear()
    }
  }

  /** A camera, a field or a kind of value that the game no longer has is left out. */
  redo(writes: readonly SavedWrite[] = []): void {
    this.watch()
    const stores = [...this.#rows.keys()]
    for (const [component, entity, field, value] of writes) {
      const store = stores.find(({ definition }) => definition.name === component)
      const row = store && this.#rows.get(store)!.get(entity)
      if (!row || !Object.hasOwn(row.seen, field)) continue
      try {
        checkValues(component, store.definition.fields, { [field]: value })
      } catch (cause) {
        if (cause instanceof PlaysetError) continue
        throw cause
      }
      if (!row.beneath.has(field)) row.beneath.set(field, row.seen[field])
      this.#write(store, entity, field, value)
      row.seen[field] = readRow(store.table, this.world.entities.indexOf(entity))[field]
    }
  }

  #write(store: Store, entity: Entity, field: string, value: unknown): void {
    const index = this.world.entities.indexOf(entity)
    store.table.write(index, { [field]: value })
    store.changes.mark(index)
  }

  #note(isByTick: boolean): void {
    const { world } = this
    for (const [store, rows] of this.#rows) {
      for (const [entity, { seen, beneath }] of rows) {
        const index = world.entities.indexOf(entity)
        if (index < 0 || !store.has(index)) {
          rows.delete(entity)
          continue
        }
        for (const slot of store.table.slots) {
          const { name } = slot
          // A hot reload may have added the field.
          if (!(name in seen)) seen[name] = readField(slot, index)
          if (fieldHolds(slot, index, seen[name])) continue
          if (!isByTick) beneath.delete(name)
          else if (!beneath.has(name)) beneath.set(name, seen[name])
          seen[name] = readField(slot, index)
        }
      }
      if (rows.size === store.count) continue
      for (const entity of world.query(store.definition as Component).entities) {
        if (entity < 0 || rows.has(entity)) continue
        rows.set(entity, { seen: readRow(store.table, world.entities.indexOf(entity)), beneath: new Map() })
      }
    }
  }
}

export const CameraWrites = /* @__PURE__ */ defineService('playset/CameraWrites', {
  create(world) {
    const log = new CameraWriteLog(internalsOf(world))
    const observer = { tickWillStart: log.noteOutsideWrites, tickEnded: log.noteTickWrites }
    world.observe(observer, { name: 'playset/camera-writes', after: '*' })
    return log
  },
  save: (log) => log.save(),
  hash: () => undefined,
  restore: (log, saved) => log.redo(saved as SavedWrite[] | undefined),
})

/** Starts the log once the world has a kind of camera, so that one without any does no more than count its components. */
export function watchForCameras(world: WorldInternals): void {
  let checked = 0
  const tickWillStart = (): void => {
    const { components } = world.registry
    for (; checked < components.length; checked++) {
      if (isOfCamera(components[checked])) world.service(CameraWrites).watch()
    }
  }
  world.observe({ tickWillStart }, { name: 'playset/camera-watch' })
}

/**
 * Runs `write`, and has saves hold what it writes to the settings of cameras, as they hold what a tick writes. It is for
 * the game's own doing between ticks, such as a cutscene that a button starts or skips.
 */
export function withSavedCameraWrites<Result>(world: World, write: () => Result): Result {
  if (world.ticking || !internalsOf(world).registry.components.some(isOfCamera)) return write()
  const log = world.service(CameraWrites)
  log.watch()
  try {
    return write()
  } finally {
    log.noteTickWrites()
  }
}
