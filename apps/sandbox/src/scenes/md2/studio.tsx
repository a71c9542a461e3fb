import { useThree } from '@react-three/fiber'
import { AmbientLight, Camera, DirectionalLight, Entity, MeshRenderer, OrbitCamera, Transform } from 'playset'
import type { ReactNode } from 'react'
import type { Character } from './characters.js'

/** A plinth, lights, and a camera that circles the character at the origin. */
export function Studio({ character: { height, size } }: { character: Character }): ReactNode {
  // An upright screen is narrower than the character needs.
  const standBack = useThree(({ size: view }) => (view.width < view.height ? 4.4 : 2.8))
  return (
    <>
      <Entity name="camera">
        <Transform position={[2.2, 1.9, 4.4]} />
        <Camera fov={35} />
        <OrbitCamera center={[0, height * 0.42, 0]} distance={size * standBack} />
      </Entity>
      <Entity name="key light">
        <DirectionalLight direction={[-0.5, -0.7, -0.8]} color="#fff1dc" intensity={0.8} />
        <AmbientLight intensity={0.35} />
      </Entity>
      <Entity name="rim light">
        <DirectionalLight direction={[0.8, -0.2, 0.7]} color="#7fa8ff" intensity={0.6} />
      </Entity>
      <Entity name="plinth">
        <Transform position={[0, -0.05, 0]} scale={[1.9, 0.1, 1.9]} />
        <MeshRenderer shape="cylinder" color="#46506e" />
      </Entity>
      <Entity name="step">
        <Transform position={[0, -0.14, 0]} scale={[2.1, 0.08, 2.1]} />
        <MeshRenderer shape="cylinder" color="#2e3650" />
      </Entity>
    </>
  )
}
