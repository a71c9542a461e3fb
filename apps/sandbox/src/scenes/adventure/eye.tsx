import {
  Camera,
  Entity,
  Presentation,
  ThirdPersonCamera,
  Transform,
  useComponent,
  useRenderLoop,
  useResource,
  useWorld,
} from 'playset'
import { useEffect, useRef, type ReactNode } from 'react'
import { Flow, tap } from '../../game-shell/flow.js'
import { forwardOf } from './cart.js'
import { Hero } from './state.js'

const SOLID = ['level']
const CONTROLS = { left: ['ArrowLeft', 'GamepadRightStickLeft'], right: ['ArrowRight', 'GamepadRightStickRight'] }

/** The one camera. It stands further back from the cart, and frees the mouse for the menus. */
export function Eye(): ReactNode {
  const isPlaying = useResource(Flow, ({ screen }) => screen === 'playing')
  const isDriving = useComponent('hero', Hero, ({ doing }) => doing === 'driving') ?? false
  useSwingBehindCart(isDriving)
  usePauseOnEscape()
  return (
    <Entity name="camera">
      <Presentation />
      <Transform position={[0, 2.5, 35.5]} />
      <Camera fov={55} far={400} />
      <ThirdPersonCamera
        target="hero"
        distance={isDriving ? 7.5 : 5.5}
        shoulder={isDriving ? 0 : 0.4}
        lookOffset={[0, 1.7, 0]}
        mask={SOLID}
        controls={CONTROLS}
        pointerLock={isPlaying}
      />
    </Entity>
  )
}

/** The camera turns on from a position that is written to it. */
function useSwingBehindCart(isDriving: boolean): void {
  const world = useWorld()
  useEffect(() => {
    // Just after a restart, it was the last hero who drove.
    const cart = world.find('Cart')
    if (!isDriving || !cart) return
    const [{ x, y, z }, forward] = [world.worldPosition(cart), forwardOf(world, cart)]
    world.set(world.find('camera')!, Transform, { position: [x - forward.x * 7, y + 4, z - forward.z * 7] })
  }, [world, isDriving])
}

/** A browser keeps to itself the Escape that frees the mouse. */
function usePauseOnEscape(): void {
  const wasLocked = useRef(false)
  useRenderLoop(({ world, input }) => {
    const isFreed = wasLocked.current && !input.pointer.locked
    wasLocked.current = input.pointer.locked
    if (isFreed && world.resource(Flow).screen === 'playing') tap(input, 'pause')
  })
}
