// Entities that destroy themselves after a time. It is one component and the system that counts it down.

import { defineComponent, Freeze, TICK_TOLERANCE, type Component, type NoFields, type Tick } from '../../engine.js'

function expireLifetimes({ world, dt }: Tick): void {
  if (world.resource(Freeze).active) return
  const mortal = world.query(Lifetime)
  const { indices } = mortal
  const { seconds } = mortal.columns(Lifetime)
  for (let i = 0; i < indices.length; i++) {
    if ((seconds[indices[i]] -= dt) <= dt * TICK_TOLERANCE) world.destroyLater(mortal.entities[i])
  }
}

/** Destroys its entity when `seconds` (default 1) has counted down to zero. */
export const Lifetime: Component<{ seconds: number }, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/Lifetime',
  { seconds: 1 },
  {
    systems: [[expireLifetimes, { name: 'playset/lifetime', phase: 'late' }]],
    hints: { seconds: { min: 0, unit: 's' } },
  },
)
