import { PlaysetError } from '#core'
import { WorldInternals } from '#core/kernel/world/world.js'

/** A model, the next one, and what lights them. */
const CAPACITY = 16

function refuse(): never {
  throw new PlaysetError('NOT_SAVEABLE', 'The world of a <playset-view> has no saves. Use an <Embed> for a game.')
}

/** The world of a `<playset-view>`. No page can reach it, so it does without the code for saves. */
export class ViewWorld extends WorldInternals {
  readonly snapshot = refuse
  readonly restore = refuse
  readonly hash = refuse

  constructor(onError: (error: PlaysetError) => void) {
    super({ capacity: CAPACITY, onError }, {})
  }
}
