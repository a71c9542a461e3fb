import type { Meta, StoryObj } from '@storybook/react-vite'
import { Collider, Entity, Joint, Material, MeshRenderer, RigidBody, Transform } from 'playset'
import { argsOf, argTypesOf, playGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { expect } from 'storybook/test'

export default {
  title: 'Physics/RigidBody',
  component: RigidBody,
  argTypes: argTypesOf(RigidBody),
  args: argsOf(RigidBody),
} satisfies Meta<typeof RigidBody>

interface BlockProps {
  readonly name: string
  readonly at: number[]
  readonly size: number[]
  readonly color: string
  readonly children?: ReactNode
}

const Block = ({ name, at, size, color, children }: BlockProps): ReactNode => (
  <Entity name={name}>
    <Transform position={[...at, 0]} scale={[...size, 1]} />
    <MeshRenderer shape="plane" color={color} />
    <Material type="unlit" />
    <Collider shape="rect" />
    {children}
  </Entity>
)

/** In pixels. The controls are those of the crate that falls on the seesaw. */
export const Seesaw2D: StoryObj<typeof RigidBody> = {
  name: 'Seesaw in 2D',
  args: { mass: 12 },
  parameters: { game: { view: '2d', unitsPerMeter: 32, camera: { height: 280, center: [0, 110, 0] } } },
  render: (args) => (
    <>
      <Block name="ground" at={[0, -10]} size={[800, 20]} color="#3d4668" />
      <Block name="pivot" at={[0, 12]} size={[8, 24]} color="#3d4668" />
      <Block name="plank" at={[0, 30]} size={[200, 8]} color="#c98f4e">
        <RigidBody mass={2} />
        <Joint type="hinge" />
      </Block>
      <Block name="pebble" at={[-80, 42]} size={[16, 16]} color="#35d6ff">
        <RigidBody />
      </Block>
      <Block name="crate" at={[70, 220]} size={[32, 32]} color="#ff7a59">
        <RigidBody {...args} />
      </Block>
    </>
  ),
  play: playGame(async ({ world, step }) => {
    await step(90)
    await expect(world.worldPosition(world.find('pebble')!).y).toBeGreaterThan(80)
  }),
}
