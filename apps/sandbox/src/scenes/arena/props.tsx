import {
  Animator,
  Collider,
  Entity,
  Material,
  Md2Character,
  MeshRenderer,
  Particles,
  PointLight,
  Transform,
} from 'playset'
import type { ReactNode } from 'react'
import { GOBLIN_FILES, TEXTURES } from './files.js'

type Triple = readonly [number, number, number]

interface Placed {
  readonly id?: string
  /** Of its foot. */
  readonly position: Triple
}

const STONE = '#b9a99c'

export function Block({ id, position, heading, size }: Placed & { heading: number; size: Triple }): ReactNode {
  return (
    <Entity id={id}>
      <Transform position={position} rotation={[0, heading, 0]} />
      <Collider size={[size[0], size[2], 1]} layer="walls" mask={[]} />
      <Masonry shape="box" size={size} />
    </Entity>
  )
}

export function Pillar({ id, position }: Placed): ReactNode {
  return (
    <Entity id={id}>
      <Transform position={position} />
      <Collider shape="circle" radius={0.75} layer="walls" mask={[]} />
      <Masonry shape="cylinder" size={[1.5, 0.3, 1.5]} />
      <Masonry shape="cylinder" size={[1.1, 2.2, 1.1]} />
      <Masonry shape="box" size={[1.3, 0.25, 1.3]} above={2.2} />
    </Entity>
  )
}

export function Brazier({ id, position }: Placed): ReactNode {
  return (
    <Entity id={id}>
      <Transform position={position} />
      <Collider shape="circle" radius={0.55} layer="walls" mask={[]} />
      <Masonry shape="cylinder" size={[1.1, 0.25, 1.1]} />
      <Masonry shape="cylinder" size={[0.6, 1, 0.6]} />
      <Entity>
        <Transform position={[0, 1, 0]} rotation={[Math.PI, 0, 0]} scale={[1.1, 0.6, 1.1]} />
        <MeshRenderer shape="cone" color="#3a2b2b" />
      </Entity>
      <Entity>
        <Transform position={[0, 1.45, 0]} />
        <Particles
          rate={36}
          lifetime={[0.5, 0.9]}
          spawnRadius={0.2}
          speed={[0.3, 0.8]}
          gravity={[0, 2, 0]}
          size={[0.6, 0.85]}
          endSize={0.15}
          color="#ff9a2e"
          endColor="#e0200a"
          opacity={0.7}
          blending="additive"
        />
      </Entity>
      <Entity>
        <Transform position={[0, 2, 0]} />
        <PointLight color="#ff8a30" intensity={1.1} distance={7} />
      </Entity>
    </Entity>
  )
}

/** A goblin that only watches, facing the centre. */
export function Onlooker({ position, heading, n }: Placed & { heading: number; n: number }): ReactNode {
  return (
    <Entity name="onlooker">
      <Transform position={position} rotation={[0, heading + Math.PI, 0]} />
      <Md2Character src={GOBLIN_FILES.src} skin={n % 3 ? GOBLIN_FILES.green : GOBLIN_FILES.red} />
      <Material />
      <Animator clip="cheer" time={(n * 0.37) % 0.6} />
    </Entity>
  )
}

function Masonry({ shape, size, above = 0 }: { shape: 'box' | 'cylinder'; size: Triple; above?: number }): ReactNode {
  return (
    <Entity>
      <Transform position={[0, above + size[1] / 2, 0]} scale={size} />
      <MeshRenderer shape={shape} color={STONE} />
      <Material map={TEXTURES.bricks} />
    </Entity>
  )
}
