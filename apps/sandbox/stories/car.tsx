// The car that the stories of `Vehicle` and `Wheel` drive in circles over bumpy ground.
import { Collider, cos, Entity, MeshRenderer, sin, Transform, Vehicle, Wheel } from 'playset'
import type { ComponentProps, ReactNode } from 'react'
import { PlaneGeometry } from 'three'

const HEIGHTS = Array.from({ length: 41 }, (_, z) =>
  Array.from({ length: 41 }, (_, x) => 0.35 * sin(x * 0.7) * cos(z * 0.5)),
)
const WHEELS = [-1.2, 1.2].flatMap((z) => [-0.95, 0.95].map((x) => [x, -0.4, z]))

const ground = new PlaneGeometry(40, 40, 40, 40).rotateX(-Math.PI / 2)
HEIGHTS.flat().forEach((height, i) => ground.attributes.position.setY(i, height))
ground.computeVertexNormals()

interface CarProps {
  readonly vehicle?: ComponentProps<typeof Vehicle>
  readonly wheel?: ComponentProps<typeof Wheel>
}

export const CIRCLING = { throttle: 0.6, steer: 0.8, maxSpeed: 6 }
export const CAR_VIEW = { grid: false, camera: { position: [4, 8, 12], center: [0, 0, 0] } }

export function CarOnHills({ vehicle, wheel }: CarProps): ReactNode {
  return (
    <>
      <Entity>
        <Collider shape="heightfield" heights={HEIGHTS} size={[40, 1, 40]} />
        <mesh geometry={ground}>
          <meshStandardMaterial color="#6f9e5b" flatShading />
        </mesh>
      </Entity>
      <Entity>
        <Transform position={[4, 1.2, 0]} />
        <Vehicle {...CIRCLING} {...vehicle} />
        <Collider shape="box" size={[1.6, 0.5, 3.4]} />
        <Entity>
          <Transform scale={[1.6, 0.5, 3.4]} />
          <MeshRenderer color="#ff7a59" />
        </Entity>
        <Entity>
          <Transform position={[0, 0.45, -0.3]} scale={[1.3, 0.45, 1.5]} />
          <MeshRenderer color="#ffd166" />
        </Entity>
        {WHEELS.map((position, i) => (
          <Entity key={i}>
            <Transform position={position} rotation={[0, 0, Math.PI / 2]} scale={[0.7, 0.28, 0.7]} />
            <MeshRenderer shape="cylinder" color="#30343f" />
            <Wheel {...wheel} />
            <Entity>
              <Transform scale={[0.8, 1.1, 0.15]} />
              <MeshRenderer color="#d9dde7" />
            </Entity>
          </Entity>
        ))}
      </Entity>
    </>
  )
}
