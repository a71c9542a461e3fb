import type { Meta, StoryObj } from '@storybook/react-vite'
import { Material, MeshRenderer, Skybox } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

export default {
  title: 'Drawing/Material',
  component: Material,
  argTypes: argTypesOf(Material),
  args: argsOf(Material),
  parameters: { game: { camera: { position: [1.2, 0.9, 1.9] } } },
  render: (args) => (
    <>
      <MeshRenderer shape={args.map ? 'box' : 'sphere'} />
      <Material {...args} />
      {args.type === 'standard' && <Skybox background={false} lighting={1} />}
    </>
  ),
} satisfies Meta<typeof Material>

type Story = StoryObj<typeof Material>

export const Gold: Story = { args: { type: 'standard', color: '#ffc94d', metalness: 1, roughness: 0.25 } }

export const Textured: Story = { args: { map: 'assets/arena/bricks.pcx', smooth: false } }

export const Glass: Story = { args: { color: '#7fd8ff', emissive: '#12405c', opacity: 0.55 } }
