import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import type { Definition } from '../../kernel/ecs/definitions.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { withSimulatedPoses } from './camera-poses.js'
import { captureForHash, captureState } from './capture.js'
import { copyOfFile, formatError } from './container.js'
import type { Jsx } from './declared.js'
import { rerun } from './rerun.js'
import { Restoration } from './restoration.js'
import { hashSimulation, readSave, SAVE, writeSave } from './save-file.js'

/** A tree that still changes after this many commits depends on something other than the world. */
const MAX_ROUNDS = 32

/** A save on its way into the world. */
interface Attempt {
  readonly bytes: Uint8Array
  readonly restoration: Restoration
  /** What to go back to if it fails. */
  fallback?: () => Attempt
}

/** Takes and restores the snapshots of one world. */
export class Saver {
  /** Set once JSX declares entities in the world. */
  jsx: Jsx | undefined

  /** A save that was written over the world, but whose JSX waits for a file. A later restore takes its place. */
  #waiting: Attempt | undefined
  #stopWaiting: (() => void) | undefined
  /** A restore that was asked for while React was rendering or not yet mounted, and has yet to begin. */
  #postponed: Attempt | undefined

  constructor(
    private readonly world: WorldInternals,
    /** The engine's own definitions, which no component declares. A restore makes those known that the save has. */
    private readonly alwaysKnown: readonly Definition[],
  ) {}

  snapshot(): Uint8Array {
    this.#settle()
    // The world is between two states, and only the one that it is going to can be restored.
    const pending = this.#postponed ?? this.#waiting
    return pending ? new Uint8Array(pending.bytes) : this.#write()
  }

  hash(): string {
    this.#settle()
    return this.#encode(() => hashSimulation(captureForHash(this.world, this.jsx)))
  }

  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.#settle()
    const attempt = this.#attempt(bytes)
    const free = this.jsx?.whenFree(attempt.restoration.hasDeclared)
    if (free) this.#postpone(attempt, free)
    else this.#begin(attempt)
  }

  #write(): Uint8Array {
    return this.#encode(() => writeSave(captureState(this.world, this.jsx)))
  }

  #encode<Result>(encode: () => Result): Result {
    return withSimulatedPoses(this.world, () => explainingUnsaveable(encode))
  }

  #settle(): void {
    const { ticking, disposed } = this.world
    if (disposed)
      throw new PlaysetError(
        'WORLD_DISPOSED',
        'This world was disposed, so it has no state to save or restore. Make a new one with createWorld.',
      )
    if (ticking)
      throw new PlaysetError(
        'NESTED_TICK',
        'A tick cannot save, restore or hash its world. Do so between ticks, as from a button or an observer.',
      )
    this.jsx?.flush()
  }

  #attempt(given: Uint8Array | ArrayBuffer): Attempt {
    const bytes = copyOfFile(SAVE, given)
    const restoration = new Restoration(this.world, () => this.jsx, readSave(bytes))
    return { bytes, restoration }
  }

  #begin(attempt: Attempt): void {
    const { world } = this
    world.use(...this.alwaysKnown.filter((definition) => attempt.restoration.has(definition)))
    const unknown = attempt.restoration.stage()
    // Mounting another level can make its definitions known.
    if (!world.loop.driver && unknown.length > 0) throw unknownError(unknown)
    const earlier = this.#waiting
    this.#postponed = undefined
    if (earlier) attempt.fallback = () => earlier
    else if (world.loop.driver || [...world.services.values()].some(({ service }) => 'restore' in service)) {
      const backup = this.#write()
      attempt.fallback = () => this.#attempt(backup)
    }
    this.#carryOut(attempt)
  }

  /** Begins the restore once `free` resolves. No tick runs meanwhile, and `world.ready()` waits for it. */
  #postpone(attempt: Attempt, free: Promise<void>): void {
    const { world } = this
    this.#postponed = attempt
    const begin = (): void => {
      if (!world.disposed) this.#settle()
      if (this.#postponed !== attempt || world.disposed) return
      this.#postponed = undefined
      this.#begin(attempt)
    }
    world.hold(free.then(begin), 'a restore')
  }

  /**
   * React makes and destroys entities and writes props as it follows the restored state. None of that may count, so the
   * save is written again after each commit, until one changes nothing.
   */
  #carryOut(attempt: Attempt): void {
    const { world } = this
    const { restoration, fallback } = attempt
    const { driver, holds } = world.loop
    this.#waiting = undefined
    this.#stopWaiting?.()
    world.restoring = true
    try {
      for (let round = 0, revision = -1; round < MAX_ROUNDS; round++) {
        restoration.stage()
        if (round > 0 && world.revision === revision && !restoration.hasNewDefinitions) break
        restoration.apply()
        if (!driver) return
        revision = world.revision
        driver.beforeTicks()
      }
      const unknown = restoration.stage()
      const problem = restoration.mismatch() ?? (unknown.length > 0 ? unknownError(unknown) : undefined)
      if (problem && holds.size > 0) this.#wait(attempt)
      else if (problem && fallback) throw problem
    } catch (thrown) {
      if (fallback) this.#carryOut(fallback())
      throw thrown instanceof PlaysetError
        ? thrown
        : formatError(SAVE, 'SAVE_CORRUPT', `does not fit: ${messageOf(thrown)}`, thrown)
    } finally {
      world.restoring = this.#waiting !== undefined
    }
  }

  /** Goes on once the loads have ended, before the clock does and before `ready` resolves. */
  #wait(attempt: Attempt): void {
    const { world } = this
    // A restore that a rewind began is still part of that rewind when it goes on.
    const isRerun = world.rerunning
    const goOn = (): void => {
      try {
        world.loop.driver!.beforeTicks()
        this.#carryOut(attempt)
      } catch (thrown) {
        world.report(thrown as PlaysetError)
      }
    }
    this.#waiting = attempt
    this.#stopWaiting = world.observe(
      { ready: () => (isRerun ? rerun(world, goOn) : goOn()) },
      { name: 'playset/restore' },
    )
  }
}

/** Components name the field that cannot be saved themselves. What is left to fail is an event or a service. */
function explainingUnsaveable<Result>(encode: () => Result): Result {
  try {
    return encode()
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause
    const message = `An event or a service cannot be saved: ${messageOf(cause)}. Use arrays and plain objects.`
    throw new PlaysetError('NOT_SAVEABLE', message, { cause })
  }
}

function unknownError(names: readonly string[]): PlaysetError {
  const fix = 'Pass each to world.use or <Game uses>, or list its name in the "dropped" option.'
  return formatError(SAVE, 'SAVE_UNKNOWN_DEFINITION', `has ${names.join(', ')}, which the world does not know. ${fix}`)
}
