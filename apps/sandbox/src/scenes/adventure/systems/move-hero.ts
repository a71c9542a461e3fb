import {
  Animator,
  atan2,
  CharacterBody,
  hypot,
  playSound,
  Transform,
  turnTowards,
  type Entity,
  type Tick,
  type Vec2,
  type Vec3,
  type World,
} from 'playset'
import { playOnce, stopSwing, stride, swingTime } from '../clips.js'
import { burst, DUST } from '../effects.js'
import { SOUNDS } from '../files.js'
import { Hero, heroOf } from '../state.js'

// In metres and seconds.
const RUN_SPEED = 5.2
const JUMP_SPEED = 8.5
const GRAVITY = 24
const GRIP = { ground: 42, air: 16 }
/** A jump still counts this long before he lands, or after he has run off an edge. */
const GRACE = 0.12

/** Runs, jumps and rolls, all by the camera's view. */
export function moveHero({ world, input, dt }: Tick): void {
  const entity = heroOf(world)
  const hero = world.get(entity, Hero)
  const body = world.get(entity, CharacterBody)
  if (hero.doing === 'driving') return
  const { rotation } = world.get(entity, Transform)
  const move = input.vector('move', { relativeTo: 'camera' })
  const heading = move.x || move.y ? atan2(move.x, -move.y) : rotation.y

  if (body.onFloor && hero.secondsInAir > 0.4) land(world, entity)
  hero.secondsInAir = body.onFloor ? 0 : hero.secondsInAir + dt
  hero.wantsJump = input.pressed('jump') ? GRACE : Math.max(0, hero.wantsJump - dt)
  body.velocity.y -= GRAVITY * dt

  // The clip carries him through a roll, by its root motion.
  if (hero.doing === 'rolling' && world.get(entity, Animator).time < 0.62) return
  hero.doing = 'running'

  const isGrounded = hero.secondsInAir < GRACE
  if (isGrounded && input.pressed('roll')) return roll(world, entity, heading)
  if (isGrounded && hero.wantsJump > 0) return jump(world, entity)

  accelerate(body.velocity, move, (isGrounded ? GRIP.ground : GRIP.air) * dt)
  // A swing has an aim of its own.
  if (swingTime(world, entity) > 0.4) rotation.y = turnTowards(rotation.y, heading, 14 * dt)
  if (isGrounded) stride(world, entity, hypot(body.velocity.x, body.velocity.z))
  else if (body.velocity.y < 0) world.set(entity, Animator, { clip: 'Fall', loop: true, speed: 1 })
}

/** Brings his velocity over the ground up to `step` nearer to what the stick asks for. */
function accelerate(velocity: Vec3, move: Readonly<Vec2>, step: number): void {
  const [x, z] = [move.x * RUN_SPEED - velocity.x, -move.y * RUN_SPEED - velocity.z]
  const share = Math.min(1, step / hypot(x, z))
  velocity.x += x * share
  velocity.z += z * share
}

function jump(world: World, hero: Entity): void {
  world.set(hero, Hero, { secondsInAir: GRACE, wantsJump: 0 })
  world.get(hero, CharacterBody).velocity.y = JUMP_SPEED
  playOnce(world, hero, 'Jump')
  playSound(world, SOUNDS.jump, { volume: 0.25 })
}

function land(world: World, hero: Entity): void {
  burst(world, DUST, hero)
  playSound(world, SOUNDS.step, { volume: 0.25, speed: 0.7 })
}

function roll(world: World, hero: Entity, heading: number): void {
  world.get(hero, Hero).doing = 'rolling'
  world.get(hero, Transform).rotation.y = heading
  stopSwing(world, hero)
  playOnce(world, hero, 'Roll', 1.4)
  burst(world, DUST, hero)
  playSound(world, SOUNDS.jump, { volume: 0.25, speed: 0.7 })
}
