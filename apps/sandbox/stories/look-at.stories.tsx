import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, LookAt, MeshRenderer, Part } from 'playset'
import { argTypesOf } from 'playset/testing'
import { PORTRAIT } from './props.js'
import { Ball, GUARD } from './rigged.js'

export default {
  title: 'Characters/LookAt',
  component: LookAt,
  argTypes: argTypesOf(LookAt),
  args: { target: 'ball', weight: 1, limit: 1.3 },
  parameters: { game: PORTRAIT },
  render: (args) => (
    <>
      <MeshRenderer {...GUARD} />
      <Animator clip="Idle" />
      <Part name="head">
        <LookAt {...args} />
      </Part>
      <Ball center={[0, 1.25, 0.8]} radius={0.5} />
    </>
  ),
} satisfies Meta<typeof LookAt>

type Story = StoryObj<typeof LookAt>

export const Watching: Story = {}
