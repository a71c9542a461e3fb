import type { Meta, StoryObj } from '@storybook/react-vite'
import { color, defineMaterial, Material, MeshRenderer, Skybox } from 'playset'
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

const Dissolve = defineMaterial('Dissolve', {
  fields: { amount: 0, edge: color('orange') },
  declarations: 'float noise(vec3 p) { return 0.5 + dot(sin(p * 9.0 + 2.0 * sin(p.yzx * 7.0)), vec3(0.16)); }',
  fragment: `
    float left = noise(position) - (fields.amount * 1.1 - 0.1);
    if (left < 0.0) discard;
    if (left < 0.1) emissive += fields.edge;`,
})

export const Dissolving: Story = {
  args: { map: 'assets/arena/bricks.pcx', side: 'double' },
  render: (args) => (
    <>
      <MeshRenderer />
      <Material {...args} />
      <Dissolve amount={0.4} />
    </>
  ),
}

export const Glass: Story = { args: { color: '#7fd8ff', emissive: '#12405c', opacity: 0.55 } }
