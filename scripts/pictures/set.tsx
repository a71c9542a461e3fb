// What the staged scenes are built from.
import { AmbientLight, Camera, DirectionalLight, Entity, Fog, MeshRenderer, Skybox, Transform } from 'playset'
import type { ComponentProps, ReactNode } from 'react'

type ThingProps = Omit<ComponentProps<typeof Transform> & ComponentProps<typeof MeshRenderer>, 'children'>

/** A camera that looks along -Z at the point `lookAt` above the origin. */
export function Eye({ height, distance, lookAt }: { height: number; distance: number; lookAt: number }): ReactNode {
  return (
    <Entity>
      <Transform position={[0, height, distance]} rotation={[Math.atan2(lookAt - height, distance), 0, 0]} />
      <Camera fov={30} />
    </Entity>
  )
}

export function Thing(props: ThingProps & { children?: ReactNode }): ReactNode {
  const { position, rotation, scale, children, ...mesh } = props
  return (
    <Entity>
      <Transform position={position} rotation={rotation} scale={scale} />
      <MeshRenderer {...mesh} />
      {children}
    </Entity>
  )
}

export function Ground({ color = '#c9d3e6', children }: { color?: string; children?: ReactNode }): ReactNode {
  return (
    <Thing position={[0, -0.5, 0]} scale={[300, 1, 300]} color={color}>
      {children}
    </Thing>
  )
}

export function Daylight(): ReactNode {
  return (
    <Entity>
      <Skybox horizon="#d7e9f7" ground="#d7e9f7" />
      <Fog near={20} far={90} />
      <DirectionalLight direction={[-0.45, -0.8, -0.6]} color="#fff1dc" intensity={0.8} />
      <AmbientLight intensity={0.15} />
    </Entity>
  )
}

/** Scattered between -0.5 and 0.5, the same each time. */
export const scatter = (n: number, stride: number): number => ((n * n * stride) % 1) - 0.5
