import { Particles, PlaysetError, type Changes, type ComponentStore, type Entity, type WorldObserver } from '#core'
import { streamRate } from '#core/features/particles/particle-fields.js'
import {
  findParticleMistake,
  particleSettings,
  type ParticleSettings,
} from '#core/features/particles/particle-settings.js'
import type { Drawer, View } from '../../engine.js'
import { ParticleSource } from './particle-source.js'
import { particlesOf, type ViewParticles } from './view-particles.js'

/** One entity's `Particles` in one view. */
class Emitter extends ParticleSource {
  /** The last that were valid. */
  settings!: ParticleSettings
  isEmitting = false
  /** Whether its present mistake was reported. */
  isReported = false
  isBurstDue = false
  /** Whether it was teleported, restored or hidden, so that no particles belong along its path. */
  hasJumped = false
  /** When it started to emit, in seconds. */
  beganAt = 0
  /** The fraction of a particle that was left over from the last frame. */
  owed = 0

  constructor(
    readonly entity: Entity,
    readonly index: number,
  ) {
    super()
  }
}

/**
 * Emits the particles of each `Particles`. It reads changes round every tick, so it misses no burst between two frames.
 */
export class EmitterDrawer implements Drawer, WorldObserver {
  readonly #particles: ViewParticles
  readonly #store: ComponentStore<typeof Particles.schema>
  readonly #changes: Changes
  /** By entity index. */
  readonly #emitters = new Map<number, Emitter>()
  /** The emitters with something still to emit. */
  readonly #active = new Set<Emitter>()
  #isStreaming = false
  #wasRestored = false
  readonly #stopObserving: () => void

  constructor(private readonly view: View) {
    const { world } = view
    this.#particles = particlesOf(view)
    this.#store = world.store(Particles)
    this.#changes = world.changes(Particles)
    this.#stopObserving = world.observe(this)
  }

  get isBusy(): boolean {
    return this.#isStreaming && this.#particles.isTimePassing
  }

  tickWillStart(): void {
    this.#takeChanges(this.view.world.tick)
  }

  tickEnded(): void {
    this.#takeChanges(this.view.world.tick - 1)
  }

  draw(): void {
    this.#takeChanges(this.view.world.tick)
    this.#isStreaming = false
    this.#active.forEach(this.#run)
  }

  dispose(): void {
    this.#stopObserving()
    this.#changes.dispose()
  }

  restored(): void {
    this.#wasRestored = true
  }

  /** Treats what has changed as having happened at the start of `tick`. */
  #takeChanges(tick: number): void {
    const changed = this.#changes.take()
    const { rerunning } = this.view.world
    const wasRestored = this.#wasRestored || rerunning
    // What React mounts after the last tick of a rewind is taken only once that is over.
    this.#wasRestored = rerunning
    for (let i = 0; i < changed.size; i++) this.#update(changed.items[i], tick, wasRestored)

    if (this.view.world.teleported.size > 0) this.#active.forEach(this.#noteJump)
  }

  readonly #noteJump = (emitter: Emitter): void => {
    const { hierarchy, teleported } = this.view.world
    for (let index = emitter.index; index >= 0; index = hierarchy.parent(index)) {
      emitter.hasJumped ||= teleported.has(index)
    }
  }

  #update(index: number, tick: number, wasRestored: boolean): void {
    const { world } = this.view
    if (!this.#store.has(index)) {
      this.#emitters.delete(index)
      return
    }
    const entity = world.entities.at[index]
    let emitter = this.#emitters.get(index)
    if (emitter?.entity !== entity) {
      emitter = new Emitter(entity, index)
      this.#emitters.set(index, emitter)
    }

    const settings = particleSettings(world.get(entity, Particles))
    const mistake = findParticleMistake(settings)
    if (mistake && !emitter.isReported) {
      const message = `In the Particles of ${world.describe(entity)}, ${mistake.message}`
      world.report(new PlaysetError('INVALID_PARTICLES', message, { entity }))
    }
    emitter.isReported = mistake !== undefined
    if (!mistake) emitter.settings = settings
    const wasEmitting = emitter.isEmitting
    emitter.isEmitting = settings.emitting && !mistake
    if (!emitter.isEmitting) return
    const time = this.#particles.timeOf(tick)
    if (!wasEmitting) {
      emitter.beganAt = time
      emitter.owed = 0
      emitter.isBurstDue = settings.burst > 0
    }
    if (wasRestored) {
      // Its burst went off before the save, and it must leave no trail from where it was before the restore.
      emitter.isBurstDue = false
      emitter.hasJumped = true
    }
    if (!wasEmitting || !this.#active.has(emitter)) this.#activate(emitter, time)
  }

  #activate(emitter: Emitter, time: number): void {
    const { world } = this.view
    world.poses.worldMatrix(emitter.index, emitter.matrix)
    emitter.resetPath()
    emitter.since = time
    emitter.scope = world.scopeOf(emitter.entity)
    this.#active.add(emitter)
  }

  readonly #run = (emitter: Emitter): void => {
    const { poses } = this.view
    const { settings, index } = emitter
    const { now } = this.#particles
    const exists = this.#emitters.get(index) === emitter
    const isHidden = exists && this.#isHiddenEverywhere(index)
    if (exists) emitter.layer = poses.layerAt(index)
    if (emitter.isBurstDue && !isHidden) {
      emitter.isBurstDue = false
      this.#particles.emit(settings, emitter, settings.burst, Math.min(emitter.since, now), 0)
    }
    if (!exists || !emitter.isEmitting) {
      this.#active.delete(emitter)
      return
    }

    emitter.matrix.set(poses.matrixAt(index))
    if (emitter.hasJumped) emitter.resetPath()
    // A hidden emitter waits: its burst and its duration start when it appears.
    if (isHidden) emitter.beganAt += Math.max(0, now - emitter.since)
    else if (this.#stream(emitter)) this.#isStreaming = true
    else this.#active.delete(emitter)
    emitter.resetPath()
    emitter.since = now
    emitter.hasJumped = isHidden
  }

  #isHiddenEverywhere(index: number): boolean {
    const { views } = this.view
    for (let i = 0; i < views.length; i++) if (!views[i].poses.isHidden(index)) return false
    return true
  }

  /** Emits what fell due since the last frame, each at its own moment. Says whether more will come. */
  #stream(emitter: Emitter): boolean {
    const { settings, since, owed } = emitter
    const { now } = this.#particles
    const rate = streamRate(settings.rate, settings.burst)
    const end = settings.duration > 0 ? emitter.beganAt + settings.duration : Infinity
    const due = owed + Math.max(0, Math.min(now, end) - since) * rate
    const count = Math.floor(due + 1e-9)
    emitter.owed = due - count
    if (count > 0) this.#particles.emit(settings, emitter, count, since + (1 - owed) / rate, 1 / rate)
    return rate > 0 && now < end
  }
}
