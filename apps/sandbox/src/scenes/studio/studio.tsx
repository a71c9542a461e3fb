import {
  Camera,
  DirectionalLight,
  Entity,
  Fog,
  Game,
  Material,
  MeshRenderer,
  OrbitCamera,
  Skybox,
  Transform,
} from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import { NoWebGL } from '../../notices.js'
import { Heroine } from './heroine.js'
import { Lamps } from './lamps.js'
import { Swatches } from './swatches.js'
import './studio.css'

/** Materials, lights, shadows and a sky at dusk, all open to the editor. */
export default function Studio(): ReactNode {
  return (
    <Game shadows keyboard="window" hud={<Help />} fallback={<NoWebGL />}>
      <Entity name="camera">
        <Transform position={[-1.2, 2.3, 8.2]} />
        <OrbitCamera center={[0.1, 1.4, 0]} minPitch={0.05} maxDistance={30} />
        <Camera fov={42} />
      </Entity>
      <Entity name="dusk">
        <Skybox top="#141c52" horizon="#c9788a" ground="#2b2742" lighting={0.8} />
        <DirectionalLight direction={[0.8, -0.55, -0.5]} color="#ffd2a8" intensity={0.55} />
        <Fog near={10} far={45} />
      </Entity>
      <Entity name="floor">
        <Transform position={[0, -0.1, 0]} scale={[200, 0.2, 200]} />
        <MeshRenderer shape="cylinder" />
        <Material type="standard" color="#565a7d" roughness={0.65} />
      </Entity>
      <Swatches />
      <Heroine />
      <Lamps />
      <Inspector editing />
    </Game>
  )
}

function Help(): ReactNode {
  return (
    <p className="help">
      <kbd>Drag</kbd> to turn · <kbd>Click</kbd> to select · <kbd>Drop</kbd> a model or an image
    </p>
  )
}
