import type { Meta, StoryObj } from '@storybook/react-vite'
import { Entity, Material, MeshRenderer, Part, Transform } from 'playset'
import { argTypesOf } from 'playset/testing'
import { PORTRAIT } from './props.js'
import robot from './robot.gltf?url&no-inline'

export default {
  title: 'Drawing/Part',
  component: Part,
  argTypes: { ...argTypesOf(Part), name: { control: 'select', options: ['head', 'body', 'left arm', 'right arm'] } },
  args: { name: 'body', visible: true },
  parameters: { game: PORTRAIT },
  render: (args) => (
    <>
      <MeshRenderer src={robot} />
      <Part {...args}>
        <Material color="#ff7a59" />
      </Part>
      <Part name="head">
        <Entity>
          <Transform position={[0, 0.36, 0]} scale={0.3} />
          <MeshRenderer shape="cone" color="#ffd166" />
        </Entity>
      </Part>
    </>
  ),
} satisfies Meta<typeof Part>

type Story = StoryObj<typeof Part>

export const Repainted: Story = {}
