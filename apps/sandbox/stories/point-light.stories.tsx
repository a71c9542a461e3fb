import type { Meta, StoryObj } from '@storybook/react-vite'
import { AmbientLight, Entity, PointLight, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Light/PointLight',
  component: PointLight,
  argTypes: argTypesOf(PointLight),
  args: argsOf(PointLight),
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <Transform position={[1.2, 1.5, 1.3]} />
        <PointLight {...args} />
        <AmbientLight intensity={0.05} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof PointLight>

type Story = StoryObj<typeof PointLight>

export const Lantern: Story = { args: { color: '#ffcf8a', intensity: 2 } }
