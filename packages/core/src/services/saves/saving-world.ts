import { MissedEvents } from '../../kernel/loop/missed-events.js'
import { Freeze } from '../../kernel/scene/freeze.js'
import type { World } from '../../kernel/world/world-api.js'
import { WorldInternals } from '../../kernel/world/world.js'
import { Picks } from '../pointing/picks.js'
import { Saver } from './saver.js'

/** A whole world: the kernel, which knows nothing of saves, and the saver. */
export class SavingWorld extends WorldInternals {
  readonly saver: Saver = new Saver(this, [Freeze, MissedEvents, Picks])

  snapshot(): Uint8Array {
    return this.saver.snapshot()
  }

  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.saver.restore(bytes)
  }

  hash(): string {
    return this.saver.hash()
  }
}

export function saverOf(world: World): Saver {
  return (world as SavingWorld).saver
}
