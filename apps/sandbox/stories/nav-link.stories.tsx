import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Collider,
  Entity,
  MeshRenderer,
  NavAgent,
  NavLink,
  randomNavPoint,
  Transform,
  type EntityTick,
  type Vec3Like,
} from 'playset'
import { argTypesOf } from 'playset/testing'
import type { ReactNode } from 'react'

const COLORS = ['#ff7a59', '#4fc3a1', '#ffd166', '#6ea8fe', '#c77dff', '#f4f1de']

/** Sends an agent somewhere on the other storey whenever it has arrived. */
function wander({ world, entity }: EntityTick): void {
  const { arrived, destination, reachable } = world.get(entity, NavAgent)
  if (destination && reachable && !arrived) return
  const isUpstairs = world.worldPosition(entity).y > 2
  const next = randomNavPoint(world, isUpstairs ? [-3, 0, 2] : [3.5, 2.5, 0], 2, { agent: entity })
  if (next && next.y > 2 !== isUpstairs) world.set(entity, NavAgent, { destination: next })
}

function Block({
  at,
  size,
  tilt = 0,
  color,
}: {
  at: Vec3Like
  size: Vec3Like
  tilt?: number
  color: string
}): ReactNode {
  return (
    <Entity>
      <Transform position={at} rotation={[0, 0, tilt]} scale={size} />
      <MeshRenderer color={color} />
      <Collider shape="box" />
    </Entity>
  )
}

export default {
  title: 'Navigation/NavLink',
  component: NavLink,
  argTypes: argTypesOf(NavLink),
  args: { type: 'jump', to: [2, 2.5, 0], oneWay: false },
  parameters: { game: { shadows: true, grid: false, camera: { position: [-7, 9, 12], center: [0, 0.5, 0] } } },
  render: (args) => (
    <>
      <Block at={[0, -0.25, 0]} size={[13, 0.5, 10]} color="#8d96ab" />
      <Block at={[4, 1.25, 0]} size={[5, 2.5, 10]} color="#d9b38c" />
      <Block at={[-1, 1.1, -3.8]} size={[5.7, 0.3, 2.4]} tilt={0.464} color="#c79a70" />
      <Block at={[-1.8, 0.5, -0.6]} size={[3, 1, 0.4]} color="#6b7389" />
      <Entity>
        <Transform position={[0.5, 0, 3]} />
        <NavLink {...args} />
      </Entity>
      {COLORS.map((color, n) => (
        <Entity key={color} onUpdate={wander}>
          <Transform position={[-5.5, 0.6, n * 1.4 - 3.5]} scale={0.6} />
          <MeshRenderer shape="capsule" color={color} />
          <NavAgent radius={0.3} speed={2.5} stopDistance={0.5} />
        </Entity>
      ))}
    </>
  ),
} satisfies Meta<typeof NavLink>

type Story = StoryObj<typeof NavLink>

/** The agents go between the storeys by the ramp or by the link, whichever is shorter. */
export const Jump: Story = {}

export const Ladder: Story = { args: { type: 'ladder' } }
