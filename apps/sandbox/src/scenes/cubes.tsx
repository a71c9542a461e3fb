import {
  defineComponent,
  DirectionalLight,
  Entity,
  FreeCamera,
  Game,
  MeshRenderer,
  Transform,
  type Tick,
} from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import cubeUrl from '../../../../assets/models/cube.obj?url'
import { FlightHelp, NoWebGL } from '../notices.js'

const Spin = defineComponent('Spin', { degreesPerSecond: 30 }, { systems: [spin] })

function spin({ world, dt }: Tick): void {
  world.query(Transform, Spin).each((_, transform, { degreesPerSecond }) => {
    transform.rotation.y += degreesPerSecond * (Math.PI / 180) * dt
  })
}

/** Two cubes that share one OBJ model, and so one draw call. */
export default function Cubes(): ReactNode {
  return (
    <Game keyboard="window" hud={<FlightHelp />} fallback={<NoWebGL />}>
      <Entity name="camera">
        <Transform position={[0.6, 1.7, 4.2]} rotation={[-0.36, 0, 0]} />
        <FreeCamera />
      </Entity>
      <Entity name="sun">
        <DirectionalLight />
      </Entity>
      <Entity name="spinning cube">
        <Transform position={[-1, 0, 0]} />
        <MeshRenderer src={cubeUrl} color="#ff9d3c" />
        <Spin />
      </Entity>
      <Entity name="still cube">
        <Transform position={[1, 0, 0]} rotation={[0, -0.6, 0]} />
        <MeshRenderer src={cubeUrl} color="#4db2ff" />
      </Entity>
      <gridHelper args={[6, 12, '#56648c', '#39435f']} position={[0, -0.5, 0]} />
      <Inspector />
    </Game>
  )
}
