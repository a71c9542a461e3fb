import { atan2, CharacterBody, Collider, distanceTo, Entity, MeshRenderer, moveTowards, Transform } from 'playset'
import type { EntityTick } from 'playset'
import { ISLAND_RADIUS } from './island'

function walk({ world, entity, input }: EntityTick) {
  const { rotation } = world.get(entity, Transform)
  const move = input.vector('move')
  const speed = 5
  world.set(entity, CharacterBody, { velocity: [move.x * speed, 0, -move.y * speed] })
  if (move.x || move.y) rotation.y = atan2(move.x, -move.y)

  const pastShore = distanceTo(world, entity, [0, 0, 0]) - ISLAND_RADIUS
  if (pastShore > 0) moveTowards(world, entity, [0, 0, 0], pastShore)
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
