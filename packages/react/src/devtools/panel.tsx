import { runningPhysics, storesAt, type Entity, type WorldInternals } from '#core'
import { useEffect, useReducer, useState, type ReactNode } from 'react'
import type { View } from '../view/view.js'
import { CameraFields } from './camera-fields.js'
import type { CollisionOverlay } from './collision-overlay.js'
import { CollisionToggles } from './collision-toggles.js'
import type { EntityRows } from './entity-rows.js'
import { EntityTree } from './entity-tree.js'
import { GameControls } from './game-controls.js'
import type { Reading } from './meter.js'
import { Section } from './section.js'
import type { Selection } from './selection.js'
import { StoreSection } from './store-section.js'
import { TimeControls } from './time-controls.js'
import { Timings, totalOf } from './timings.js'

interface PanelProps {
  readonly view: View
  readonly reading: Reading
  readonly rows: EntityRows
  readonly selection: Selection
  readonly overlay: CollisionOverlay
  readonly startsCollapsed: boolean
}

/** The whole inspector. It reads the world as it renders, and is rendered a few times a second. */
export function Panel({ view, reading, rows, selection, overlay, startsCollapsed }: PanelProps): ReactNode {
  const { world } = view
  const [isOpen, setOpen] = useState(!startsCollapsed)
  const [, refresh] = useReducer((count: number) => count + 1, 0)
  useEffect(() => selection.subscribe(refresh), [selection])

  // A renderer that the app supplies may keep no figures.
  const calls = view.host.renderer.info?.render.calls ?? 0
  const { systems, drawing } = reading
  const { resources } = world.registry
  const { entity } = selection
  return (
    <>
      <button type="button" className="pi-title pi-bar" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <i className="pi-arrow" />
        <b>Inspector</b>
        <small>
          <em>{Math.round(reading.framesPerSecond)}</em> fps · <em>{calls}</em> {calls === 1 ? 'draw' : 'draws'}
        </small>
      </button>
      {isOpen && (
        <div className="pi-body">
          <TimeControls world={world} onChange={refresh} />
          <Section
            title="Timing"
            note={`tick ${totalOf(systems).toFixed(2)} · draw ${totalOf(drawing).toFixed(2)} ms`}
            startsClosed
          >
            <Timings title="Systems, ms per tick" timings={systems} />
            <Timings title="Drawing, CPU ms per frame" timings={drawing} />
          </Section>
          <Section title="View" note={view.lens?.entity ? labelOf(world, view.lens.entity) : 'no Camera entity'}>
            <CameraFields view={view} />
          </Section>
          {runningPhysics(world) && <CollisionToggles overlay={overlay} onChange={refresh} />}
          <GameControls world={world} />
          <Section title="Entities" note={world.registry.base.count.toLocaleString('en')}>
            <EntityTree rows={rows} selection={selection} />
          </Section>
          {entity !== undefined && (
            <Section title="Selected" note={labelOf(world, entity)}>
              {world.groupsOf(entity).length > 0 && <p>groups: {world.groupsOf(entity).join(', ')}</p>}
              {storesAt(world.registry, world.entities.indexOf(entity)).map((store) => (
                <StoreSection key={`${entity}/${store.definition.name}`} {...{ world, store, entity }} />
              ))}
            </Section>
          )}
          {resources.length > 0 && (
            <Section title="Resources" note={String(resources.length)}>
              {resources.map((store) => (
                <StoreSection key={store.definition.name} {...{ world, store }} />
              ))}
            </Section>
          )}
        </div>
      )}
    </>
  )
}

function labelOf(world: WorldInternals, entity: Entity): string {
  return `${world.nameOf(entity) ?? ''} #${entity}`.trim()
}
