import type { Meta, StoryObj } from '@storybook/react-vite'
import { Label, MeshRenderer, Transform } from 'playset'

const TAG = { padding: '3px 10px', borderRadius: 12, background: '#fff', color: '#1a1e2a', font: '600 14px system-ui' }

export default {
  title: 'Drawing/Label',
  component: Label,
  args: { children: 'Treasure', offset: [0, 0.8, 0], occlude: false },
  parameters: { game: { camera: { center: [0, 0.6, 0] } } },
  render: ({ children, ...placement }) => (
    <>
      <Transform position={[0, 0.5, 0]} />
      <MeshRenderer color="#c98f4e" />
      <Label {...placement}>
        <span style={TAG}>{children}</span>
      </Label>
    </>
  ),
} satisfies Meta<typeof Label>

type Story = StoryObj<typeof Label>

export const NameTag: Story = {}
