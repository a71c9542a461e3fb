import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { SoundDrawer } from './sound-drawer.js'

function createSoundTag() {
  const tag = withDrawer(core.Sound, (view) => new SoundDrawer(view))
  // `onFinish` needs a timed sound. That is simulation state, so it is set as a field, which saves and replays hold.
  const Tag = (props: Parameters<typeof tag>[0]): null => tag(props.onFinish ? { ...props, timed: true } : props)
  return Object.defineProperty(Object.assign(Tag, tag), 'name', { value: tag.name }) as typeof tag
}

/** Plays a file for as long as its entity has it. It pauses with the game, and changes to its props apply smoothly. */
export const Sound = /* @__PURE__ */ createSoundTag()
