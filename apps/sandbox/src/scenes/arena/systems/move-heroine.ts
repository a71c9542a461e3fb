import { angleDifference, Animator, atan2, CharacterBody, cos, hypot, sin, Transform, type Tick } from 'playset'
import { Heroine, Viewpoint } from '../state.js'
import { BLADE } from './strike-goblins.js'

/** Units per second. At `STRIDE_SPEED` the clip `run` keeps her feet from sliding. */
const RUN_SPEED = 4.8
const SWING_SPEED = 1.6
const DODGE_SPEED = 13
const STRIDE_SPEED = 2.9
const STILL = { x: 0, y: 0 }

/** Moves, turns and poses her. The game camera looks down -Z, so that is into the screen. */
export function moveHeroine({ world, input, dt }: Tick): void {
  const hero = world.find('hero')!
  const heroine = world.get(hero, Heroine)
  const animator = world.get(hero, Animator)
  const { velocity } = world.get(hero, CharacterBody)
  const { rotation } = world.get(hero, Transform)
  const move = world.resource(Viewpoint).camera === 'game' ? input.vector('move') : STILL
  const push = hypot(move.x, move.y)

  const speed = heroine.doing === 'moving' ? RUN_SPEED : SWING_SPEED
  velocity.x = move.x * speed
  velocity.z = -move.y * speed

  if (heroine.doing === 'moving') {
    if (push > 0) heroine.heading = atan2(move.x, -move.y)
    animator.clip = push > 0 ? 'run' : 'stand'
    animator.loop = true
    animator.speed = push > 0 ? (push * RUN_SPEED) / STRIDE_SPEED : 1
  } else if (heroine.doing === 'dodging') {
    velocity.x = sin(heroine.heading) * DODGE_SPEED
    velocity.z = cos(heroine.heading) * DODGE_SPEED
    world.set(hero, Animator, { clip: 'run', loop: true, speed: 3 })
  } else {
    animator.speed = heroine.doing === 'whirling' ? 1.1 : 1.45
  }

  const whirled = (animator.time - BLADE.from) / (BLADE.to - BLADE.from)
  if (heroine.doing === 'whirling' && whirled > 0 && whirled < 1) rotation.y = heroine.heading + whirled * 2 * Math.PI
  else rotation.y += angleDifference(rotation.y, heroine.heading) * (heroine.doing === 'moving' ? 13 : 24) * dt
}
