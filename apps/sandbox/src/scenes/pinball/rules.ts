import {
  applyImpulse,
  defineComponent,
  defineResource,
  emitParticles,
  Joint,
  MeshRenderer,
  RigidBody,
  Transform,
  tween,
  type CollisionEnterEvent,
  type EntityTick,
  type World,
} from 'playset'

export const ACTIONS = {
  left: ['ArrowLeft', 'KeyA', 'ShiftLeft', 'GamepadLB'],
  right: ['ArrowRight', 'KeyD', 'ShiftRight', 'GamepadRB'],
  launch: ['Space', 'ArrowDown', 'GamepadA'],
}

/** The table is in pixels, and slopes as if the ball fell at 8 metres per second squared. */
export const OPTIONS = { actions: ACTIONS, unitsPerMeter: 100, gravity: [0, -800, 0] }

export const PINK = '#ff4f9a'
export const CYAN = '#35d6ff'
export const GOLD = '#ffc93c'
export const UNLIT = '#3a3570'
export const BALL_START = [221, 110, 2]
export const PLUNGER_TRAVEL = 45

const BALLS = 3

/** In pixels per second. */
const TOP_SPEED = 1700

export const Play = defineResource('Play', { score: 0, balls: BALLS, multiplier: 1 })

/** Swells when its parent is hit, and shrinks back. */
export const Pulse = defineComponent('Pulse')

/** Lights when the ball rolls over it. All lit, they raise the multiplier. */
export const Lamp = defineComponent('Lamp', { isLit: false })

function score(world: World, points: number): void {
  const play = world.resource(Play)
  play.score += points * play.multiplier
}

/** `side` is -1 for the left flipper, which turns counter-clockwise to strike. */
export function flip({ world, entity, input }: EntityTick, side: number): void {
  world.get(entity, Joint).motorSpeed = (input.held(side < 0 ? 'left' : 'right') ? -19 : 12) * side
}

/** The plunger is drawn back while the action is held, and some way even for a tap. The further, the faster it returns. */
export function plunge({ world, entity, input }: EntityTick): void {
  const joint = world.get(entity, Joint)
  const play = world.resource(Play)
  if (input.pressed('launch') && play.balls === 0) Object.assign(play, { score: 0, balls: BALLS })
  if (input.held('launch') || input.pressed('launch')) joint.motorSpeed = -80
  else if (joint.motorSpeed! < 0 && joint.position < -28) joint.motorSpeed = 880 - joint.position * 11
}

export function limitSpeed({ world, entity }: EntityTick): void {
  const { velocity } = world.get(entity, RigidBody)
  const excess = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y) / TOP_SPEED
  if (excess > 1) world.set(entity, RigidBody, { velocity: [velocity.x / excess, velocity.y / excess, 0] })
}

export function bump({ world, entity, other, normal, point }: CollisionEnterEvent): void {
  applyImpulse(world, other, [-normal.x * 380, -normal.y * 380, 0])
  for (const child of world.children(entity)) {
    if (world.has(child, Pulse))
      tween(world, child, Transform, { scale: [1, 1] }, { from: { scale: [1.25, 1.25] }, duration: 0.17 })
  }
  emitParticles(world, { at: point, burst: 14, color: GOLD, speed: [90, 260], size: 5, lifetime: 0.35 })
  score(world, 100)
}

/** Only the long face of a slingshot kicks, and only a ball that strikes it. */
export function sling({ world, other, normal, point, impulse }: CollisionEnterEvent): void {
  if (normal.x * point.x < 0 || normal.y > -0.2 || impulse < 90) return
  // An even kick would pass the ball from one slingshot to the other for ever.
  const kick = 150 + world.random() * 280
  applyImpulse(world, other, [-normal.x * kick, -normal.y * kick, 0])
  emitParticles(world, { at: point, burst: 10, color: PINK, speed: [80, 220], size: 5, lifetime: 0.3 })
  score(world, 30)
}

export function ring({ world, point, impulse }: CollisionEnterEvent): void {
  emitParticles(world, { at: point, burst: 8, color: CYAN, speed: [60, 180], size: 4, lifetime: 0.3 })
  score(world, 10 * Math.ceil(impulse / 20))
}

export function rollOver({ world, entity }: CollisionEnterEvent): void {
  const lamps = world.query(Lamp).entities
  setLamp(world, entity, true)
  score(world, 250)
  if (!lamps.every((lamp) => world.get(lamp, Lamp).isLit)) return
  world.resource(Play).multiplier++
  for (const lamp of lamps) {
    setLamp(world, lamp, false)
    emitParticles(world, { at: lamp, burst: 30, color: GOLD, speed: [60, 300], size: 6, lifetime: 0.8 })
  }
}

function setLamp(world: World, lamp: number, isLit: boolean): void {
  world.get(lamp, Lamp).isLit = isLit
  world.get(world.children(lamp)[0], MeshRenderer).color = isLit ? GOLD : UNLIT
}

export function drain({ world, other }: CollisionEnterEvent): void {
  const play = world.resource(Play)
  play.balls = Math.max(0, play.balls - 1)
  play.multiplier = 1
  world.teleport(other, BALL_START)
  world.set(other, RigidBody, { velocity: 0, angularVelocity: 0 })
}
