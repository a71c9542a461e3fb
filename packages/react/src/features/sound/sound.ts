import * as core from '#core'
import { inMainView, withDrawer } from '../../engine.js'
import { SoundDrawer } from './sound-drawer.js'

function createSoundTag() {
  const tag = withDrawer(
    core.Sound,
    inMainView((view) => new SoundDrawer(view)),
  )
  // `onFinish` needs a timed sound. That is simulation state, so it is set as a field, which saves and replays hold.
  const Tag = (props: Parameters<typeof tag>[0]): null => tag(props.onFinish ? { ...props, timed: true } : props)
  return Object.defineProperty(Object.assign(Tag, tag), 'name', { value: tag.name }) as typeof tag
}

/**
 * Plays a file for as long as its entity has it. Changes to its props apply smoothly. Unless it is `timed`, the file
 * may be in any format that the browser decodes.
 *
 * - Browsers allow no sound before the first click, tap or key. A sound that loops, is on the bus `'music'` or lasts 5
 *   seconds or more starts with that gesture. Escape, a scroll and, in some browsers, a gamepad's buttons are no
 *   gesture.
 * - In Safari, a game whose first sound comes long after the last gesture waits for the next, and so may one that a
 *   phone call has interrupted. An iPhone in silent mode mutes it.
 * - While its file loads it waits. A timed one then skips ahead to where the ticks are.
 * - While the game is paused or the tab is hidden, it stops, and later goes on from where it was. It ends when its
 *   `<Scene>` or game unmounts.
 * - Of loops and long sounds, the 32 loudest play. A limiter keeps the sum of all sounds from clipping.
 * - A file that fails reaches `onError` once, as `ASSET_FAILED` or `SOUND_UNREADABLE`, and a timed sound of it ends in
 *   its first tick.
 *
 * Games on a page share one `AudioContext`, at 48 kHz. Files may be up to 128 MiB and are decoded whole, at about 23 MB
 * per stereo minute. Each game keeps the 128 MiB that it played last.
 */
export const Sound = /* @__PURE__ */ createSoundTag()
