import { CharacterBody, Collider, Entity, MeshRenderer, Transform, type EntityTick } from 'playset'
import { ISLAND_RADIUS } from './island'

function walk({ world, entity, input }: EntityTick) {
  const { position, rotation } = world.get(entity, Transform)
  const move = input.vector('move')
  const speed = 5
  world.set(entity, CharacterBody, { velocity: [move.x * speed, 0, -move.y * speed] })
  if (move.x || move.y) rotation.y = Math.atan2(move.x, -move.y)

  const pastShore = Math.hypot(position.x, position.z) / ISLAND_RADIUS
  if (pastShore > 1) {
    position.x /= pastShore
    position.z /= pastShore
  }
}

export function Hero() {
  return (
    <Entity name="hero" onUpdate={walk}>
      <CharacterBody topDown />
      <Collider shape="circle" radius={0.4} layer="hero" />
      <Entity>
        <Transform position={[0, 0.7, 0]} scale={[0.8, 0.7, 0.8]} />
        <MeshRenderer shape="capsule" color="#ff7043" />
      </Entity>
      <Entity>
        <Transform position={[0, 1, 0.25]} scale={[0.6, 0.3, 0.4]} />
        <MeshRenderer shape="sphere" color="#14304a" />
      </Entity>
    </Entity>
  )
}
