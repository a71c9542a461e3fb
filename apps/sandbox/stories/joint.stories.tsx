import type { Meta, StoryObj } from '@storybook/react-vite'
import { Collider, Entity, Joint, MeshRenderer, RigidBody, Transform } from 'playset'
import { argTypesOf } from 'playset/testing'
import { Floor } from './props.js'

export default {
  title: 'Physics/Joint',
  component: Joint,
  argTypes: argTypesOf(Joint),
  args: { type: 'hinge', anchor: [-0.5, 0, 0], axis: [0, 0, 1] },
  parameters: { game: { camera: { position: [1.5, 2.8, 6], center: [0, 1.8, 0] } } },
  render: (args) => (
    <>
      <Floor size={6} />
      <Entity name="pin">
        <Transform position={[0, 2.5, 0]} scale={0.3} />
        <MeshRenderer shape="sphere" color="#ffd166" />
      </Entity>
      <Entity>
        <Transform position={[0.75, 2.5, 0]} scale={[1.5, 0.2, 0.2]} />
        <MeshRenderer color="#ff7a59" />
        <Collider shape="box" />
        <RigidBody />
        <Joint to="pin" {...args} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof Joint>

type Story = StoryObj<typeof Joint>

export const Hinge: Story = {}
export const Limited: Story = { args: { min: -0.8, max: 0.8 } }
export const Motor: Story = { args: { motorSpeed: 2 } }
export const Slider: Story = { args: { type: 'slider', axis: [0, 1, 0], motorTarget: -1, frequency: 1, damping: 0.05 } }
export const Spring: Story = { args: { type: 'spring', length: 0.5, frequency: 1, damping: 0.05 } }
export const Rope: Story = { args: { type: 'rope', length: 0.8 } }
