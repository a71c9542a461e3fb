import { createRoot, type Root } from 'react-dom/client'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Frames } from '../render/view/frames.js'
import { CollisionOverlay, type CollisionDrawing } from './collision-overlay.js'
import { Editor } from './edit/editor.js'
import { EntityRows } from './entity-rows.js'
import { Meter } from './meter.js'
import { Panel } from './panel.js'
import { Selection } from './selection.js'
import { STYLES } from './styles.js'
import { Timeline } from './timeline/timeline.js'
import { boxOf } from './view-box.js'

const REFRESH_MILLISECONDS = 250

/** Inside an app's own `<Canvas>` these would reach fiber, which would pick what lies behind the panel. */
const KEPT_EVENTS = ['click', 'dblclick', 'contextmenu', 'pointerdown', 'wheel']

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
  const meter = new Meter(world)
  const editor = new Editor(world, new Selection(world), editing)
  const rows = new EntityRows(world)
  const timeline = new Timeline(world)
  timeline.switchHistory(keepsHistory)
  // Input alone cannot repeat an edit.
  editor.subscribe(() => timeline.recording?.checkpoint())
  const stopObserving = world.observe({ restored: () => editor.history.clear() }, { name: 'playset/inspector' })
  const container = createContainer()
  let root: Root | undefined

  function refresh(): void {
    const view = views.at(0)
    const box = view && !world.disposed ? boxOf(view) : undefined
    meter.watch(box ? view : undefined)
    overlay.watch(box ? view : undefined)
    if (!view || !box) {
      root?.render(null)
      return container.remove()
    }
    if (container.parentElement !== box) box.append(container)
    root ??= createRoot(container)
    root.render(
      <>
        <style>{STYLES}</style>
        <Panel {...{ view, editor, container, rows, overlay, timeline, startsCollapsed }} reading={meter.read()} />
      </>,
    )
  }

  const timer = setInterval(refresh, REFRESH_MILLISECONDS)
  refresh()
  return () => {
    clearInterval(timer)
    stopObserving()
    timeline.dispose()
    meter.watch(undefined)
    overlay.watch(undefined)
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
  // A click on its bare parts then takes the keys too.
  container.tabIndex = -1
  for (const type of KEPT_EVENTS)
    container.addEventListener(type, (event) => event.stopPropagation(), { passive: true })
  return container
}
