import type { Meta, StoryObj } from '@storybook/react-vite'
import { MeshRenderer, TouchButton, TouchStick, Transform, useUpdate, wasd } from 'playset'
import type { ReactNode } from 'react'

function Puck(): ReactNode {
  useUpdate(({ world, entity, input }) => {
    const { x, y } = input.vector('move')
    world.set(entity, Transform, { position: [x, 0, -y], scale: input.held('grow') ? 1.5 : 1 })
  })
  return <MeshRenderer shape="sphere" color="#6ea8ff" />
}

export default {
  title: 'Drawing/Touch controls',
  parameters: {
    game: {
      actions: { move: wasd, grow: 'Space' },
      buttons: false,
      hud: (
        <>
          <TouchStick action="move" visible />
          <TouchButton action="grow" visible>
            A
          </TouchButton>
        </>
      ),
    },
  },
  render: () => <Puck />,
} satisfies Meta

type Story = StoryObj

export const StickAndButton: Story = {}
