import {
  Area,
  Collider,
  Entity,
  MeshRenderer,
  RigidBody,
  useComponent,
  Vehicle,
  Wheel,
  type CollisionEvent,
  type ModelNode,
  type Vec3,
  type World,
} from 'playset'
import type { ReactNode } from 'react'
import { Blow, cartOf, Hero, Parking } from './state.js'
import { Treasure } from './treasure.js'

/** From this many metres a second, the cart fells a guard. */
const RAMMING_SPEED = 3

/** Column 1 of an entity's matrix is its up, and column 2 its front. */
function axisOf(world: World, entity: Entity, column: number): Vec3 {
  const [x, y, z] = world.worldMatrix(entity).slice(column * 4)
  return { x, y, z }
}

export const upOf = (world: World, entity: Entity): Vec3 => axisOf(world, entity, 1)
export const forwardOf = (world: World, entity: Entity): Vec3 => axisOf(world, entity, 2)

function ram({ world, other }: CollisionEvent): void {
  const cart = cartOf(world)
  const { speed } = world.get(cart, Vehicle)
  if (speed > RAMMING_SPEED) world.emit(Blow, { entity: other, by: cart, damage: 9, push: speed * 1.3 })
}

/** Its wheels, seat and socket are nodes inside its own. */
export function Cart({ node }: { readonly node: ModelNode }): ReactNode {
  return (
    <>
      <MeshRenderer {...node.mesh} />
      <Parking position={node.position} quaternion={node.quaternion} />
      <Vehicle maxSpeed={13} acceleration={7} brake={1} />
      <RigidBody mass={250} friction={0.1} angularDamping={1.5} blockedBy={['level', 'bridge', 'doors', 'props']} />
      <Collider shape="box" size={[1.9, 0.6, 2.6]} offset={[0, 0.1, 0]} layer="cart" />
      <Entity name="bumper">
        <Area />
        <Collider
          shape="box"
          size={[2.1, 1, 1]}
          offset={[0, 0.2, 1.3]}
          layer="bumper"
          mask={['guards']}
          onEnter={ram}
        />
      </Entity>
    </>
  )
}

export function CartWheel({ node }: { readonly node: ModelNode }): ReactNode {
  return (
    <>
      <MeshRenderer {...node.mesh} />
      <Wheel radius={Number(node.extras.radius)} />
    </>
  )
}

/** Where the Sunstone sits while it drives the cart. */
export function Socket(): ReactNode {
  const isPowered = useComponent('hero', Hero, ({ doing }) => doing === 'driving')
  return isPowered && <Treasure node="Sunstone" glow="#ff9000" />
}
