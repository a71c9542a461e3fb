import {
  bytesAsset,
  defineService,
  isSaved,
  TICK_TOLERANCE,
  type Asset,
  type Entity,
  type PlaysetError,
} from '../../engine.js'
import { soundLength } from '../../formats.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import { announceSound, playableSpeed, reportSoundError } from './played-sounds.js'
import { Sound, SoundFinish } from './sound.js'

/** One playing of a `Sound`, as the simulation counts it. Plain data. */
export interface SoundRun {
  readonly src: string
  /** Seconds of the file that had played at `sinceTick`, from where it goes on at `speed`. */
  seconds: number
  sinceTick: number
  speed: number
  loop: boolean
  /** Seconds that had played when it last stopped looping. It ends with that round. */
  loopedFor: number
  isOver: boolean
  /** It began before a restore, so it is heard from where it has got to. */
  isResumed?: boolean
}

type SavedRun = [
  entity: Entity,
  src: string,
  seconds: number,
  sinceTick: number,
  speed: number,
  loop: boolean,
  loopedFor: number,
  isOver: boolean,
  isTimed: boolean,
]

/** Starts and stops each `Sound`, and ends the timed ones by counting ticks: audio itself has no say. */
export class Runs {
  readonly byEntity = new Map<Entity, SoundRun>()
  /** The files of the sounds whose end is awaited. */
  readonly timed = new Map<Entity, Asset<Uint8Array>>()
  /** Goes up when `byEntity` changes. */
  version = 0
  readonly #lengths = new Map<string, number>()
  #schedule: unknown

  constructor(private readonly world: WorldInternals) {}

  /** Catches up with the entity's fields. */
  follow(entity: Entity): void {
    const sound = this.world.get(entity, Sound)
    this.#reportIdleness()
    const src = sound.playing ? sound.src : ''
    if (this.byEntity.get(entity)?.src !== src) this.stop(entity)
    if (!src) return
    const run = this.byEntity.get(entity) ?? this.#start(entity)
    // Changes count from the next tick, so that a run is the same whether or not the file was already loaded.
    const nextTick = this.world.tick + Number(this.world.ticking)
    run.seconds = this.secondsAt(run, nextTick)
    run.sinceTick = nextTick
    run.speed = playableSpeed(sound.speed)
    if (run.loop) run.loopedFor = run.seconds
    run.loop = sound.loop
    if ((sound.timed || sound.destroyOnEnd) && !run.isOver) this.time(entity, src)
    else this.#untime(entity)
  }

  stop(entity: Entity): void {
    this.#untime(entity)
    if (this.byEntity.delete(entity)) this.version++
  }

  time(entity: Entity, src: string): void {
    if (!this.timed.has(entity)) this.timed.set(entity, this.world.load(bytesAsset, src, { hold: true }))
  }

  secondsAt(run: SoundRun, tick: number): number {
    return run.seconds + ((tick - run.sinceTick) * run.speed) / this.world.tickRate
  }

  endDue(): void {
    this.#reportIdleness()
    if (this.timed.size === 0) return
    const { world } = this
    for (const entity of this.timed.keys()) {
      const run = this.byEntity.get(entity)!
      if (run.sinceTick > world.tick) continue
      const length = this.#lengthOf(run.src, this.timed.get(entity)!)
      if (length > 0) {
        const end = (Math.floor(run.loopedFor / length) + 1) * length
        if (run.loop || this.secondsAt(run, world.tick + 1 + TICK_TOLERANCE) < end) continue
      }
      run.isOver = true
      this.#untime(entity)
      const sound = world.get(entity, Sound)
      sound.finished = true
      world.emit(SoundFinish, { entity, src: run.src })
      if (sound.destroyOnEnd) world.destroyLater(entity)
    }
  }

  /** The timed ones first and in their order, which is the order of ends that fall in one tick. */
  save(): SavedRun[] | undefined {
    const { byEntity, timed } = this
    const untimed = [...byEntity.keys()].filter((entity) => !timed.has(entity)).toSorted((a, b) => a - b)
    const entities = [...timed.keys(), ...untimed].filter((entity) => isSaved(this.world, entity, Sound))
    if (entities.length === 0) return undefined
    return entities.map((entity) => {
      const { src, seconds, sinceTick, speed, loop, loopedFor, isOver } = byEntity.get(entity)!
      return [entity, src, seconds, sinceTick, speed, loop, loopedFor, isOver, timed.has(entity)]
    })
  }

  /** A run that the entity already has stays the same object, by which a view knows to let it play on. */
  restore(saved: readonly SavedRun[] = []): void {
    const { world, byEntity, timed } = this
    const [earlier, files] = [new Map(byEntity), new Map(timed)]
    const earlierOf = (entity: Entity, src: string): SoundRun | undefined =>
      earlier.get(entity)?.src === src ? earlier.get(entity) : undefined
    const resume = (entity: Entity, run: SoundRun, isTimed: boolean): void => {
      byEntity.set(entity, Object.assign(run, { isResumed: true }))
      const file = isTimed && earlierOf(entity, run.src) && files.get(entity)
      if (file && files.delete(entity)) timed.set(entity, file)
      if (isTimed) this.time(entity, run.src)
    }
    byEntity.clear()
    timed.clear()
    for (const [entity, src, seconds, sinceTick, speed, loop, loopedFor, isOver, isTimed] of saved) {
      const run = { src, seconds, sinceTick, speed, loop, loopedFor, isOver }
      // One that has ended since is heard no more, so it needs a new start.
      const kept = earlierOf(entity, src)?.isOver === isOver ? earlier.get(entity) : undefined
      if (world.has(entity, Sound)) resume(entity, Object.assign(kept ?? {}, run), isTimed)
    }
    // What is presentation was not saved, and goes on as it is.
    for (const entity of world.query(Sound).entities) {
      if (byEntity.has(entity)) continue
      const run = earlierOf(entity, world.get(entity, Sound).src)
      if (!run || !world.get(entity, Sound).playing) this.follow(entity)
      else resume(entity, Object.assign(run, { sinceTick: Math.min(run.sinceTick, world.tick) }), files.has(entity))
    }
    for (const file of files.values()) release(file)
    this.#reportIdleness()
    this.version++
  }

  /** Lets a host sleep while music plays. By default a system counts as busy while any entity has its component. */
  #reportIdleness(): void {
    const { added } = this.world.schedule
    if (added === this.#schedule) return
    for (const system of added)
      if (system.owner === Sound.name) Object.assign(system, { idle: () => this.timed.size === 0 })
    this.#schedule = added
  }

  #start(entity: Entity): SoundRun {
    const { world } = this
    const sound = world.get(entity, Sound)
    const { src, volume, speed, bus, loop, whilePaused, range } = sound
    const { tick } = world
    const run = { src, seconds: 0, sinceTick: tick, speed: 0, loop, loopedFor: 0, isOver: false }
    this.byEntity.set(entity, run)
    this.version++
    sound.finished = false
    const at = sound.spatial ? world.worldPosition(entity) : undefined
    announceSound(world, { src, tick, volume, speed, bus, loop, whilePaused, at, range, entity })
    return run
  }

  #untime(entity: Entity): void {
    const file = this.timed.get(entity)
    this.timed.delete(entity)
    if (file) release(file)
  }

  /** 0 for a file that failed. */
  #lengthOf(src: string, { value: bytes }: Asset<Uint8Array>): number {
    if (!bytes) return 0
    if (!this.#lengths.has(src)) {
      try {
        this.#lengths.set(src, soundLength(bytes, src))
      } catch (error) {
        this.#lengths.set(src, 0)
        reportSoundError(this.world, error as PlaysetError)
      }
    }
    return this.#lengths.get(src)!
  }
}

/** A file that failed is kept, or each use would fetch and report it again. */
function release(file: Asset<Uint8Array>): void {
  if (file.value || !file.isSettled) file.release()
}

export const SoundRuns = /* @__PURE__ */ defineService('playset/SoundRuns', {
  create: (world) => new Runs(internalsOf(world)),
  save: (runs) => runs.save(),
  restore: (runs, saved) => runs.restore(saved as SavedRun[] | undefined),
})
