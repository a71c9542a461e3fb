import { Camera, Entity, FollowCamera, FreeCamera, Presentation, useResource } from 'playset'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'
import { Viewpoint } from './state.js'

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
