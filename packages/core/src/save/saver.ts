import { messageOf, PlaysetError } from '../errors/playset-error.js'
import type { WorldInternals } from '../world/world.js'
import { capture } from './capture.js'
import { digest } from './checksum.js'
import { formatError, lanesOf, pack, unpack } from './container.js'
import type { Jsx } from './declared.js'
import { Restoration, type BuiltIn } from './restoration.js'
import { Restores } from './restores.js'
import { SAVE, type SavedState } from './saved-state.js'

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
  /** Set by the `Saving` of `playset`, which a world with JSX needs. */
  jsx: Jsx | undefined

  /** Written over the world, whose JSX needs a load to follow. A later restore takes its place. */
  #waiting: Attempt | undefined
  /** Asked for when React could not follow, and not yet begun. */
  #postponed: Attempt | undefined

  constructor(
    private readonly world: WorldInternals,
    private readonly builtIns: readonly BuiltIn[],
  ) {}

  snapshot(forHash: boolean = false): Uint8Array {
    this.#settle()
    // The world is between two states, and only the one that it is going to can be restored.
    const pending = this.#postponed ?? this.#waiting
    return pending && !forHash ? new Uint8Array(pending.bytes) : this.#capture(forHash)
  }

  hash(): string {
    return digest(lanesOf(this.snapshot(true)))
  }

  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.#settle()
    const attempt = this.#attempt(bytes)
    const free = this.jsx?.whenFree(attempt.restoration.hasDeclared)
    if (free) this.#postpone(attempt, free)
    else this.#begin(attempt)
  }

  #capture(forHash: boolean): Uint8Array {
    try {
      return pack(SAVE, capture(this.world, this.#jsx, forHash))
    } catch (cause) {
      if (!(cause instanceof TypeError)) throw cause
      const message = `An event or a service cannot be saved: ${messageOf(cause)}. Use arrays and plain objects.`
      throw new PlaysetError('NOT_SAVEABLE', message, { cause })
    }
  }

  get #jsx(): Jsx | undefined {
    if (!this.world.loop.driver) return undefined
    if (this.jsx) return this.jsx
    throw new PlaysetError('SAVING_NOT_USED', 'This world has JSX, so give world.use the Saving of "playset".')
  }

  #settle(): void {
    const { ticking, disposed, loop } = this.world
    if (disposed) throw new PlaysetError('WORLD_DISPOSED', 'This world was disposed. Create another.')
    if (ticking) throw new PlaysetError('NESTED_TICK', 'A tick cannot save, restore or hash its world. Do so after it.')
    if (this.jsx) this.jsx.flush()
    else loop.driver?.beforeTicks()
  }

  #attempt(bytes: Uint8Array | ArrayBuffer): Attempt {
    const state = unpack(SAVE, bytes) as SavedState
    const restoration = new Restoration(this.world, () => this.#jsx, this.builtIns, state)
    return { bytes: ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes), restoration }
  }

  #begin(attempt: Attempt): void {
    const { world } = this
    const unknown = attempt.restoration.stage()
    // Mounting another level can make its definitions known.
    if (!world.loop.driver && unknown.length > 0) throw unknownError(unknown)
    const earlier = this.#waiting
    this.#postponed = undefined
    if (earlier) attempt.fallback = () => earlier
    else if (world.loop.driver || [...world.services.values()].some(({ service }) => 'restore' in service)) {
      const backup = this.#capture(false)
      attempt.fallback = () => this.#attempt(backup)
    }
    this.#carryOut(attempt)
  }

  /** No tick runs meanwhile, and `ready` waits for it. */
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
    const restores = world.service(Restores)
    this.#waiting = world.loop.onceReady = undefined
    restores.isUnderWay = true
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
      restores.isUnderWay = this.#waiting !== undefined
    }
  }

  /** Goes on once the loads have ended, before the clock does and before `ready` resolves. */
  #wait(attempt: Attempt): void {
    const { loop, faults } = this.world
    this.#waiting = attempt
    loop.onceReady = () => {
      try {
        loop.onceReady = undefined
        loop.driver!.beforeTicks()
        this.#carryOut(attempt)
      } catch (thrown) {
        faults.announce(thrown as PlaysetError)
      }
    }
  }
}

function unknownError(names: readonly string[]): PlaysetError {
  const fix = 'Pass each to world.use or <Game uses>, or list its name in the "dropped" option.'
  return formatError(SAVE, 'SAVE_UNKNOWN_DEFINITION', `has ${names.join(', ')}, which the world does not know. ${fix}`)
}
