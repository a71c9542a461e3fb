import type { Meta, StoryObj } from '@storybook/react-vite'
import { AmbientLight, Entity } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Light/AmbientLight',
  component: AmbientLight,
  argTypes: argTypesOf(AmbientLight),
  args: argsOf(AmbientLight),
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <AmbientLight {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof AmbientLight>

type Story = StoryObj<typeof AmbientLight>

export const Overcast: Story = { args: { color: '#cfdcff', intensity: 0.8 } }
