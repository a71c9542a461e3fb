import type { Meta, StoryObj } from '@storybook/react-vite'
import { Shape } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Drawing/Shape',
  component: Shape,
  argTypes: argTypesOf(Shape),
  args: argsOf(Shape),
  parameters: { game: { view: '2d', camera: { height: 120 } } },
} satisfies Meta<typeof Shape>

type Story = StoryObj<typeof Shape>

const arrow = [
  [0, 40],
  [30, -30],
  [0, -10],
  [-30, -30],
]

export const Panel: Story = {
  args: { size: [100, 60], cornerRadius: 12, color: '#1f7a8c', strokeColor: '#ffffff', strokeWidth: 3 },
}

export const Cooldown: Story = {
  args: { shape: 'circle', radius: 40, startAngle: Math.PI / 2, arc: -4.5, color: '#ffc857' },
}

export const Polygon: Story = { args: { shape: 'polygon', points: arrow, color: '#ff6347' } }

export const Line: Story = { args: { shape: 'line', points: arrow, strokeWidth: 6, color: '#7fd1ff' } }
