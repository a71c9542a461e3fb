import {
  Collider,
  Entity,
  Material,
  MeshRenderer,
  ModelNodes,
  useComponent,
  useEntity,
  useModelNodes,
  type ModelNode,
} from 'playset'
import { memo, type ReactNode } from 'react'
import { Cart, CartWheel, Socket } from './cart.js'
import { MODELS } from './files.js'
import { Sentry } from './guard.js'
import { Adventurer } from './hero.js'
import { Crate, Door, Plank, Portcullis } from './machinery.js'
import { Fire, Glitter } from './scenery.js'
import { PickUp } from './state.js'
import { Treasure } from './treasure.js'

/** What each object of the level's file becomes. The ground, the keep and the road stay part of the level. */
function contentOf(node: ModelNode): ReactNode {
  switch (node.baseName) {
    case 'Detail':
      return <MeshRenderer {...node.mesh} />
    case 'Islet':
    case 'Cloud':
      return (
        <>
          <MeshRenderer {...node.mesh} />
          <Material
            emissive={node.baseName === 'Cloud' ? '#7a6c78' : 'black'}
            castShadow={false}
            receiveShadow={false}
          />
        </>
      )
    case 'Fire':
      return <Fire />
    case 'Plank':
      return <Plank node={node} />
    case 'Door':
      return <Door node={node} />
    case 'Portcullis':
      return <Portcullis node={node} />
    case 'Crate':
      return <Crate node={node} />
    case 'Cart':
      return <Cart node={node} />
    case 'Wheel':
      return <CartWheel node={node} />
    case 'Socket':
      return <Socket />
    case 'Guard':
      return <Sentry node={node} />
    case 'Heart':
      return (
        <>
          <PickUp kind="heart" />
          <Treasure node="Heart" glow="#ff2040" />
        </>
      )
    case 'Sunstone':
      return (
        <>
          <PickUp kind="sunstone" />
          <Treasure node="Sunstone" glow="#ff9000" />
        </>
      )
    case 'Key':
      return <Key />
    case 'Circle':
      return <Glitter radius={3.5} rate={50} />
    // Bare entities, which the systems find by name.
    case 'Seat':
    case 'Doorstep':
      return <></>
    default:
      return null
  }
}

/** It is nowhere to be seen until its guard falls, and makes it a `PickUp`. */
function Key(): ReactNode {
  const isDropped = useComponent(useEntity(), PickUp, () => true)
  return isDropped && <Treasure node="Key" glow="#ffb000" />
}

export const Level = memo(function Level(): ReactNode {
  const start = useModelNodes('level').find(({ name }) => name === 'Start')
  return (
    <>
      <Entity name="level">
        <MeshRenderer src={MODELS.level} />
        <Collider shape="mesh" layer="level" mask={[]} />
        <ModelNodes>{contentOf}</ModelNodes>
      </Entity>
      {start && <Adventurer start={start} />}
    </>
  )
})
