import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, Collider, Entity, MeshRenderer, Ragdoll, type EntityTick } from 'playset'
import { argTypesOf } from 'playset/testing'
import { useState, type ComponentProps, type ReactNode } from 'react'
import hero from '../../../assets/rigged/hero.glb?url'
import { Floor } from './props.js'

/** Runs for a second, and lies for three. */
function Runner(props: ComponentProps<typeof Ragdoll>): ReactNode {
  const [isDown, setDown] = useState(false)
  function repeat({ world, entity }: EntityTick): void {
    setDown(world.tick % 240 >= 60)
    if (world.tick % 240 === 2) world.teleport(entity, 0)
  }
  return (
    <Entity onUpdate={repeat}>
      <MeshRenderer src={hero} />
      <Animator clip="Run" />
      {isDown && <Ragdoll {...props} />}
    </Entity>
  )
}

export default {
  title: 'Physics/Ragdoll',
  component: Ragdoll,
  argTypes: argTypesOf(Ragdoll),
  args: { mass: 70, stiffness: 0.1 },
  parameters: { game: { camera: { position: [3, 2.5, 4], center: [0, 0.5, 0] } } },
  render: (args) => (
    <>
      <Floor />
      <Entity>
        <Collider shape="box" size={[200, 1, 200]} offset={[0, -0.5, 0]} />
      </Entity>
      <Runner {...args} />
    </>
  ),
} satisfies Meta<typeof Ragdoll>

type Story = StoryObj<typeof Ragdoll>

export const Collapse: Story = {}
export const Struck: Story = { args: { impulse: [0, 60, -120] } }
