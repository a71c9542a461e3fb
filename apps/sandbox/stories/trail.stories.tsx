import type { Meta, StoryObj } from '@storybook/react-vite'
import { cos, Entity, sin, Trail, Transform, type EntityTick } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

function loop({ world, entity }: EntityTick): void {
  const angle = world.tick / 15
  world.set(entity, Transform, { position: [cos(angle) * 70, sin(angle * 2) * 35, 0] })
}

export default {
  title: 'Drawing/Trail',
  component: Trail,
  argTypes: argTypesOf(Trail),
  args: argsOf(Trail),
  parameters: { game: { view: '2d', camera: { height: 120 } } },
  render: (args) => (
    <Entity onUpdate={loop}>
      <Transform position={[70, 0, 0]} />
      <Trail {...args} />
    </Entity>
  ),
} satisfies Meta<typeof Trail>

export const Comet: StoryObj<typeof Trail> = {
  args: { duration: 0.8, width: 14, color: '#ffe066', endColor: '#ff2a00' },
}
