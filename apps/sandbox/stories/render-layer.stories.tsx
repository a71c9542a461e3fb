import type { Meta, StoryObj } from '@storybook/react-vite'
import { Camera2D, Entity, MeshRenderer, RenderLayer, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Cameras/RenderLayer',
  component: RenderLayer,
  argTypes: argTypesOf(RenderLayer),
  args: { ...argsOf(RenderLayer), name: 'map' },
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <RenderLayer {...args} />
        <Transform position={[0.1, 1.5, 0.5]} rotation={[Math.PI / 2, 0, 0]} scale={1.8} />
        <MeshRenderer shape="torus" color="red" />
      </Entity>
      <Entity>
        <Transform rotation={[-Math.PI / 2, 0, 0]} />
        <Camera2D
          height={6}
          viewport={{ right: 12, top: 12, width: 140, height: 140 }}
          layers={['default', 'map']}
          background="#0008"
        />
      </Entity>
    </>
  ),
} satisfies Meta<typeof RenderLayer>

type Story = StoryObj<typeof RenderLayer>

export const OnlyOnTheMinimap: Story = {}
