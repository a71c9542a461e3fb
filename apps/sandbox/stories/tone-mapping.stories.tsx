import type { Meta, StoryObj } from '@storybook/react-vite'
import { Entity, Material, MeshRenderer, ToneMapping, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'

const BALLS = [
  { color: '#ffe39e', metalness: 1, roughness: 0.15 },
  { color: '#cccccc', metalness: 1, roughness: 0 },
  { color: '#cc3f3f', metalness: 0, roughness: 0.4 },
]

export default {
  title: 'Light/ToneMapping',
  component: ToneMapping,
  argTypes: argTypesOf(ToneMapping),
  args: argsOf(ToneMapping),
  parameters: { game: { grid: false, camera: { position: [0, 1.2, 3], center: [0, 0.5, 0] } } },
  render: (args) => (
    <>
      <ToneMapping {...args} />
      {BALLS.map(({ color, ...surface }, i) => (
        <Entity key={color}>
          <Transform position={[1.2 * (i - 1), 0.5, 0]} />
          <MeshRenderer shape="sphere" color={color} />
          <Material type="standard" {...surface} />
        </Entity>
      ))}
    </>
  ),
} satisfies Meta<typeof ToneMapping>

type Story = StoryObj<typeof ToneMapping>

export const Neutral: Story = {}
export const Filmic: Story = { args: { curve: 'aces', exposure: 0.8 } }
