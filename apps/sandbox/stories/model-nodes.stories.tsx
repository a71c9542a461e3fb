import type { Meta, StoryObj } from '@storybook/react-vite'
import { Collider, MeshRenderer, ModelNodes, RigidBody, Transform, type ModelNode } from 'playset'
import type { ReactNode } from 'react'
import yard from './yard.gltf?url&no-inline'

function contentOf(node: ModelNode): ReactNode {
  switch (node.baseName) {
    case 'Crate':
      return (
        <>
          <MeshRenderer {...node.mesh} />
          <Collider {...node.collider} />
          <RigidBody />
        </>
      )
    case 'Door':
      return (
        <>
          <Transform rotation={[0, -1, 0]} />
          <MeshRenderer {...node.mesh} />
        </>
      )
    case 'Coin':
      return (
        <>
          <Transform scale={0.6} />
          <MeshRenderer shape="torus" color={String(node.extras.color)} />
        </>
      )
    default:
      return null
  }
}

export default {
  title: 'Drawing/ModelNodes',
  component: ModelNodes,
  parameters: { game: { camera: { position: [3, 4, 6] } } },
  render: () => (
    <>
      <MeshRenderer src={yard} />
      <Collider shape="mesh" />
      <ModelNodes>{contentOf}</ModelNodes>
    </>
  ),
} satisfies Meta<typeof ModelNodes>

export const Level: StoryObj<typeof ModelNodes> = {}
