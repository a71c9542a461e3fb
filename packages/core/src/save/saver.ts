import { messageOf, PlaysetError } from '../errors/playset-error.js'
import type { WorldInternals } from '../world/world.js'
import { Restoration } from './restoration.js'
import { capture } from './capture.js'
import { digest } from './checksum.js'
import { formatError, lanesOf, pack, unpack } from './container.js'
import type { Jsx } from './declared.js'
import { SAVE, type SavedState } from './saved-state.js'

/** A tree that still changes after this many commits depends on something other than the world. */
const MAX_ROUNDS = 32

/** Takes and restores the snapshots of one world. */
export class Saver {
  /** Set by the `Saving` of `playset`, which a world with JSX needs. */
  jsx: Jsx | undefined

  constructor(private readonly world: WorldInternals) {}

  snapshot(forHash: boolean = false): Uint8Array {
    this.#settle()
    try {
      return pack(SAVE, capture(this.world, this.#jsx, forHash))
    } catch (cause) {
      if (!(cause instanceof TypeError)) throw cause
      const message = `An event or a service cannot be saved: ${messageOf(cause)}. Use arrays and plain objects.`
      throw new PlaysetError('NOT_SAVEABLE', message, { cause })
    }
  }

  hash(): string {
    return digest(lanesOf(this.snapshot(true)))
  }

  restore(bytes: Uint8Array | ArrayBuffer): void {
    const { world } = this
    this.#settle()
    const restoration = new Restoration(world, this.#jsx, unpack(SAVE, bytes) as SavedState)
    const unknown = restoration.stage()
    // Mounting another level can make its definitions known.
    if (!world.loop.driver && unknown.length > 0) throw unknownError(unknown)
    const canFail = world.loop.driver || [...world.services.values()].some(({ service }) => service.restore)
    this.#carryOut(restoration, canFail ? this.snapshot() : undefined)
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
    loop.driver?.beforeTicks()
  }

  /**
   * React makes and destroys entities and writes props as it follows the restored state. None of that may count, so the
   * save is written again after each commit, until one changes nothing.
   */
  #carryOut(restoration: Restoration, backup: Uint8Array | undefined): void {
    const { world } = this
    const { driver, holds } = world.loop
    world.loop.onceReady = undefined
    try {
      for (let round = 0, revision = -1; round < MAX_ROUNDS && (round === 0 || world.revision !== revision); round++) {
        restoration.stage()
        restoration.apply()
        if (!driver) return
        revision = world.revision
        driver.beforeTicks()
      }
      const unknown = restoration.stage()
      const problem = restoration.mismatch() ?? (unknown.length > 0 ? unknownError(unknown) : undefined)
      if (problem && holds.size > 0) this.#wait(restoration, backup)
      else if (problem && backup) throw problem
    } catch (thrown) {
      if (backup) this.#carryOut(new Restoration(world, this.#jsx, unpack(SAVE, backup) as SavedState), undefined)
      throw thrown instanceof PlaysetError
        ? thrown
        : formatError(SAVE, 'CORRUPT', `does not fit: ${messageOf(thrown)}`, thrown)
    }
  }

  /** Goes on once the loads have ended, before the clock does and before `ready` resolves. */
  #wait(restoration: Restoration, backup: Uint8Array | undefined): void {
    const { loop, faults } = this.world
    loop.onceReady = () => {
      try {
        loop.onceReady = undefined
        loop.driver!.beforeTicks()
        this.#carryOut(restoration, backup)
      } catch (thrown) {
        faults.announce(thrown as PlaysetError)
      }
    }
  }
}

function unknownError(names: readonly string[]): PlaysetError {
  const fix = 'Pass each to world.use or <Game uses>, or list its name in the "dropped" option.'
  return formatError(SAVE, 'UNKNOWN_DEFINITION', `has ${names.join(', ')}, which the world does not know. ${fix}`)
}
