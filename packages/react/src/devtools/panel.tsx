import { useEffect, useReducer, useState, type ReactNode } from 'react'
import { runningPhysics } from '#core/features/collision/outlines.js'
import { storesAt } from '#core/kernel/ecs/registry.js'
import type { ViewInternals } from '../render/view/view-internals.js'
import { cameraEntityOf } from './camera-entity.js'
import { CameraFields } from './camera-fields.js'
import type { CollisionOverlay } from './collision-overlay.js'
import { CollisionToggles } from './collision-toggles.js'
import type { Editor } from './edit/editor.js'
import { labelOf } from './edit/edits.js'
import { AddComponent, EntityFields } from './edit/entity-tools.js'
import { attachShortcuts } from './edit/shortcuts.js'
import { Toolbar, TreeButtons } from './edit/toolbar.js'
import { attachViewTools } from './edit/view-tools.js'
import type { EntityRows } from './entity-rows.js'
import { EntityTree } from './entity-tree.js'
import { CopyJsx } from './export/copy-jsx.js'
import { GameControls } from './game-controls.js'
import { ImportDrop } from './import/import-drop.js'
import type { Profile } from './profiler.js'
import { Section } from './section.js'
import { StoreSection } from './store-section.js'
import { TimeControls } from './time-controls.js'
import { TimelineSection } from './timeline/timeline-section.js'
import type { Timeline } from './timeline/timeline.js'
import { Timings, totalOf } from './timings.js'

interface PanelProps {
  readonly view: ViewInternals
  readonly profile: Profile
  readonly rows: EntityRows
  readonly editor: Editor
  /** The element that it is rendered into. */
  readonly container: HTMLElement
  readonly overlay: CollisionOverlay
  readonly timeline: Timeline
  readonly startsCollapsed: boolean
}

/** The whole inspector. It reads the world as it renders, and is rendered a few times a second. */
export function Panel(props: PanelProps): ReactNode {
  const { view, profile, rows, editor, container, overlay, timeline, startsCollapsed } = props
  const { world, element } = view
  const { selection } = editor
  const { isOn } = editor.settings
  const [isOpen, setOpen] = useState(!startsCollapsed)
  const [, refresh] = useReducer((count: number) => count + 1, 0)
  useEffect(() => selection.subscribe(refresh), [selection])
  useEffect(() => editor.subscribe(refresh), [editor])
  useEffect(() => (isOn && element ? attachViewTools(view, editor) : undefined), [view, element, editor, isOn])
  useEffect(() => {
    const listening = new AbortController()
    if (element) attachShortcuts(editor, container, element, listening.signal)
    return () => listening.abort()
  }, [editor, container, element])

  // A renderer that the app supplies may have no statistics.
  const calls = view.renderer.info?.render.calls ?? 0
  const { systems, drawing } = profile
  const { resources } = world.registry
  const { entity } = selection
  const camera = cameraEntityOf(view)
  return (
    <>
      <button type="button" className="pi-title pi-bar" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <i className="pi-arrow" />
        <b>Inspector</b>
        <small>
          <em>{Math.round(profile.framesPerSecond)}</em> fps · <em>{calls}</em> {calls === 1 ? 'draw' : 'draws'}
        </small>
      </button>
      {/* The toolbar is hidden and not unmounted, so that files can still be dropped while the panel is folded. */}
      <div className="pi-toolbar" hidden={!isOpen}>
        <Toolbar editor={editor}>
          {' '}
          <ImportDrop view={view} selection={selection} onAdded={(made) => editor.recordAdded(made, 'import')} />
        </Toolbar>
      </div>
      {isOpen && (
        <div className="pi-body">
          <TimeControls world={world} onChange={refresh} />
          <TimelineSection timeline={timeline} onChange={refresh} />
          <Section
            title="Timing"
            note={`tick ${totalOf(systems).toFixed(2)} · draw ${totalOf(drawing).toFixed(2)} ms`}
            startsClosed
          >
            <Timings title="Systems, ms per tick" timings={systems} />
            <Timings title="Drawing, CPU ms per frame" timings={drawing} />
          </Section>
          <Section title="View" note={camera ? labelOf(world, camera) : 'no Camera entity'} startsClosed={isOn}>
            <CameraFields view={view} />
          </Section>
          {runningPhysics(world) && <CollisionToggles overlay={overlay} onChange={refresh} />}
          <GameControls world={world} />
          <Section title="Entities" note={world.registry.base.count.toLocaleString('en')}>
            <EntityTree rows={rows} editor={editor} />
            {isOn && <TreeButtons editor={editor} view={view} />}
            <CopyJsx view={view} selection={selection} />
          </Section>
          {entity !== undefined && (
            <Section title="Selected" note={labelOf(world, entity)}>
              {isOn && <EntityFields key={entity} editor={editor} entity={entity} />}
              {world.groupsOf(entity).length > 0 && <p>groups: {world.groupsOf(entity).join(', ')}</p>}
              {storesAt(world.registry, world.entities.indexOf(entity)).map((store) => (
                <StoreSection key={`${entity}/${store.definition.name}`} {...{ editor, store, entity }} />
              ))}
              {isOn && <AddComponent editor={editor} entity={entity} />}
            </Section>
          )}
          {resources.length > 0 && (
            <Section title="Resources" note={String(resources.length)}>
              {resources.map((store) => (
                <StoreSection key={store.definition.name} {...{ editor, store }} />
              ))}
            </Section>
          )}
        </div>
      )}
    </>
  )
}
