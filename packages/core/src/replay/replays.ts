import { defineService } from '../ecs/services.js'
import { TICK } from '../input/button.js'
import type { ViewSample } from '../input/input-hub.js'
import { internalsOf } from '../world/world.js'
import type { ReplayPlayback } from './replay.js'

interface ReplaysState {
  playback: ReplayPlayback | undefined
  /** Told of each restore, perhaps several times. */
  readonly onRestore: Set<() => void>
}

/** What the recordings and the playback of one world share. */
export const Replays = /* @__PURE__ */ defineService('playset/Replays', {
  create: (): ReplaysState => ({ playback: undefined, onRestore: new Set() }),
  restore: ({ onRestore }) => onRestore.forEach((listener) => listener()),
  dispose: ({ playback }) => playback?.stop(),
})

/** Each part of the pointer and the view as a tick last read it, so that what no tick reads takes no room in a file. */
export const ViewAsRead = /* @__PURE__ */ defineService('playset/ViewAsRead', {
  create(given): ViewSample {
    const world = internalsOf(given)
    const view = world.inputHub.viewsSampled[TICK]
    const asRead = { ...view }
    // Accessors, since every tick writes each part, and a write through a Proxy takes microseconds.
    for (const key of Object.keys(view) as (keyof ViewSample)[]) {
      let value = view[key]
      Object.defineProperty(view, key, {
        get: () => (world.ticking ? (asRead[key] = value as never) : value),
        set(next: typeof value) {
          value = next
        },
      })
    }
    return asRead
  },
})
