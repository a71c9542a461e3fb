import type { AssetType } from '../assets/asset-cache.js'
import { Assets, type Lease } from '../assets/assets.js'
import { Shelf, type Shelved } from '../assets/shelf.js'
import type { Component } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import { PlaysetError } from '../errors/playset-error.js'
import { observe } from '../world/observers.js'
import type { WorldInternals } from '../world/world.js'
import type { ClipSource } from './clips.js'
import { Playback } from './playback.js'

/** How a component that can be animated gets its clips. */
export interface Role<File> {
  /** It has a `src` field. */
  readonly component: Component
  readonly asset: AssetType<File>
  /** How many files stay loaded after their last user. */
  readonly spareFiles: number
  /** Whether the clips are in that file. If not, `clipsFor` is asked at once, with none. */
  readsFile(src: string): boolean
  /** `file` is `undefined` too where it failed. `read` gives a field of the component. */
  clipsFor(
    read: (field: string) => unknown,
    file: File | undefined,
    report: (problem: string) => void,
    entity: Entity,
  ): ClipSource | undefined
}

interface Script<File> extends Shelved {
  readonly lease: Lease<File>
}

/** Loads the file of each entity with a role's component, and hands its clips to the entity's `Animator`. */
export class Cast<File> {
  readonly #shelf: Shelf<Script<File>>
  readonly #scripts = new Map<Entity, Script<File>>()
  /** Those whose `Animator` has yet to get the clips. */
  readonly #waiting = new Set<Entity>()
  readonly #reported = new Set<string>()

  constructor(
    private readonly world: WorldInternals,
    private readonly role: Role<File>,
  ) {
    this.#shelf = new Shelf(world, role.spareFiles)
    // Never within the tick that asked, so that a run is the same whether or not the file was already loaded.
    observe(world, { betweenTicks: () => this.#handOverLoaded() })
  }

  /** `undefined` while it loads, and if it failed. */
  fileOf(entity: Entity): File | undefined {
    return this.#scripts.get(entity)?.lease.value
  }

  load(entity: Entity): void {
    const src = this.#read(entity, 'src') as string
    const script = this.role.readsFile(src) ? this.#shelf.take(src, () => this.#open(src)) : undefined
    this.unload(entity)
    if (script) this.#scripts.set(entity, script)
    if (!script || (script.lease.isSettled && !this.world.ticking)) this.#handOver(entity)
    else this.#waiting.add(entity)
  }

  unload(entity: Entity): void {
    const { world } = this
    const script = this.#scripts.get(entity)
    if (script) this.#shelf.putBack(script)
    this.#scripts.delete(entity)
    this.#waiting.delete(entity)
    const playback = world.service(Playback)
    if (playback.sourceAt(world.entities.indexOf(entity))?.owner === this.role.component.name) {
      playback.setSource(entity, undefined)
    }
  }

  /** Follows restored rows. One whose file has yet to load keeps its `Animator` as it was saved. */
  restore(): void {
    const { world, role } = this
    const store = world.registry.store(role.component)
    const sources = store.table.column('src')
    const earlier = [...this.#scripts].filter(([entity]) => entity > 0)
    for (const [entity] of earlier) {
      this.#scripts.delete(entity)
      this.#waiting.delete(entity)
    }
    world.service(Playback).forget(role.component.name)
    world.entities.at.forEach((entity, index) => {
      if (entity <= 0 || !store.has(index)) return
      const src = sources[index] as string
      const script = role.readsFile(src) ? this.#shelf.take(src, () => this.#open(src)) : undefined
      if (script) this.#scripts.set(entity, script)
      if (!script || script.lease.isSettled) this.#handOver(entity)
      else this.#waiting.add(entity)
    })
    // Last, so that a file which is still in use stays loaded.
    for (const [, script] of earlier) this.#shelf.putBack(script)
  }

  #open(src: string): Script<File> {
    const lease = this.world.service(Assets).acquire(this.role.asset, src, true)
    if (!lease.isSettled) void lease.settled.then(() => this.#handOverLoaded())
    return {
      key: src,
      users: 0,
      lease,
      // One that still loads is dropped too, or it would hold the clock for nobody.
      get isWorthKeeping() {
        return lease.value !== undefined
      },
      dispose: () => lease.release(),
    }
  }

  #handOverLoaded(): void {
    this.#shelf.sweep()
    if (this.#waiting.size === 0) return
    for (const entity of this.#waiting) {
      if (this.#scripts.get(entity)!.lease.isSettled && this.#waiting.delete(entity)) this.#handOver(entity)
    }
  }

  #handOver(entity: Entity): void {
    const { world, role } = this
    const report = (problem: string): void => {
      const fault = `with ${this.#read(entity, 'src') as string}: ${problem}`
      if (this.#reported.has(fault)) return
      this.#reported.add(fault)
      world.faults.announce(new PlaysetError('INVALID_CLIP', `On ${world.describe(entity)}, ${fault}`, { entity }))
    }
    // Views draw it from here on.
    world.registry.store(role.component).changes.mark(world.entities.indexOf(entity))
    const source = role.clipsFor((field) => this.#read(entity, field), this.fileOf(entity), report, entity)
    if (source) world.service(Playback).setSource(entity, source)
  }

  /** Not through a view, which a crowd would pay for once per member. */
  #read(entity: Entity, field: string): unknown {
    const { registry, entities } = this.world
    return registry.store(this.role.component).table.column(field)[entities.indexOf(entity)]
  }
}
