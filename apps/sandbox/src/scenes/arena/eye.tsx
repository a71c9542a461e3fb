import {
  Camera,
  cos,
  Entity,
  FollowCamera,
  FreeCamera,
  Presentation,
  sin,
  Transform,
  useRenderLoop,
  useResource,
} from 'playset'
import type { Frame } from 'playset'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'
import { Viewpoint, Wounded } from './state.js'

const SHAKE_SECONDS = 0.25

const FLIGHT = {
  forward: ['KeyW', 'GamepadLeftStickUp'],
  back: ['KeyS', 'GamepadLeftStickDown'],
  left: ['KeyA', 'GamepadLeftStickLeft'],
  right: ['KeyD', 'GamepadLeftStickRight'],
  up: ['Space', 'GamepadA'],
  down: ['ShiftLeft', 'GamepadB'],
  pitchUp: ['ArrowUp', 'GamepadRightStickUp'],
  pitchDown: ['ArrowDown', 'GamepadRightStickDown'],
}

/** The one camera. It is only presentation, so where it is flown changes nothing in the game. It frees the mouse for the menus. */
export function Eye(): ReactNode {
  const { camera } = useResource(Viewpoint)
  const isPlaying = useResource(Flow, ({ screen }) => screen === 'playing')
  useRenderLoop(shake)
  return (
    <Entity name="camera">
      <Presentation />
      <Camera fov={52} far={300} />
      {camera === 'free' ? (
        <FreeCamera speed={9} controls={FLIGHT} pointerLock={isPlaying} />
      ) : (
        <FollowCamera target="hero" offset={[0, 6.2, 8.6]} lookOffset={[0, 1.3, 0]} damping={0.12} />
      )}
    </Entity>
  )
}

/** A jolt when she is hurt. What is added to a `FollowCamera`'s position lasts one frame. */
function shake({ world }: Frame): void {
  const hero = world.find('hero')
  const seconds = (hero ? world.tryGet(hero, Wounded)?.secondsAgo : undefined) ?? SHAKE_SECONDS
  if (seconds >= SHAKE_SECONDS || world.resource(Viewpoint).camera === 'free') return
  if (world.resource(Flow).screen === 'paused') return
  const { position } = world.get(world.find('camera')!, Transform)
  position.x += sin(seconds * 90) * (SHAKE_SECONDS - seconds) * 0.6
  position.y += cos(seconds * 70) * (SHAKE_SECONDS - seconds) * 0.4
}
