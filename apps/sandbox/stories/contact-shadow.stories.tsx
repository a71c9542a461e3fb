import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, ContactShadow, Entity, MeshRenderer } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { PORTRAIT } from './props.js'
import { HERO } from './rigged.js'

export default {
  title: 'Light/ContactShadow',
  component: ContactShadow,
  argTypes: argTypesOf(ContactShadow),
  args: argsOf(ContactShadow),
  parameters: { game: { ...PORTRAIT, grid: false } },
  render: (args) => (
    <>
      <color attach="background" args={['#e8e8e8']} />
      <ContactShadow {...args} />
      <Entity>
        <MeshRenderer {...HERO} />
        <Animator clip="Run" />
      </Entity>
    </>
  ),
} satisfies Meta<typeof ContactShadow>

type Story = StoryObj<typeof ContactShadow>

export const Soft: Story = {}
export const Hard: Story = { args: { softness: 0.1 } }
