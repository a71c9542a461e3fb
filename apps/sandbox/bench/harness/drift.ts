import { defineComponent, Transform, vec3, type Tick } from 'playset'

/** Moves its entity at a steady velocity, by a system on columns. */
export const Drift = defineComponent('Drift', { velocity: vec3() }, { systems: [drift] })

function drift({ world, dt }: Tick): void {
  const drifting = world.query(Transform, Drift)
  const { indices } = drifting
  if (indices.length === 0) return
  const { position } = drifting.columns(Transform)
  const { velocity } = drifting.columns(Drift)
  for (let n = 0; n < indices.length; n++) {
    const i = indices[n]
    position.x[i] += velocity.x[i] * dt
    position.y[i] += velocity.y[i] * dt
    position.z[i] += velocity.z[i] * dt
  }
}
