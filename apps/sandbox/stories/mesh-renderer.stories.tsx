import type { Meta, StoryObj } from '@storybook/react-vite'
import { MeshRenderer } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { PORTRAIT } from './props.js'
import robot from './robot.gltf?url&no-inline'

export default {
  title: 'Drawing/MeshRenderer',
  component: MeshRenderer,
  argTypes: argTypesOf(MeshRenderer),
  args: argsOf(MeshRenderer),
  parameters: { game: { camera: { position: [1.7, 1.3, 2.6] } } },
} satisfies Meta<typeof MeshRenderer>

type Story = StoryObj<typeof MeshRenderer>

export const Box: Story = { args: { color: '#ff7a59' } }

export const Sphere: Story = { args: { shape: 'sphere', color: '#4fc3a1' } }

export const Torus: Story = { args: { shape: 'torus', color: '#ffd166' } }

export const Model: Story = { args: { src: robot }, parameters: { game: PORTRAIT } }
