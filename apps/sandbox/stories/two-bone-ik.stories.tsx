import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, MeshRenderer, Part, TwoBoneIk } from 'playset'
import { argTypesOf } from 'playset/testing'
import { PORTRAIT } from './props.js'
import { Ball, GUARD } from './rigged.js'

export default {
  title: 'Characters/TwoBoneIk',
  component: TwoBoneIk,
  argTypes: argTypesOf(TwoBoneIk),
  args: { target: 'ball', offset: [0, 0, -0.15], weight: 1 },
  parameters: { game: PORTRAIT },
  render: (args) => (
    <>
      <MeshRenderer {...GUARD} />
      <Animator clip="Idle" />
      <Part name="leftHand">
        <TwoBoneIk {...args} />
      </Part>
      <Ball center={[0.35, 1.05, 0.45]} radius={0.18} />
    </>
  ),
} satisfies Meta<typeof TwoBoneIk>

type Story = StoryObj<typeof TwoBoneIk>

export const Reaching: Story = {}
