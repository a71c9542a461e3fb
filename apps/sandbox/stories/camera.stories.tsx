import type { Meta, StoryObj } from '@storybook/react-vite'
import { Camera, Entity, Label, Material, MeshRenderer, OrbitCamera, Skybox, Transform } from 'playset'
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

/** Drag in either half to turn its camera. */
export const SplitScreen: Story = {
  args: { fov: 50, viewport: { width: '50%' } },
  render: (args) => (
    <>
      <StillLife />
      <Skybox />
      <Entity>
        <Transform position={[0, 2, 5]} />
        <Camera {...args} />
        <OrbitCamera target="ball" />
      </Entity>
      <Entity>
        <Transform position={[4, 4, -2]} />
        <Camera fov={50} viewport={{ left: '50%' }} />
        <OrbitCamera target="ball" />
      </Entity>
      <Entity>
        <Transform position={[0.1, 1.3, 0.5]} />
        <Label>Ball</Label>
      </Entity>
    </>
  ),
}

export const Monitor: Story = {
  args: { fov: 40, texture: 'overhead', background: '#223' },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <Transform position={[0, 7, 0]} rotation={[-Math.PI / 2, 0, 0]} />
        <Camera {...args} />
      </Entity>
      <Entity>
        <Transform position={[-0.8, 1.2, -1.8]} scale={2} />
        <MeshRenderer shape="plane" />
        <Material type="unlit" map="camera:overhead" />
      </Entity>
    </>
  ),
}
