import {
  Animator,
  arrows,
  atan2,
  axis,
  CharacterBody,
  Collider,
  dpad,
  Entity,
  leftStick,
  Md2Character,
  MeshRenderer,
  raycast,
  ThirdPersonCamera,
  Transform,
  turnTowards,
  useSystem,
  wasd,
  type EntityTick,
  type Tick,
} from 'playset'
import type { ReactNode } from 'react'
import skin from '../../../../../assets/characters/heroine/heroine.pcx?url'
import model from '../../../../../assets/characters/heroine/tris.md2?url'

export const ACTIONS = {
  move: [wasd, arrows, leftStick, dpad],
  jump: ['Space', 'GamepadA'],
  look: axis('KeyQ', 'KeyE'),
}

const START = [0, 0.1, 3] as const
const RUN_SPEED = 5
const JUMP_SPEED = 8.5
const GRAVITY = 24

function run({ world, entity, input, dt }: EntityTick): void {
  const body = world.get(entity, CharacterBody)
  const { position, rotation } = world.get(entity, Transform)
  const move = input.vector('move', { relativeTo: 'camera' })
  const isRunning = move.x !== 0 || move.y !== 0

  body.velocity.x = move.x * RUN_SPEED
  body.velocity.z = -move.y * RUN_SPEED
  body.velocity.y -= GRAVITY * dt
  if (body.onFloor && input.pressed('jump')) body.velocity.y = JUMP_SPEED

  if (isRunning) rotation.y = turnTowards(rotation.y, atan2(move.x, -move.y), 14 * dt)
  // In the air, a slow stride makes a leap.
  world.set(entity, Animator, { clip: isRunning || !body.onFloor ? 'run' : 'stand', speed: body.onFloor ? 1 : 0.25 })

  if (position.y < -12) {
    world.teleport(entity, START)
    body.velocity.y = 0
  }
}

/** Keeps her shadow on what is below her, which shows where a jump will land. */
function dropShadow({ world }: Tick): void {
  const [heroine, shadow] = [world.find('heroine')!, world.find('shadow')!]
  const { x, y, z } = world.worldPosition(heroine)
  const hit = raycast(world, { origin: [x, y + 1, z], direction: [0, -1, 0], exclude: heroine, areas: false })
  world.get(shadow, MeshRenderer).visible = hit !== undefined
  if (hit) world.get(shadow, Transform).position.y = hit.point.y - y
}

export function Heroine(): ReactNode {
  // Late, so that physics has moved her.
  useSystem(dropShadow, { phase: 'late' })
  return (
    <Entity name="heroine" onUpdate={run}>
      <Transform position={START} />
      <Md2Character src={model} skin={skin} />
      <Animator clip="stand" />
      <CharacterBody />
      <Collider shape="capsule" radius={0.35} height={1.8} offset={[0, 0.9, 0]} layer="player" />
      <Entity name="shadow">
        <Transform scale={[0.7, 0.04, 0.7]} />
        <MeshRenderer shape="cylinder" color="#39496b" />
      </Entity>
    </Entity>
  )
}

/** Follows her, and turns by the mouse, the right stick, or Q and E. */
export function Chase(): ReactNode {
  return (
    <Entity name="camera">
      <Transform position={[0, 4.3, 10]} />
      <ThirdPersonCamera target="heroine" distance={7.5} shoulder={0} controls={{ look: ['look'] }} />
    </Entity>
  )
}
