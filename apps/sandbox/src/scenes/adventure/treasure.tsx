import { Entity, Material, MeshRenderer, sin, Transform, type EntityTick } from 'playset'
import type { ReactNode } from 'react'
import { MODELS } from './files.js'
import { Glitter } from './scenery.js'

function hover({ world, entity, dt }: EntityTick): void {
  const { position, rotation } = world.get(entity, Transform)
  rotation.y += 2 * dt
  position.y = 0.08 * sin(rotation.y * 1.5)
}

/** A node of the level that floats, turns and glitters. */
export function Treasure({ node, glow }: { readonly node: string; readonly glow: string }): ReactNode {
  return (
    <>
      <Entity onUpdate={hover}>
        <MeshRenderer src={MODELS.level} node={node} />
        <Material emissive={glow} emissiveIntensity={0.5} />
      </Entity>
      <Glitter radius={0.35} rate={8} />
    </>
  )
}
