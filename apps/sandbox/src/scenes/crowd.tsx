import {
  AmbientLight,
  Animator,
  cos,
  defineComponent,
  DirectionalLight,
  Entity,
  FreeCamera,
  Game,
  Md2Character,
  MeshRenderer,
  pow,
  sin,
  Transform,
  type EntityContext,
  type Tick,
} from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import goblinSkin from '../../../../assets/characters/goblin/goblin.pcx?url'
import goblinModel from '../../../../assets/characters/goblin/tris.md2?url'
import { FlightHelp, NoWebGL } from '../notices.js'

const COUNT = 1000
const RINGS = 20
const RING_GAP = 1.3
const TINTS = ['#ffffff', '#ffe08a', '#9fd4ff', '#ffffff', '#ffab9a', '#d9b3ff', '#c8ffb0']
/** The oftener one is listed, the oftener it is played. */
const ANTICS = ['stand', 'stand', 'stand', 'attack', 'attack', 'attack', 'cheer', 'cheer', 'pain', 'death']

const Lap = defineComponent('Lap', { radius: 1, angle: 0, speed: 3 }, { systems: [runLaps] })

function runLaps({ world, dt }: Tick): void {
  world.query(Transform, Lap).each((_, { position, rotation }, lap) => {
    lap.angle += (lap.speed / lap.radius) * dt
    position.x = sin(lap.angle) * lap.radius
    position.z = cos(lap.angle) * lap.radius
    rotation.y = lap.angle + (Math.sign(lap.speed) * Math.PI) / 2
  })
}

function playAnother({ world, entity }: EntityContext): void {
  const animator = world.get(entity, Animator)
  animator.clip = ANTICS[Math.floor(world.random() * ANTICS.length)]
  // Rewinds it where the same clip came up again.
  animator.time = 0
}

/** Scattered evenly from 0 to 1, the same on every visit. */
const scatter = (n: number, stride: number): number => (n * stride) % 1

function Goblin({ n, ring, turn }: { n: number; ring: number; turn: number }): ReactNode {
  const radius = (ring + 0.6) * RING_GAP + (scatter(n, 0.7548) - 0.5) * 0.5
  const angle = turn * Math.PI * 2 + ring
  const pace = { time: scatter(n, 0.618), speed: 0.85 + scatter(n, 0.4142) * 0.3 }
  return (
    <Entity name="goblin">
      <Transform
        position={[sin(angle) * radius, 0, cos(angle) * radius]}
        rotation={[0, (scatter(n, 0.5698) - 0.5) * 2.5, 0]}
        scale={0.85 + scatter(n, 0.8191) * 0.3}
      />
      <Md2Character src={goblinModel} skin={goblinSkin} tint={TINTS[n % TINTS.length]} />
      {ring % 3 === 2 ? (
        <>
          <Animator clip="run" {...pace} />
          <Lap radius={radius} angle={angle} speed={ring % 2 ? 3 : -3} />
        </>
      ) : (
        <Animator clip={ANTICS[n % ANTICS.length]} loop={false} onFinish={playAnother} {...pace} />
      )}
    </Entity>
  )
}

/** Each ring holds more than the one inside it. Every third one runs. */
function Goblins(): ReactNode {
  const within = (rings: number): number => Math.round(COUNT * pow(rings / RINGS, 2))
  return Array.from({ length: COUNT }, (_, n) => {
    let ring = 0
    while (n >= within(ring + 1)) ring++
    return <Goblin key={n} n={n} ring={ring} turn={(n - within(ring)) / (within(ring + 1) - within(ring))} />
  })
}

/** A thousand goblins, each with its own clip, time and tint, in one draw call. The ground is another. */
export default function Crowd(): ReactNode {
  return (
    <Game keyboard="window" hud={<FlightHelp />} fallback={<NoWebGL />}>
      <Entity name="camera">
        <Transform position={[0, 5, 29]} rotation={[-0.42, 0, 0]} />
        <FreeCamera speed={8} />
      </Entity>
      <Entity name="sun">
        <DirectionalLight direction={[-0.5, -0.8, -0.6]} color="#fff1dc" intensity={0.85} />
        <AmbientLight intensity={0.3} />
      </Entity>
      <Entity name="ground">
        <Transform position={[0, -0.5, 0]} scale={[56, 1, 56]} />
        <MeshRenderer shape="cylinder" color="#39435f" />
      </Entity>
      <Entity name="crowd">
        <Goblins />
      </Entity>
      <Inspector />
    </Game>
  )
}
