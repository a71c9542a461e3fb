import { AmbientLight, cos, DirectionalLight, Entity, Fog, Material, MeshRenderer, Skybox, Transform } from 'playset'
import { memo, type ReactNode } from 'react'
import { along } from './angles.js'
import { TEXTURES } from './files.js'
import { Block, Brazier, Onlooker, Pillar } from './props.js'

const WALL_LENGTH = 3.2

/** Calls `place` with `count` headings, evenly spaced. */
function ring(count: number, place: (heading: number, n: number) => ReactNode, offset = 0): ReactNode {
  return Array.from({ length: count }, (_, n) => place(((n + offset) / count) * 2 * Math.PI, n))
}

/** A walled, paved circle on a crag, at sunset. */
export const Grounds = memo(function Grounds({ radius }: { readonly radius: number }): ReactNode {
  return (
    <Entity name="grounds">
      <Entity name="sunset">
        <Skybox top="#27306e" horizon="#f2a070" ground="#8a5a78" lighting={0} />
        <Fog near={16} far={85} color="#d98d74" />
        <DirectionalLight direction={[0.75, -0.72, -0.3]} color="#ffd9ae" intensity={0.85} />
        <AmbientLight color="#aab0ff" intensity={0.4} />
      </Entity>
      <Entity name="floor">
        <Transform position={[0, -1, 0]} scale={[radius * 2 + 2, 2, radius * 2 + 2]} />
        <MeshRenderer shape="cylinder" color="#b9bdb4" />
        <Material map={TEXTURES.flagstones} repeat={radius / 2.5} castShadow={false} />
      </Entity>
      <Wall radius={radius} />
      <Obstacles radius={radius} />
      <Peaks radius={radius} />
    </Entity>
  )
})

/** Low on the camera's side, so that it never hides her. The onlookers also keep both skins loaded between waves. */
function Wall({ radius }: { readonly radius: number }): ReactNode {
  const count = 2 * Math.ceil((Math.PI * radius) / WALL_LENGTH)
  return (
    <Entity name="wall">
      {ring(count, (heading, n) => {
        const isFar = cos(heading) < 0.3
        const height = (isFar ? 1.5 : 0.6) + (n % 2) * (isFar ? 0.8 : 0.25)
        const depth = 1.2 + (n % 2) * 0.3
        return (
          <Entity key={n} id={n}>
            <Block
              position={along(heading, radius + 0.5)}
              heading={heading}
              size={[WALL_LENGTH + 0.2, height, depth]}
            />
            {isFar && n % 2 === 0 && (
              <Onlooker position={along(heading, radius + 0.4, height)} heading={heading} n={n / 2} />
            )}
          </Entity>
        )
      })}
    </Entity>
  )
}

function Obstacles({ radius }: { readonly radius: number }): ReactNode {
  const outerRings = [17, 26, 35].filter((distance) => distance < radius - 4)
  return (
    <Entity name="obstacles">
      {ring(
        4,
        (heading, n) => (
          <Brazier key={n} id={`brazier ${n}`} position={along(heading, 6)} />
        ),
        0.5,
      )}
      {ring(4, (heading, n) => (
        <Block key={n} id={`block ${n}`} position={along(heading, 9.5)} heading={heading} size={[3.6, 0.9, 0.9]} />
      ))}
      {[10.5, ...outerRings].map((distance) =>
        ring(
          distance < 11 ? 4 : 10,
          (heading, n) => <Pillar key={n} id={`pillar ${distance} ${n}`} position={along(heading, distance)} />,
          0.5,
        ),
      )}
    </Entity>
  )
}

/** Mountains in the haze. */
function Peaks({ radius }: { readonly radius: number }): ReactNode {
  return (
    <Entity name="peaks">
      {ring(18, (heading, n) => {
        const luck = (n * 0.618) % 1
        return (
          <Entity key={n} id={n}>
            <Transform position={along(heading, radius + 26 + luck * 22, -20 + ((n * 5) % 7))} scale={[44, 34, 44]} />
            <MeshRenderer shape="cone" color="#4a3f72" />
            <Material type="unlit" castShadow={false} receiveShadow={false} />
          </Entity>
        )
      })}
    </Entity>
  )
}
