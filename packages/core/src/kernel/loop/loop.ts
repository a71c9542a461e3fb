import { PlaysetError } from '../../base/errors/playset-error.js'
import type { WorldInternals } from '../world/world.js'
import { countDownFreeze, isFrozen } from './freeze-timer.js'
import { MissedEvents, type MissedEvent } from './missed-events.js'
import { PHASES, type ScheduledSystem, type Tick } from './schedule.js'
import { TICK_TOLERANCE } from './tick-tolerance.js'

/** The most time that one frame makes up for. Without a limit, a slow machine would fall further behind with each. */
export const MAX_FRAME_SECONDS = 0.25

/** Lets React, which declares entities, keep in step with the ticks, whoever runs them. */
export interface LoopDriver {
  /** Called first by `step` and `advance`. It may write to the world, and hold the clock. */
  beforeTicks(): void
  /** Calls `tick` once, and gives its result. */
  aroundTick(tick: () => boolean): boolean
}

/** Turns time into fixed ticks and runs the schedule in each. */
export class Loop {
  /** Completed ticks. */
  tick = 0
  /** How far a picture should be from the tick before last to the last, 0 to 1. */
  alpha = 1
  /** The system that is running, and the serial of the first event it sees. */
  runningSystem: ScheduledSystem | undefined
  runningSeesFrom = 0
  /** The earlier events that it sees too, having rested through them. */
  runningMissed: readonly MissedEvent[] | undefined
  /** Told, while set, when a system starts, and then which it was when it ends. */
  onLap: ((ended?: ScheduledSystem) => void) | undefined
  driver: LoopDriver | undefined
  /** What holds the clock, with a description of each. */
  readonly holds = new Map<Promise<unknown>, string>()

  /** Time not yet simulated, in ticks. */
  #owed = 0
  /** Ticks begun. Unlike `tick`, it can never be set back. */
  #turns = 0

  constructor(
    private readonly world: WorldInternals,
    private readonly tickContext: Tick,
  ) {}

  step(ticks: number): void {
    this.#prepare()
    for (let i = 0; i < ticks; i++) {
      if (this.holds.size > 0) {
        throw new PlaysetError(
          'WORLD_LOADING',
          `The world waits for ${[...new Set(this.holds.values())].join(', ')}. Await world.ready() first.`,
        )
      }
      this.alpha = 1
      if (!this.#driveTick()) return
    }
  }

  advance(seconds: number): number {
    this.#prepare()
    const { world } = this
    if (world.paused || this.holds.size > 0 || !(seconds * world.timeScale > 0)) return 0
    this.#owed += Math.min(seconds * world.timeScale, MAX_FRAME_SECONDS) * world.tickRate
    const due = Math.floor(this.#owed + TICK_TOLERANCE)
    // If a pause, a load or an error cuts these ticks short, the rest are dropped and not made up for later.
    this.#owed -= due
    this.alpha = Math.max(0, this.#owed)
    let ticks = 0
    while (ticks < due) {
      ticks++
      if (!this.#driveTick() || world.paused || this.holds.size > 0) break
    }
    return ticks
  }

  #prepare(): void {
    if (this.world.ticking) {
      throw new PlaysetError(
        'NESTED_TICK',
        'A tick cannot step or advance its own world. Call world.step or world.advance from outside the systems and listeners.',
      )
    }
    this.driver?.beforeTicks()
  }

  #driveTick(): boolean {
    return this.driver ? this.driver.aroundTick(() => this.#runTick()) : this.#runTick()
  }

  #runTick(): boolean {
    const { world } = this
    const { schedule } = world
    world.inputHub.fed = world.inputSource?.()
    world.observers.tell('tickWillStart')
    world.teleported.clear()
    world.ticking = true
    world.inputHub.beginTick()
    const firstSerial = this.world.eventLog.nextSerial
    const beganFrozen = isFrozen(world)
    world.eventLog.release(beganFrozen)
    const turn = ++this.#turns
    let { systems } = schedule
    let position = 0
    for (let phase = 0; phase < PHASES.length; phase++) {
      for (let isAtStart = true; ; isAtStart = false) {
        const isAtEnd = position === systems.length || systems[position].phase > phase
        if (schedule.takeNewcomers(isAtStart || isAtEnd)) {
          systems = schedule.systems
          position = 0
          continue
        }
        if (isAtEnd) break
        // One that was just added ahead of the running system, or to an earlier phase, waits for the next tick.
        const system = systems[position++]
        if (system.phase !== phase || system.lastTick === turn || system.isRemoved) continue
        system.lastTick = turn
        this.#runSystem(system)
      }
      if (phase === PHASES.length - 1) schedule.endedAt = this.world.eventLog.nextSerial
      world.eventLog.deliver()
    }
    world.eventLog.dropBefore(firstSerial)
    world.tryService(MissedEvents)?.endTick()
    countDownFreeze(world, beganFrozen)
    return this.#endTick()
  }

  /** Says whether further ticks may run. */
  #endTick(): boolean {
    const { world } = this
    const { doomed, registry, faults } = world
    if (doomed.size > 0) {
      for (const entity of doomed) world.destroy(entity)
      doomed.clear()
    }
    world.epoch++
    world.observers.tell('tickWillEnd')
    world.epoch++
    registry.base.changes.settleLinkedFields(registry.base.table)
    registry.collectChanges(false)
    world.inputHub.endTick()
    this.tick++
    world.ticking = false
    world.observers.tell('tickEnded')
    world.observers.tell('betweenTicks')
    world.files.freeSpareFiles()
    const failed = faults.any
    faults.deliver()
    return !failed && !world.disposed
  }

  #runSystem(system: ScheduledSystem): void {
    const { world } = this
    this.onLap?.()
    this.runningSystem = system
    this.runningSeesFrom = system.startedAt
    system.startedAt = this.world.eventLog.nextSerial
    world.epoch++
    try {
      if (system.whileFrozen || !isFrozen(world)) this.#call(system)
      else world.service(MissedEvents).keep()
    } catch (thrown) {
      world.faults.record(thrown, system.name)
    }
    this.runningSystem = undefined
    this.runningMissed = undefined
    this.onLap?.(system)
  }

  #call(system: ScheduledSystem): void {
    const { world } = this
    if (system.missed.length > 0 && !isFrozen(world)) this.runningMissed = world.service(MissedEvents).take(system)
    system.run(this.tickContext)
  }
}
