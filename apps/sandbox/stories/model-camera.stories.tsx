import type { Meta, StoryObj } from '@storybook/react-vite'
import { MeshRenderer, ModelCamera } from 'playset'
import yard from './yard.gltf?url&no-inline'

export default {
  title: 'Drawing/ModelCamera',
  component: ModelCamera,
  argTypes: { name: { control: 'select', options: ['Gate', 'Plan'] } },
  args: { name: 'Gate' },
  render: (args) => (
    <>
      <MeshRenderer src={yard} />
      <ModelCamera {...args} />
    </>
  ),
} satisfies Meta<typeof ModelCamera>

export const Gate: StoryObj<typeof ModelCamera> = {}
