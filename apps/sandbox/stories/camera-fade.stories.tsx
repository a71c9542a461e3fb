import type { Meta, StoryObj } from '@storybook/react-vite'
import { CameraFade, MeshRenderer } from 'playset'

export default {
  title: 'Cameras/CameraFade',
  component: CameraFade,
  args: { color: 'black', opacity: 0.6, duration: 1 },
  render: (args) => (
    <>
      <MeshRenderer shape="torus" color="gold" />
      <CameraFade {...args} />
    </>
  ),
} satisfies Meta<typeof CameraFade>

export const Dim: StoryObj<typeof CameraFade> = {}
