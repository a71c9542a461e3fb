import type { Meta, StoryObj } from '@storybook/react-vite'
import { Entity, OrbitCamera, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Cameras/OrbitCamera',
  component: OrbitCamera,
  argTypes: argTypesOf(OrbitCamera),
  args: { ...argsOf(OrbitCamera), target: 'ball' },
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <Transform position={[-2, 2, 2.5]} />
        <OrbitCamera {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof OrbitCamera>

type Story = StoryObj<typeof OrbitCamera>

export const RoundTheBall: Story = {}
