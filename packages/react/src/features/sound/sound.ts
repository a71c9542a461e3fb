import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { SoundDrawer } from './sound-drawer.js'

function createSoundTag() {
  const tag = withDrawer(core.Sound, (view) => new SoundDrawer(view))
  // Whether a sound is timed is simulation state, so a listener has to show in a field.
  const Tag = (props: Parameters<typeof tag>[0]): null => tag(props.onFinish ? { ...props, timed: true } : props)
  return Object.defineProperty(Object.assign(Tag, tag), 'name', { value: tag.name }) as typeof tag
}

/** Plays a file for as long as its entity has it. It pauses with the game, and changes to its props apply smoothly. */
export const Sound = /* @__PURE__ */ createSoundTag()
