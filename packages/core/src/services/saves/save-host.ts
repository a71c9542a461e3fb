import type { WorldInternals } from '../../kernel/world/world.js'
import type { Jsx } from './declared.js'
import type { UnknownState } from './unknown-state.js'

/** All that a save is taken from, and written to. */
export interface SaveHost {
  readonly world: WorldInternals
  /** Set once JSX declares entities in the world, which may be after a save has been read. */
  readonly jsx: Jsx | undefined
  readonly unknown: UnknownState
}
