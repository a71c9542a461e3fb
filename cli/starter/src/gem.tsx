import { Area, Collider, cos, defineResource, emitParticles, Entity, MeshRenderer, sin, Transform } from 'playset'
import type { EntityTick, World } from 'playset'

export const GEM_COUNT = 8
export const Score = defineResource('Score', { gems: 0 })

function spin({ world, entity, dt }: EntityTick) {
  world.get(entity, Transform).rotation.y += 2 * dt
}

function collect({ world, entity }: { world: World; entity: Entity }) {
  world.resource(Score).gems++
  emitParticles(world, { at: entity, burst: 30, color: 'gold', speed: [2, 4], size: 0.4 })
  world.destroyLater(entity)
}

function Gem({ angle }: { angle: number }) {
  return (
    <Entity groups={['gems']}>
      <Transform position={[6 * sin(angle), 0.8, -6 * cos(angle)]} />
      <Area />
      <Collider shape="circle" mask={['hero']} onEnter={collect} />
      <Entity onUpdate={spin}>
        <Entity>
          <Transform rotation={[0.6, 0, Math.PI / 4]} scale={0.55} />
          <MeshRenderer shape="box" color="gold" />
        </Entity>
      </Entity>
    </Entity>
  )
}

/** A ring of gems, with the first straight ahead of the hero. */
export function Gems() {
  return Array.from({ length: GEM_COUNT }, (_, index) => <Gem key={index} angle={(index / GEM_COUNT) * 2 * Math.PI} />)
}
