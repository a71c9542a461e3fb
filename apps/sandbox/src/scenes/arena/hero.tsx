import { Animator, CharacterBody, Collider, Each, Entity, Material, Md2Character, Particles, Transform } from 'playset'
import type { ReactNode } from 'react'
import { HEROINE_FILES } from './files.js'
import { Fury, Health, Heroine } from './state.js'

export function Hero({ hp }: { readonly hp: number }): ReactNode {
  return (
    <>
      <Entity name="hero">
        <Heroine />
        <Health hp={hp} max={hp} />
        <Md2Character {...HEROINE_FILES} />
        <Material />
        <Animator clip="stand" fade={0.08} />
        <CharacterBody topDown />
        <Collider shape="circle" radius={0.4} layer="hero" mask={['walls']} />
      </Entity>
      <Each of={[Fury]}>{() => <Aura />}</Each>
    </>
  )
}

function Aura(): ReactNode {
  return (
    <Entity>
      <Transform position={[0, 0.5, 0]} />
      <Particles rate={70} spawnRadius={0.55} lifetime={0.6} color="#ffc23d" endColor="#ff4a12" blending="additive" />
    </Entity>
  )
}
