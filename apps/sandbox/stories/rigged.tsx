// What the stories of skeletal animation share.
import { cos, Entity, MeshRenderer, sin, Transform, type EntityTick } from 'playset'
import type { ReactNode } from 'react'

export const HERO = { src: 'assets/rigged/hero.glb' }
/** His own file has no clips. */
export const GUARD = { src: 'assets/rigged/guard.glb', clips: [HERO.src] }

export const CLIPS = 'Idle Walk Run WalkBack StrafeLeft StrafeRight Jump Fall Land Attack Hit Roll Cheer Sit'.split(' ')

/** Each clip is at the metres a second at which its feet do not slide. */
export const BLENDS = {
  move: { Idle: 0, Walk: 1.25, Run: 4 },
  strafe: { Idle: [0, 0], Walk: [0, 1.25], WalkBack: [0, -1.25], StrafeLeft: [1.25, 0], StrafeRight: [-1.25, 0] },
} as const

/** An entity named `ball` that goes round a point in the XY plane. */
export function Ball({
  center,
  radius,
}: {
  readonly center: readonly [number, number, number]
  readonly radius: number
}): ReactNode {
  const [x, y, z] = center
  function circle({ world, entity }: EntityTick): void {
    const angle = (1.5 * world.tick) / world.tickRate
    world.set(entity, Transform, { position: { x: x + radius * cos(angle), y: y + radius * sin(angle) } })
  }
  return (
    <Entity name="ball" onUpdate={circle}>
      <Transform position={[x + radius, y, z]} scale={0.2} />
      <MeshRenderer shape="sphere" color="#ffd166" />
    </Entity>
  )
}
