import {
  Animator,
  atan2,
  cos,
  defineComponent,
  defineResource,
  hypot,
  sin,
  Sprite,
  Transform,
  type Tick,
  type World,
} from 'playset'

/** Plants and creatures share this sheet, so they are one draw call in any order. */
export const WILDLIFE = 'assets/2d/sprites/wildlife.json'
export const FIELD_RADIUS = 1000
export const MAX_COUNT = 50_000

export const Settings = defineResource('Settings', { count: 3000, is3d: false })

const KINDS = [
  { clip: 'fox', speed: 42 },
  { clip: 'slime', speed: 12 },
  { clip: 'blue-slime', speed: 16 },
  { clip: 'bee', speed: 30 },
]

/** A place and a velocity on the ground, which is the XY plane in 2D and the XZ plane in 3D. */
const Wander = defineComponent('Wander', { x: 0, y: 0, dx: 0, dy: 0, secondsToTurn: 0 })

export function spawnCritter(world: World, x: number, y: number): void {
  const { clip, speed } = KINDS[Math.floor(world.random() * KINDS.length)]
  world.spawn(
    [Transform, { position: world.resource(Settings).is3d ? [x, 0, -y] : [x, y, 0] }],
    [Sprite, { src: WILDLIFE, sortY: true, billboard: 'upright' }],
    [Animator, { clip, time: world.random() }],
    [Wander, { x, y, dx: speed * (0.7 + world.random() * 0.6) }],
  )
}

/** Spawns or destroys until there are as many as the settings ask for. */
export function keepCount({ world }: Tick): void {
  const { count } = world.resource(Settings)
  const { entities } = world.query(Wander)
  for (let n = count; n < entities.length; n++) world.destroy(entities[n])
  for (let n = entities.length; n < count; n++) {
    const [radius, angle] = [Math.sqrt(world.random()) * FIELD_RADIUS, world.random() * Math.PI * 2]
    spawnCritter(world, cos(angle) * radius, sin(angle) * radius)
  }
}

/** Works on columns, the fastest path. */
export function wander({ world, dt }: Tick): void {
  const critters = world.query(Transform, Wander)
  const { position } = critters.columns(Transform)
  const { x, y, dx, dy, secondsToTurn } = critters.columns(Wander)
  const { is3d } = world.resource(Settings)
  const { indices, entities } = critters
  for (let n = 0; n < indices.length; n++) {
    const i = indices[n]
    if ((secondsToTurn[i] -= dt) < 0) {
      const hasStrayed = hypot(x[i], y[i]) > FIELD_RADIUS
      const heading = hasStrayed ? atan2(-y[i], -x[i]) : world.random() * Math.PI * 2
      const speed = hypot(dx[i], dy[i])
      dx[i] = cos(heading) * speed
      dy[i] = sin(heading) * speed
      secondsToTurn[i] = 1 + world.random() * 3
      world.get(entities[n], Sprite).flipX = dx[i] < 0
    }
    position.x[i] = x[i] += dx[i] * dt
    y[i] += dy[i] * dt
    position.y[i] = is3d ? 0 : y[i]
    position.z[i] = is3d ? -y[i] : 0
  }
}
