// What several stories stand their subject among.
import { Entity, MeshRenderer, Transform } from 'playset'
import type { ReactNode } from 'react'

export function Floor({ size = 9 }: { readonly size?: number }): ReactNode {
  return (
    <Entity>
      <Transform position={[0, -0.1, 0]} scale={[size, 0.2, size]} />
      <MeshRenderer shape="cylinder" color="#8d96ab" />
    </Entity>
  )
}

export function StillLife(): ReactNode {
  return (
    <>
      <Floor size={5} />
      <Entity name="ball">
        <Transform position={[0.1, 0.5, 0.5]} />
        <MeshRenderer shape="sphere" color="#ff7a59" />
      </Entity>
      <Entity>
        <Transform position={[-1.1, 0.4, 0.2]} rotation={[0, 0.2, 0]} scale={0.8} />
        <MeshRenderer color="#4fc3a1" />
      </Entity>
      <Entity>
        <Transform position={[0.8, 0.65, -0.6]} scale={[0.9, 1.3, 0.9]} />
        <MeshRenderer shape="cone" color="#ffd166" />
      </Entity>
    </>
  )
}

export const STILL_LIFE = { shadows: true, grid: false, camera: { center: [0, 0.4, 0] } }
export const PORTRAIT = { camera: { position: [1.5, 1.6, 3.1], center: [0, 0.85, 0] } }
