import { cos, Entity, Material, MeshRenderer, PointLight, sin, SpotLight, Transform, Tween } from 'playset'
import type { ReactNode } from 'react'

const COLORS = ['#ff3d7f', '#2ee6c5', '#4d8dff']

/** Three coloured bulbs that circle the heroine, and a spot on her. */
export function Lamps(): ReactNode {
  return (
    <>
      <Entity name="bulbs">
        <Transform position={[0, 0.7, 1]} />
        <Tween to={{ rotation: { y: 2 * Math.PI } }} duration={18} repeat={Infinity} />
        {COLORS.map((color, i) => (
          <Bulb key={color} color={color} angle={(i / COLORS.length) * 2 * Math.PI} />
        ))}
      </Entity>
      <Entity name="spot">
        <Transform position={[1.5, 6, 5]} />
        <SpotLight target="heroine" angle={0.26} intensity={1.5} color="#fff2dd" />
      </Entity>
    </>
  )
}

function Bulb({ color, angle }: { readonly color: string; readonly angle: number }): ReactNode {
  return (
    <Entity name="bulb">
      <Transform position={[cos(angle) * 1.7, 0, sin(angle) * 1.7]} scale={0.16} />
      <MeshRenderer shape="sphere" />
      <Material type="unlit" color={color} castShadow={false} />
      <PointLight color={color} intensity={0.8} distance={6} />
    </Entity>
  )
}
