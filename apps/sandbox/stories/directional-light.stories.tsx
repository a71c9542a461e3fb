import type { Meta, StoryObj } from '@storybook/react-vite'
import { DirectionalLight, Entity } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Light/DirectionalLight',
  component: DirectionalLight,
  argTypes: argTypesOf(DirectionalLight),
  args: argsOf(DirectionalLight),
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <DirectionalLight {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof DirectionalLight>

type Story = StoryObj<typeof DirectionalLight>

export const Evening: Story = { args: { direction: [-1, -0.6, -0.5], color: '#ffd2a1', intensity: 1.2 } }
