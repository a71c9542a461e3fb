import {
  Animator,
  axis,
  CharacterBody,
  Collider,
  getMapBounds,
  playSound,
  Sprite,
  Transform,
  useUpdate,
  type MapObject,
} from 'playset'
import type { ReactNode } from 'react'

export const ACTIONS = {
  run: [
    axis('KeyA', 'KeyD'),
    axis('ArrowLeft', 'ArrowRight'),
    axis('GamepadLeft', 'GamepadRight'),
    axis('GamepadLeftStickLeft', 'GamepadLeftStickRight'),
  ],
  jump: ['Space', 'KeyW', 'ArrowUp', 'GamepadA'],
  drop: ['KeyS', 'ArrowDown', 'GamepadDown'],
}

// In pixels and seconds.
const RUN_SPEED = 105
const JUMP_SPEED = 315
const GRAVITY = 860

/** The parts of the entity that the map makes for its `hero` object. */
export function Hero({ start }: { start: MapObject }): ReactNode {
  useUpdate(({ world, entity, input, dt }) => {
    const body = world.get(entity, CharacterBody)
    const { velocity } = body
    const run = input.axis('run')

    velocity.x = run * RUN_SPEED
    // Letting go early makes a lower jump.
    velocity.y -= GRAVITY * dt * (velocity.y > 0 && !input.held('jump') ? 2.5 : 1)
    body.dropThrough = input.pressed('drop')
    if (body.onFloor && input.pressed('jump')) {
      velocity.y = JUMP_SPEED
      playSound(world, 'assets/sounds/jump.wav', { volume: 0.5 })
    }

    if (run !== 0) world.get(entity, Sprite).flipX = run < 0
    world.get(entity, Animator).clip = body.onFloor ? (run ? 'run' : 'idle') : velocity.y > 0 ? 'jump' : 'fall'

    const { min, max } = getMapBounds(world, 'map')
    const { position } = world.get(entity, Transform)
    position.x = Math.max(min.x + start.radius, Math.min(max.x - start.radius, position.x))
    if (position.y < min.y - 64) {
      world.teleport(entity, start.position)
      velocity.y = 0
    }
  })

  return (
    <>
      <Sprite src="assets/2d/sprites/hero.json" />
      <CharacterBody />
      <Collider {...start.collider} layer="hero" />
    </>
  )
}
