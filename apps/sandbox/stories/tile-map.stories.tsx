import type { Meta, StoryObj } from '@storybook/react-vite'
import { TileMap } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Drawing/TileMap',
  component: TileMap,
  argTypes: argTypesOf(TileMap),
  args: argsOf(TileMap),
} satisfies Meta<typeof TileMap>

type Story = StoryObj<typeof TileMap>

export const Meadow: Story = {
  args: { src: 'assets/2d/maps/meadow.tmx' },
  parameters: { game: { view: '2d', camera: { height: 224, center: [320, -144, 0] } } },
}

export const Isometric: Story = {
  args: { src: 'assets/2d/maps/pond.tmx' },
  parameters: { game: { view: '2d', camera: { height: 260, center: [192, -90, 0] } } },
}

export const FromAnArray: Story = {
  args: {
    tiles: ['..........', '......==..', '.===......', '==========', '##########'],
    legend: { '=': 2, '#': 1 },
    tileset: 'assets/2d/maps/tiles.png',
  },
  parameters: { game: { view: '2d', camera: { height: 112, center: [80, -40, 0] } } },
}
