import type { Meta, StoryObj } from '@storybook/react-vite'
import { Camera, Entity, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Cameras/Camera',
  component: Camera,
  argTypes: argTypesOf(Camera),
  args: { ...argsOf(Camera), fov: 90 },
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <Transform position={[0, 1, 2]} rotation={[-0.3, 0, 0]} />
        <Camera {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof Camera>

type Story = StoryObj<typeof Camera>

export const WideAngle: Story = {}
