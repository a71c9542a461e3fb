import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, Collider, Entity, FootIk, MeshRenderer, Part, Transform } from 'playset'
import { argTypesOf } from 'playset/testing'
import { PORTRAIT } from './props.js'
import { HERO } from './rigged.js'

export default {
  title: 'Characters/FootIk',
  component: FootIk,
  argTypes: argTypesOf(FootIk),
  args: { weight: 1, reach: 0.5 },
  parameters: { game: { ...PORTRAIT, grid: false } },
  render: (args) => (
    <>
      <Entity>
        <Transform position={[0, -0.11, 0]} rotation={[0, 0, 0.43]} scale={[2, 0.2, 1.4]} />
        <MeshRenderer color="#8d96ab" />
        <Collider />
      </Entity>
      <Entity>
        <MeshRenderer {...HERO} />
        <Animator clip="Idle" />
        <Part name="leftFoot">
          <FootIk {...args} />
        </Part>
        <Part name="rightFoot">
          <FootIk {...args} />
        </Part>
      </Entity>
    </>
  ),
} satisfies Meta<typeof FootIk>

type Story = StoryObj<typeof FootIk>

export const OnASlope: Story = {}
