import type { Meta, StoryObj } from '@storybook/react-vite'
import { cos, Entity, FollowCamera, MeshRenderer, sin, Transform, type EntityTick } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

function circle({ world, entity }: EntityTick): void {
  const angle = world.tick / world.tickRate
  world.set(entity, Transform, { position: { x: 2 * sin(angle), z: 2 * cos(angle) } })
}

export default {
  title: 'Cameras/FollowCamera',
  component: FollowCamera,
  argTypes: argTypesOf(FollowCamera),
  args: { ...argsOf(FollowCamera), target: 'runner', offset: [0, 2, 3.5] },
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity name="runner" onUpdate={circle}>
        <Transform position={[0, 0.3, 2]} scale={0.3} />
        <MeshRenderer shape="capsule" color="#6ea8ff" />
      </Entity>
      <Entity>
        <FollowCamera {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof FollowCamera>

type Story = StoryObj<typeof FollowCamera>

export const Chase: Story = {}
