import type { Meta, StoryObj } from '@storybook/react-vite'
import { Entity, FreeCamera, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Cameras/FreeCamera',
  component: FreeCamera,
  argTypes: argTypesOf(FreeCamera),
  args: argsOf(FreeCamera),
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <Transform position={[0, 1.6, 3.4]} rotation={[-0.35, 0, 0]} />
        <FreeCamera {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof FreeCamera>

type Story = StoryObj<typeof FreeCamera>

export const Flying: Story = {}
