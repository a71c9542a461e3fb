import type { Meta, StoryObj } from '@storybook/react-vite'
import { Particles } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Drawing/Particles',
  component: Particles,
  argTypes: argTypesOf(Particles),
  args: argsOf(Particles),
  parameters: { game: { camera: { center: [0, 0.8, 0] } } },
} satisfies Meta<typeof Particles>

type Story = StoryObj<typeof Particles>

export const Fire: Story = {
  args: {
    rate: 140,
    spawnRadius: 0.25,
    spread: 0.15,
    size: [0.4, 0.6],
    endSize: 0.1,
    color: '#ffb13d',
    endColor: '#ff2a00',
    blending: 'additive',
  },
}

export const Confetti: Story = {
  args: {
    rate: 120,
    shape: 'paper',
    speed: [3, 4.5],
    gravity: [0, -5, 0],
    lifetime: 1.5,
    size: 0.12,
    spin: [-8, 8],
    endOpacity: 1,
    colors: ['#ff7a59', '#4fc3a1', '#ffd166', '#6ea8ff'],
  },
}
