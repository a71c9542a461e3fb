import { cos, defineComponent, Entity, FreeCamera, Game, MeshRenderer, pow, sin, Transform, type Tick } from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import { FlightHelp, NoWebGL } from '../notices.js'

const COUNT = 10_000
const ARMS = 4

const Orbit = defineComponent('Orbit', { radius: 1, angle: 0, height: 0 }, { systems: [orbit] })

/** Works on columns, the fastest path. */
function orbit({ world, dt }: Tick): void {
  const orbiting = world.query(Transform, Orbit)
  const { position, rotation } = orbiting.columns(Transform)
  const { radius, angle, height } = orbiting.columns(Orbit)
  const { indices } = orbiting
  for (let n = 0; n < indices.length; n++) {
    const i = indices[n]
    angle[i] += 0.15 * dt
    position.x[i] = cos(angle[i]) * radius[i]
    position.y[i] = height[i] + sin(angle[i] * 3 + radius[i] * 0.35) * radius[i] * 0.06
    position.z[i] = sin(angle[i]) * radius[i]
    rotation.y[i] += (1 + (i % 5) * 0.3) * dt
  }
}

/** Scattered evenly between -0.5 and 0.5, the same on every visit. */
const scatter = (n: number, stride: number): number => ((n * stride) % 1) - 0.5

function Cube({ n }: { n: number }): ReactNode {
  const outwards = pow(n / COUNT, 0.7)
  const arm = ((n % ARMS) / ARMS) * Math.PI * 2
  return (
    <Entity>
      <Transform scale={0.3 + scatter(n, 0.8191) * 0.25} rotation={[n, n, 0]} />
      <MeshRenderer shape="box" color={`hsl(${Math.round(410 - outwards * 220) % 360}, 90%, 62%)`} />
      <Orbit
        radius={1.5 + outwards * 30}
        angle={arm + outwards * 4.5 + scatter(n, 0.7548) * scatter(n, 0.4142) * 3.2}
        height={scatter(n, 0.5698) * (4 - outwards * 3)}
      />
    </Entity>
  )
}

const Cubes = (): ReactNode => Array.from({ length: COUNT }, (_, n) => <Cube key={n} n={n} />)

/** Ten thousand entities in plain JSX: one draw call, and no React render while they move. */
export default function Swarm(): ReactNode {
  return (
    <Game keyboard="window" hud={<FlightHelp />} fallback={<NoWebGL />}>
      <Entity name="camera">
        <Transform position={[9, 31, 47]} rotation={[-0.68, 0, 0]} />
        <FreeCamera speed={15} />
      </Entity>
      <Entity name="swarm">
        <Cubes />
      </Entity>
      <Inspector />
    </Game>
  )
}
