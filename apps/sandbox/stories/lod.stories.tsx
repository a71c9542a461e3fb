import type { Meta, StoryObj } from '@storybook/react-vite'
import { Entity, Lod, MeshRenderer, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { Floor } from './props.js'

const BUSHES = Array.from({ length: 24 }, (_, i) => [i % 2 ? 2 : -2, 0.5, -1.5 * i])

export default {
  title: 'Drawing/Lod',
  component: Lod,
  argTypes: argTypesOf(Lod),
  args: argsOf(Lod),
  parameters: { game: { camera: { position: [0, 3, 5], center: [0, 1, -4] } } },
  render: (args) => (
    <>
      <Floor size={80} />
      {BUSHES.map((position, i) => (
        <Entity key={i}>
          <Transform position={position} />
          <MeshRenderer shape="sphere" color="#2f8f6b" />
          <Lod {...args} />
        </Entity>
      ))}
    </>
  ),
} satisfies Meta<typeof Lod>

type Story = StoryObj<typeof Lod>

export const Hedge: Story = { args: { levels: [{ distance: 13, shape: 'box' }], maxDistance: 26 } }
