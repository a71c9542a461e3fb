import type { Meta, StoryObj } from '@storybook/react-vite'
import { Camera2D, Entity, TileMap, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Cameras/Camera2D',
  component: Camera2D,
  argTypes: argTypesOf(Camera2D),
  args: { ...argsOf(Camera2D), height: 160, pixelPerfect: true },
  render: (args) => (
    <>
      <TileMap src="assets/2d/maps/ruins.tmx" />
      <Entity>
        <Transform position={[360, -160, 0]} />
        <Camera2D {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof Camera2D>

type Story = StoryObj<typeof Camera2D>

export const PixelPerfect: Story = {}
