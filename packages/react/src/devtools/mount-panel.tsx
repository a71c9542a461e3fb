import { createRoot, type Root } from 'react-dom/client'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Frames } from '../render/view/frames.js'
import { CollisionOverlay, type CollisionDrawing } from './collision-overlay.js'
import { Editor } from './edit/editor.js'
import { EntityRows } from './entity-rows.js'
import { Profiler } from './profiler.js'
import { Panel } from './panel.js'
import { Selection } from './selection.js'
import { STYLES } from './styles.js'
import { Timeline } from './timeline/timeline.js'
import { boxOf } from './view-box.js'

const REFRESH_MILLISECONDS = 250

/** These events stop at the panel. Inside an app's own `<Canvas>`, fiber would otherwise pick what lies behind it. */
const STOPPED_EVENTS = ['click', 'dblclick', 'contextmenu', 'pointerdown', 'wheel']

interface PanelStart {
  readonly collapsed: boolean
  readonly editing: boolean
  readonly timeline: boolean
  readonly draw: readonly CollisionDrawing[]
}

/**
 * Shows the panel in the game's box, once there is one, and gives a function that removes it. It has a React root of
 * its own, so it works from under either reconciler and its refreshes render nothing of the game.
 */
export function mountPanel(
  world: WorldInternals,
  { collapsed: startsCollapsed, editing, timeline: keepsHistory, draw }: PanelStart,
): () => void {
  const { views } = world.service(Frames)
  const overlay = new CollisionOverlay(world, draw)
  const profiler = new Profiler(world)
  const editor = new Editor(world, new Selection(world), editing)
  const rows = new EntityRows(world)
  const timeline = new Timeline(world)
  timeline.switchHistory(keepsHistory)
  // A replay cannot repeat an edit from input alone, so each edit adds a checkpoint to the recording.
  editor.subscribe(() => timeline.recording?.checkpoint())
  // The steps of the undo history were made in another state of the world.
  const stopObserving = world.observe({ restored: () => editor.history.clear() }, { name: 'playset/inspector' })
  const container = createContainer()
  let root: Root | undefined

  function refresh(): void {
    const view = views.at(0)
    const box = view && !world.disposed ? boxOf(view) : undefined
    profiler.setView(box ? view : undefined)
    overlay.setView(box ? view : undefined)
    if (!view || !box) {
      root?.render(null)
      return container.remove()
    }
    if (container.parentElement !== box) box.append(container)
    root ??= createRoot(container)
    root.render(
      <>
        <style>{STYLES}</style>
        <Panel {...{ view, editor, container, rows, overlay, timeline, startsCollapsed }} profile={profiler.read()} />
      </>,
    )
  }

  const timer = setInterval(refresh, REFRESH_MILLISECONDS)
  refresh()
  return () => {
    clearInterval(timer)
    stopObserving()
    timeline.dispose()
    profiler.setView(undefined)
    overlay.setView(undefined)
    container.remove()
    // React cannot unmount one root while it commits another.
    queueMicrotask(() => root?.unmount())
  }
}

function createContainer(): HTMLElement {
  const container = document.createElement('aside')
  container.className = 'playset-inspector'
  container.setAttribute('aria-label', 'Inspector')
  container.setAttribute('data-playset-ignore-input', '')
  // This makes a click anywhere on the panel move the keyboard focus to it.
  container.tabIndex = -1
  for (const type of STOPPED_EVENTS)
    container.addEventListener(type, (event) => event.stopPropagation(), { passive: true })
  return container
}
