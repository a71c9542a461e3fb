import type { Meta, StoryObj } from '@storybook/react-vite'
import { MeshRenderer, ModelLights } from 'playset'
import yard from './yard.gltf?url&no-inline'

export default {
  title: 'Drawing/ModelLights',
  component: ModelLights,
  argTypes: { intensity: { control: { type: 'range', min: 0, max: 4, step: 0.05 } } },
  args: { intensity: 1 },
  parameters: { game: { camera: { position: [3, 4, 6] } } },
  render: (args) => (
    <>
      <MeshRenderer src={yard} />
      <ModelLights {...args} />
    </>
  ),
} satisfies Meta<typeof ModelLights>

export const Night: StoryObj<typeof ModelLights> = {}
