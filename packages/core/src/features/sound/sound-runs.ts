import {
  bytesAsset,
  isSaved,
  TICK_TOLERANCE,
  type Asset,
  type Entity,
  type PlaysetError,
  type World,
} from '../../engine.js'
import { soundLength } from '../../formats.js'
import { announceSound, playableSpeed, reportSoundError } from './played-sounds.js'
import type { Sound, SoundFinish } from './sound.js'

/** One playing of a `Sound`, as the simulation counts it. Plain data. */
export interface SoundRun {
  readonly src: string
  /** Seconds of the file that had played at `sinceTick`, from where it goes on at `speed`. */
  seconds: number
  sinceTick: number
  speed: number
  loop: boolean
  /** Seconds that had played when it last stopped looping. The run ends when that repeat does. */
  loopedFor: number
  /** Whether it was timed and has reached its end. */
  isOver: boolean
  /** Whether it came through a restore or a rewind, so that its audio starts part-way into the file. */
  isResumed?: boolean
}

/** A run as a save holds it. */
export type SavedRun = [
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

/** Starts and stops each `Sound`, and ends the timed ones by counting ticks. Real audio never affects it. */
export class SoundRunTracker {
  readonly byEntity = new Map<Entity, SoundRun>()
  /** The timed sounds that have yet to end, each with its file. */
  readonly timed = new Map<Entity, Asset<Uint8Array>>()
  /** Goes up when `byEntity` changes. */
  version = 0
  readonly #lengths = new Map<string, number>()

  constructor(
    private readonly world: World,
    private readonly component: typeof Sound,
    private readonly finishEvent: typeof SoundFinish,
  ) {}

  /** Starts, changes or stops an entity's run to match its `Sound`. */
  update(entity: Entity): void {
    const sound = this.world.get(entity, this.component)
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
    if ((sound.timed || sound.destroyOnEnd) && !run.isOver) this.#startTiming(entity, src)
    else this.#stopTiming(entity)
  }

  stop(entity: Entity): void {
    this.#stopTiming(entity)
    if (this.byEntity.delete(entity)) this.version++
  }

  /** How many seconds of its file a run has played by a tick, repeats included. */
  secondsAt(run: SoundRun, tick: number): number {
    return run.seconds + ((tick - run.sinceTick) * run.speed) / this.world.tickRate
  }

  /** Ends the timed runs that reach the end of their file in this tick. */
  endFinished(): void {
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
      this.#stopTiming(entity)
      const sound = world.get(entity, this.component)
      sound.finished = true
      world.emit(this.finishEvent, { entity, src: run.src })
      if (sound.destroyOnEnd) world.destroyLater(entity)
    }
  }

  /** Timed runs come first and keep their order, because runs that end in the same tick end in that order. */
  save(): SavedRun[] | undefined {
    const { byEntity, timed } = this
    const untimed = [...byEntity.keys()].filter((entity) => !timed.has(entity)).toSorted((a, b) => a - b)
    const entities = [...timed.keys(), ...untimed].filter((entity) => isSaved(this.world, entity, this.component))
    if (entities.length === 0) return undefined
    return entities.map((entity) => {
      const { src, seconds, sinceTick, speed, loop, loopedFor, isOver } = byEntity.get(entity)!
      return [entity, src, seconds, sinceTick, speed, loop, loopedFor, isOver, timed.has(entity)]
    })
  }

  /** A run that the entity already has stays the same object. That tells the drawing half to let its audio play on. */
  restore(saved: readonly SavedRun[] = []): void {
    const { world, component, byEntity, timed } = this
    const earlierRuns = new Map(byEntity)
    const earlierFiles = new Map(timed)
    byEntity.clear()
    timed.clear()

    const earlierRunOf = (entity: Entity, src: string): SoundRun | undefined => {
      const run = earlierRuns.get(entity)
      return run?.src === src ? run : undefined
    }
    const resume = (entity: Entity, run: SoundRun, isTimed: boolean): void => {
      run.isResumed = true
      byEntity.set(entity, run)
      if (!isTimed) return
      const file = earlierRunOf(entity, run.src) && earlierFiles.get(entity)
      if (!file) return this.#startTiming(entity, run.src)
      earlierFiles.delete(entity)
      timed.set(entity, file)
    }

    for (const [entity, src, seconds, sinceTick, speed, loop, loopedFor, isOver, isTimed] of saved) {
      if (!world.has(entity, component)) continue
      const run = { src, seconds, sinceTick, speed, loop, loopedFor, isOver }
      const earlier = earlierRunOf(entity, src)
      // A run that has ended since the save has no audio left, so a new object makes it start again.
      resume(entity, earlier?.isOver === isOver ? Object.assign(earlier, run) : run, isTimed)
    }
    // The sounds of presentation entities were not saved, and play on as they are.
    for (const entity of world.query(component).entities) {
      if (byEntity.has(entity)) continue
      const { src, playing } = world.get(entity, component)
      const run = earlierRunOf(entity, src)
      if (run && playing) {
        run.sinceTick = Math.min(run.sinceTick, world.tick)
        resume(entity, run, earlierFiles.has(entity))
      } else {
        this.update(entity)
      }
    }
    for (const file of earlierFiles.values()) release(file)
    this.version++
  }

  #start(entity: Entity): SoundRun {
    const { world } = this
    const sound = world.get(entity, this.component)
    const { src, volume, speed, bus, loop, whilePaused, range } = sound
    const { tick } = world
    const run = {
      src,
      seconds: 0,
      sinceTick: tick,
      speed: 0,
      loop,
      loopedFor: 0,
      isOver: false,
      isResumed: world.rerunning,
    }
    this.byEntity.set(entity, run)
    this.version++
    sound.finished = false
    const at = sound.spatial ? world.worldPosition(entity) : undefined
    announceSound(world, { src, tick, volume, speed, bus, loop, whilePaused, at, range, entity })
    return run
  }

  #startTiming(entity: Entity, src: string): void {
    if (!this.timed.has(entity)) this.timed.set(entity, this.world.load(bytesAsset, src, { hold: true }))
  }

  #stopTiming(entity: Entity): void {
    const file = this.timed.get(entity)
    this.timed.delete(entity)
    if (file) release(file)
  }

  /** In seconds, or 0 for a file that failed. */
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
