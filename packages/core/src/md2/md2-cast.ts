import { Playback } from '../animation/playback.js'
import { Assets, type Lease } from '../assets/assets.js'
import type { Entity } from '../ecs/entities.js'
import { defineService } from '../ecs/services.js'
import { PlaysetError } from '../errors/playset-error.js'
import { observe } from '../world/observers.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { md2Asset } from './md2-asset.js'
import { Md2Character } from './md2-character.js'
import { md2ClipSource, type Md2Clips } from './md2-clip-source.js'
import type { Md2Model } from './parse-md2.js'

/** Loads the model of each `Md2Character`, and hands its clips to the entity's `Animator`. */
class Cast {
  readonly #leases = new Map<Entity, Lease<Md2Model>>()
  /** Those whose `Animator` has yet to get the clips. */
  readonly #waiting = new Set<Entity>()
  readonly #awaited = new WeakSet<Promise<void>>()
  readonly #reported = new Set<string>()

  constructor(private readonly world: WorldInternals) {
    // Never within the tick that asked, so that a run is the same whether or not the file was already loaded.
    observe(world, { betweenTicks: () => this.#handOverClips() })
  }

  /** `undefined` while it loads, and if it failed. */
  modelOf(entity: Entity): Md2Model | undefined {
    return this.#leases.get(entity)?.value
  }

  load(entity: Entity): void {
    const { world } = this
    const { src } = this.#valuesOf(entity)
    const lease = src ? world.service(Assets).acquire(md2Asset, src, true) : undefined
    this.unload(entity)
    if (!lease) return
    this.#leases.set(entity, lease)
    if (lease.isSettled && !world.ticking) return this.#handOver(entity, lease)
    this.#waiting.add(entity)
    if (lease.isSettled || this.#awaited.has(lease.settled)) return
    this.#awaited.add(lease.settled)
    void lease.settled.then(() => this.#handOverClips())
  }

  unload(entity: Entity): void {
    this.#leases.get(entity)?.release()
    this.#waiting.delete(entity)
    if (this.#leases.delete(entity)) this.world.service(Playback).setSource(entity, undefined)
  }

  #handOverClips(): void {
    if (this.#waiting.size === 0) return
    for (const entity of this.#waiting) {
      const lease = this.#leases.get(entity)!
      if (lease.isSettled && this.#waiting.delete(entity)) this.#handOver(entity, lease)
    }
  }

  #handOver(entity: Entity, lease: Lease<Md2Model>): void {
    const { world } = this
    const { src, clips } = this.#valuesOf(entity)
    const report = (problem: string): void => {
      if (this.#reported.has(src + problem)) return
      this.#reported.add(src + problem)
      const message = `On ${world.describe(entity)}, with ${src}: ${problem}`
      world.faults.announce(new PlaysetError('INVALID_CLIP', message, { entity }))
    }
    // Views draw it from here on.
    world.registry.store(Md2Character).changes.mark(world.entities.indexOf(entity))
    world.service(Playback).setSource(entity, md2ClipSource(src, lease.value, clips, report))
  }

  /** Not through a view, which a crowd would pay for once per character. */
  #valuesOf(entity: Entity): { src: string; clips: Md2Clips } {
    const { slotNamed } = this.world.registry.store(Md2Character).table
    const index = this.world.entities.indexOf(entity)
    const read = (field: string): unknown => slotNamed.get(field)!.columns[0][index]
    return { src: read('src') as string, clips: read('clips') as Md2Clips }
  }
}

export const Md2Cast = /* @__PURE__ */ defineService('playset/Md2Cast', {
  create: (world) => new Cast(internalsOf(world)),
})
