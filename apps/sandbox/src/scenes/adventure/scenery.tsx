import { AmbientLight, DirectionalLight, Entity, Fog, Particles, Skybox } from 'playset'
import type { ReactNode } from 'react'

export function Sky(): ReactNode {
  return (
    <Entity name="sky">
      <Skybox top="#3f86e0" horizon="#ffe2c2" ground="#9db8ee" lighting={0} />
      <Fog near={35} far={210} color="#f3dfd6" />
      <DirectionalLight direction={[0.55, -0.8, -0.5]} color="#ffe9c2" intensity={0.78} />
      <AmbientLight color="#dfe0ff" intensity={0.64} />
    </Entity>
  )
}

export function Fire(): ReactNode {
  return (
    <Particles
      rate={28}
      lifetime={[0.5, 0.9]}
      spawnRadius={0.16}
      speed={[0.3, 0.8]}
      gravity={[0, 2, 0]}
      size={[0.5, 0.75]}
      endSize={0.12}
      color="#ffc23a"
      endColor="#f0380e"
      opacity={1.5}
    />
  )
}

/** Motes of light that rise from within `radius`. */
export function Glitter({ radius, rate }: { readonly radius: number; readonly rate: number }): ReactNode {
  return (
    <Entity>
      <Particles
        rate={rate}
        spawnRadius={radius}
        lifetime={[1, 2]}
        speed={radius * 0.5 + 0.3}
        spread={0.3}
        size={[0.08 + radius * 0.04, 0.14 + radius * 0.08]}
        color="#ffd76b"
        fadeIn={0.2}
        opacity={2}
        blending="additive"
      />
    </Entity>
  )
}
