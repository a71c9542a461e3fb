import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Animator,
  atan2,
  CharacterBody,
  Collider,
  Entity,
  leftStick,
  Md2Character,
  MeshRenderer,
  ThirdPersonCamera,
  Transform,
  turnTowards,
  wasd,
  type EntityTick,
  type Vec3Like,
} from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import type { ReactNode } from 'react'
import { HEROINE_FILES } from '../src/scenes/arena/files.js'

function run({ world, entity, input, dt }: EntityTick): void {
  const { rotation } = world.get(entity, Transform)
  const { x, y } = input.vector('move', { relativeTo: 'camera' })
  world.set(entity, CharacterBody, { velocity: [x * 4, -4, -y * 4] })
  world.set(entity, Animator, { clip: x || y ? 'run' : 'stand' })
  if (x || y) rotation.y = turnTowards(rotation.y, atan2(x, -y), 12 * dt)
}

function Block({ at, size, color }: { at: Vec3Like; size: Vec3Like; color: string }): ReactNode {
  return (
    <Entity>
      <Transform position={at} scale={size} />
      <MeshRenderer color={color} />
      <Collider shape="box" />
    </Entity>
  )
}

/** Walls, a pillar and a low roof to try the camera on. */
function Yard(): ReactNode {
  return (
    <>
      <Block at={[0, -0.5, 0]} size={[14, 1, 14]} color="#8d96ab" />
      <Block at={[0, 1.5, 7]} size={[14, 3, 0.3]} color="#d9b38c" />
      <Block at={[0, 1.5, -7]} size={[14, 3, 0.3]} color="#d9b38c" />
      <Block at={[7, 1.5, 0]} size={[0.3, 3, 14]} color="#c79a70" />
      <Block at={[-7, 1.5, 0]} size={[0.3, 3, 14]} color="#c79a70" />
      <Block at={[-2.5, 1.5, 2]} size={[0.8, 3, 0.8]} color="#4fc3a1" />
      <Block at={[3.5, 2.2, 4]} size={[7, 0.2, 6]} color="#ff7a59" />
    </>
  )
}

export default {
  title: 'Cameras/ThirdPersonCamera',
  component: ThirdPersonCamera,
  argTypes: argTypesOf(ThirdPersonCamera),
  args: { ...argsOf(ThirdPersonCamera), target: 'heroine' },
  parameters: { game: { grid: false, actions: { move: [wasd, leftStick] } } },
  render: (args) => (
    <>
      <Yard />
      <Entity name="heroine" onUpdate={run}>
        <Md2Character src={HEROINE_FILES.src} skin={HEROINE_FILES.skin} />
        <Animator clip="stand" />
        <CharacterBody />
        <Collider shape="capsule" radius={0.35} height={1.8} offset={[0, 0.9, 0]} />
      </Entity>
      <Entity>
        <ThirdPersonCamera {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof ThirdPersonCamera>

type Story = StoryObj<typeof ThirdPersonCamera>

/** WASD runs. Click to look round with the mouse. */
export const OverTheShoulder: Story = {}
