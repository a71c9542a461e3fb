import type { Meta, StoryObj } from '@storybook/react-vite'
import { Entity, Fog, MeshRenderer, Skybox, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { Floor } from './props.js'

const TREES = Array.from({ length: 16 }, (_, i) => [i % 2 ? 2 : -2, 1.5, -1.5 * i])

export default {
  title: 'Light/Fog',
  component: Fog,
  argTypes: argTypesOf(Fog),
  args: argsOf(Fog),
  parameters: { game: { camera: { position: [0, 1.4, 5], center: [0, 1.3, 0] } } },
  render: (args) => (
    <>
      <Skybox ground="#cfe3f2" />
      <Fog {...args} />
      <Floor size={80} />
      {TREES.map((position, i) => (
        <Entity key={i}>
          <Transform position={position} scale={[1.3, 3, 1.3]} />
          <MeshRenderer shape="cone" color="#2f8f6b" />
        </Entity>
      ))}
    </>
  ),
} satisfies Meta<typeof Fog>

type Story = StoryObj<typeof Fog>

export const Avenue: Story = { args: { near: 2, far: 24 } }
