import type { Meta, StoryObj } from '@storybook/react-vite'
import { CameraFlash, MeshRenderer } from 'playset'

export default {
  title: 'Cameras/CameraFlash',
  component: CameraFlash,
  args: { color: 'red', opacity: 0.6, duration: 2 },
  render: (args) => (
    <>
      <MeshRenderer shape="torus" color="gold" />
      <CameraFlash key={JSON.stringify(args)} {...args} />
    </>
  ),
} satisfies Meta<typeof CameraFlash>

export const Hurt: StoryObj<typeof CameraFlash> = {}
