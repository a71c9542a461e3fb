import { Entity, Material, MeshRenderer, Tween } from 'playset'
import type { ReactNode } from 'react'
import { MODELS } from './files.js'
import { Glitter } from './scenery.js'

/** A node of the level that floats, turns and glitters. */
export function Treasure({ node, glow }: { readonly node: string; readonly glow: string }): ReactNode {
  return (
    <>
      <Entity>
        <MeshRenderer src={MODELS.level} node={node} />
        <Material emissive={glow} emissiveIntensity={0.5} />
        <Tween to={{ rotation: { y: 2 * Math.PI } }} duration={3} repeat={Infinity} />
        <Tween
          from={{ position: { y: -0.08 } }}
          to={{ position: { y: 0.08 } }}
          ease="sineInOut"
          yoyo
          repeat={Infinity}
        />
      </Entity>
      <Glitter radius={0.35} rate={8} />
    </>
  )
}
