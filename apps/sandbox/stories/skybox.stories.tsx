import type { Meta, StoryObj } from '@storybook/react-vite'
import { Skybox } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { StillLife } from './props.js'

export default {
  title: 'Light/Skybox',
  component: Skybox,
  argTypes: argTypesOf(Skybox),
  args: argsOf(Skybox),
  parameters: { game: { camera: { position: [2.5, 0.9, 4.5], center: [0, 0.9, 0] } } },
  render: (args) => (
    <>
      <Skybox {...args} />
      <StillLife />
    </>
  ),
} satisfies Meta<typeof Skybox>

type Story = StoryObj<typeof Skybox>

export const Day: Story = {}

export const Dusk: Story = { args: { top: '#2b2a66', horizon: '#ff9e6b', ground: '#2a2233' } }
