import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, Entity, MeshRenderer, RootMotion, Transform, type EntityTick } from 'playset'
import { argTypesOf } from 'playset/testing'
import { Floor } from './props.js'
import { HERO } from './rigged.js'

/** Only turns him. It is the clip that takes him round. */
function steer({ world, entity, dt }: EntityTick): void {
  world.get(entity, Transform).rotation.y += 2 * dt
}

export default {
  title: 'Characters/RootMotion',
  component: RootMotion,
  argTypes: argTypesOf(RootMotion),
  args: { bone: 'root' },
  parameters: { game: { grid: false, camera: { position: [0, 3.4, 6.5], center: [0, 0.4, 0] } } },
  render: (args) => (
    <>
      <Floor size={6} />
      <Entity onUpdate={steer}>
        <Transform position={[-1.5, 0, 0]} />
        <MeshRenderer {...HERO} />
        <Animator clip="Roll" />
        <RootMotion {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof RootMotion>

type Story = StoryObj<typeof RootMotion>

export const Rolling: Story = {}
