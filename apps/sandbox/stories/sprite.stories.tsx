import type { Meta, StoryObj } from '@storybook/react-vite'
import { Sprite } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Drawing/Sprite',
  component: Sprite,
  argTypes: argTypesOf(Sprite),
  args: argsOf(Sprite),
  parameters: { game: { view: '2d', camera: { height: 48 } } },
} satisfies Meta<typeof Sprite>

type Story = StoryObj<typeof Sprite>

export const Coin: Story = { args: { src: 'assets/2d/sprites/items.json' } }

export const Door: Story = {
  args: { src: 'assets/2d/sprites/door.json' },
  parameters: { game: { camera: { height: 64 } } },
}

export const NineSlice: Story = { args: { src: 'assets/2d/sprites/platform.png', size: [64, 24], borders: 3 } }

export const Tiled: Story = { args: { src: 'assets/2d/sprites/items.json', size: [64, 32], tiled: true } }
