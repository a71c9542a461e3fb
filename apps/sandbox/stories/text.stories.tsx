import type { Meta, StoryObj } from '@storybook/react-vite'
import { Text } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Drawing/Text',
  component: Text,
  argTypes: argTypesOf(Text),
  args: argsOf(Text),
  parameters: { game: { view: '2d', camera: { height: 180 } } },
} satisfies Meta<typeof Text>

type Story = StoryObj<typeof Text>

export const Outlined: Story = { args: { text: 'Level 2', size: 40, weight: 700, color: '#ffd23f', outlineWidth: 4 } }

export const Wrapped: Story = {
  args: { text: 'The bridge is out. Take the path through the caves, and mind the bats.', size: 14, maxWidth: 150 },
}

export const Scripts: Story = {
  args: { text: 'Hello 👋\nمرحبا بالعالم\nनमस्ते दुनिया\nสวัสดีชาวโลก\nこんにちは世界', size: 20 },
}
