import type { Meta, StoryObj } from '@storybook/react-vite'
import { AmbientLight, Entity, Lighting2D, PointLight, SpotLight, Sprite, TileMap, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Light/Lighting2D',
  component: Lighting2D,
  argTypes: argTypesOf(Lighting2D),
  args: argsOf(Lighting2D),
  parameters: { game: { view: '2d', camera: { height: 224, center: [320, -144, 0] } } },
  render: (args) => (
    <>
      <Entity>
        <Lighting2D {...args} />
        <AmbientLight color="#8899ff" intensity={0.06} />
        <TileMap src="assets/2d/maps/meadow.tmx" />
      </Entity>
      <Entity>
        <Transform position={[260, -170, 0]} />
        <Sprite src="assets/2d/sprites/hero.json" />
        <PointLight color="#ffcf8a" distance={90} />
      </Entity>
      <Entity>
        <Transform position={[420, -50, 0]} />
        <SpotLight distance={220} angle={0.4} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof Lighting2D>

type Story = StoryObj<typeof Lighting2D>

export const Night: Story = {}
