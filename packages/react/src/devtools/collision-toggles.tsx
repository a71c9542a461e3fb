import type { ReactNode } from 'react'
import { COLLISION_DRAWINGS, type CollisionOverlay } from './collision-overlay.js'
import { BODY_COLORS } from './collision-painter.js'
import { Section } from './section.js'

interface TogglesProps {
  readonly overlay: CollisionOverlay
  readonly onChange: () => void
}

/** A button for each thing that the overlay draws, and the key to its colours. */
export function CollisionToggles({ overlay, onChange }: TogglesProps): ReactNode {
  return (
    <Section title="Collision">
      <div className="pi-buttons pi-toggles">
        {COLLISION_DRAWINGS.map((drawing) => (
          <button
            key={drawing}
            type="button"
            aria-pressed={overlay.draws(drawing)}
            onClick={() => {
              overlay.toggle(drawing)
              onChange()
            }}
          >
            {drawing}
          </button>
        ))}
      </div>
      {overlay.draws('colliders') && (
        <p className="pi-legend">
          {Object.entries(BODY_COLORS).map(([kind, color]) => (
            <span key={kind} style={{ color }}>
              {kind}
            </span>
          ))}
        </p>
      )}
    </Section>
  )
}
