import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import type { RestoreReport } from '../../kernel/world/restore-report.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { withSimulatedPoses } from './camera-poses.js'
import { captureForHash, captureState } from './capture.js'
import { copyOfFile, formatError, viewOfFile } from './container.js'
import type { Jsx } from './declared.js'
import { rerun } from './rerun.js'
import { Restoration } from './restoration.js'
import { hashSimulation, readSave, SAVE, writeSave } from './save-file.js'
import type { SaveHost } from './save-host.js'
import { UnknownState } from './unknown-state.js'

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
export class Saver implements SaveHost {
  jsx: Jsx | undefined
  readonly unknown: UnknownState

  /** A save that was written over the world, but whose JSX waits for a file. A later restore takes its place. */
  #waiting: Attempt | undefined
  #stopWaiting: (() => void) | undefined
  /** A restore that was asked for while React was rendering or not yet mounted, and has yet to begin. */
  #postponed: Attempt | undefined

  constructor(readonly world: WorldInternals) {
    this.unknown = new UnknownState(world)
    world.registry.keeper = this.unknown
  }

  snapshot(): Uint8Array {
    this.#settle()
    // The world is between two states, and only the one that it is going to can be restored.
    const pending = this.#postponed ?? this.#waiting
    return pending ? new Uint8Array(pending.bytes) : this.#write()
  }

  hash(): string {
    this.#settle()
    return this.#encode(() => hashSimulation(captureForHash(this)))
  }

  /** With `keepsValues`, and in a rewind, what the game declares now changes no saved value. */
  restore(bytes: Uint8Array | ArrayBuffer, keepsValues: boolean = this.world.rerunning): RestoreReport {
    this.#settle()
    const attempt = this.#attempt(bytes, keepsValues)
    const free = this.jsx?.whenFree(attempt.restoration.hasDeclared)
    if (free) this.#postpone(attempt, free)
    else this.#begin(attempt)
    return attempt.restoration.report
  }

  #write(): Uint8Array {
    return this.#encode(() => writeSave(captureState(this)))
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

  #attempt(given: Uint8Array | ArrayBuffer, keepsValues: boolean): Attempt {
    // With JSX a restore may have to wait, and the caller may overwrite its bytes meanwhile. A rewind never does that.
    const bytes = this.jsx && !this.world.rerunning ? copyOfFile(SAVE, given) : viewOfFile(SAVE, given)
    return { bytes, restoration: new Restoration(this, readSave(bytes), keepsValues) }
  }

  #begin(attempt: Attempt): void {
    attempt.restoration.stage()
    const earlier = this.#waiting
    this.#postponed = undefined
    if (earlier) attempt.fallback = () => earlier
    else if (this.#mayFail(attempt.restoration)) {
      const backup = this.#write()
      attempt.fallback = () => this.#attempt(backup, true)
    }
    this.#carryOut(attempt)
  }

  /** Whether a restore can fail once it has begun to write. A rewind's own snapshot can only lack its level. */
  #mayFail(restoration: Restoration): boolean {
    const { rerunning, loop, services } = this.world
    if (rerunning) return !restoration.isOfMountedTree
    return !!loop.driver || [...services.values()].some(({ service }) => 'restore' in service)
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

  #carryOut(attempt: Attempt): void {
    const { world } = this
    const { restoration, fallback } = attempt
    this.#waiting = undefined
    this.#stopWaiting?.()
    world.restoring = true
    try {
      this.#converge(restoration)
      // An entity that is matched anew may mount more.
      for (let round = 0; round < MAX_ROUNDS && restoration.match(); round++) this.#converge(restoration)
      const { isSuspended } = restoration
      if (isSuspended) this.#holdWhileSuspended(attempt)
      if (isSuspended || (this.jsx && world.held && restoration.isIncomplete)) return this.#wait(attempt)
      const mismatch = restoration.mismatch()
      if (mismatch && fallback) throw mismatch
      restoration.finish()
    } catch (thrown) {
      if (fallback) this.#carryOut(fallback())
      throw thrown instanceof PlaysetError
        ? thrown
        : formatError(SAVE, 'SAVE_CORRUPT', `does not fit: ${messageOf(thrown)}`, thrown)
    } finally {
      world.restoring = this.#waiting !== undefined
      if (!world.restoring) world.files.reportPostponed()
    }
  }

  /**
   * React makes and destroys entities and writes props as it follows the restored state. None of that may count, so the
   * save is written again after each commit, until one changes nothing.
   */
  #converge(restoration: Restoration): void {
    const { world } = this
    const { driver } = world.loop
    for (let round = 0, revision = -1; round < MAX_ROUNDS; round++) {
      restoration.stage()
      if (round > 0 && world.revision === revision && !restoration.hasNewDefinitions) return
      restoration.apply()
      if (!driver) return
      revision = world.revision
      driver.beforeTicks()
    }
  }

  #holdWhileSuspended(attempt: Attempt): void {
    const jsx = this.jsx!
    const hasMovedOn = (): boolean => this.#waiting !== attempt || !jsx.isSuspended()
    this.world.hold(jsx.when(hasMovedOn), 'a <Suspense> that may have entities of the save')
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
