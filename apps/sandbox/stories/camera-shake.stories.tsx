import type { Meta, StoryObj } from '@storybook/react-vite'
import { CameraShake, MeshRenderer } from 'playset'

export default {
  title: 'Cameras/CameraShake',
  component: CameraShake,
  args: { strength: 0.01, frequency: 14 },
  render: (args) => (
    <>
      <MeshRenderer shape="torus" color="gold" />
      <CameraShake {...args} />
    </>
  ),
} satisfies Meta<typeof CameraShake>

export const Rumble: StoryObj<typeof CameraShake> = {}
