import type { WorldInternals } from '#core'
import { Frames } from '../view/frames.js'
import { Clickable } from './clickable.js'
import { Dispatcher } from './dispatcher.js'
import type { PressLog } from './pointer-handlers.js'
import { ViewPointer } from './view-pointer.js'

/** Starts picking in a world's views, present and future, and hands them what was pressed while this loaded. */
export default function startPointing(world: WorldInternals): void {
  const hub: PressLog = world.inputHub
  const presses = hub.earlyPresses ?? []
  // It stays set, which says that picking has loaded, but takes no more.
  hub.earlyPresses = Object.assign([], { push: () => 0 })
  if (world.disposed) return
  const isListening = new Set(world.service(Frames).views.flatMap(({ drawers }) => drawers.map(({ drawer }) => drawer)))
  world.use(Clickable)
  world.service(Dispatcher)
  for (const view of world.service(Frames).views) {
    const pointer = view.addDrawer(Clickable.name, () => new ViewPointer(view))
    if (!isListening.has(pointer)) for (const press of presses) pointer.hear(press, press.target as Element | null)
  }
}
