// What hangs, swings and slides. Each is the content of a node of the level.

import { Collider, Entity, Joint, MeshRenderer, RigidBody, useResource, type ModelNode } from 'playset'
import type { ReactNode } from 'react'
import { isAtLeast, Loose, Quest } from './state.js'

interface Props {
  readonly node: ModelNode
}

const ACROSS = [1, 0, 0] as const

/** It is hinged to the plank before it. With no `to`, a joint holds on to the world, as at the bridge's two ends. */
export function Plank({ node }: Props): ReactNode {
  const { length, previous, isLast } = node.extras as { length: number; previous?: string; isLast: boolean }
  return (
    <>
      <MeshRenderer {...node.mesh} />
      <RigidBody mass={12} linearDamping={0.6} angularDamping={2} blockedBy={['hero', 'props', 'cart', 'ragdoll']} />
      <Collider shape="box" size={[2, 0.1, length]} offset={[0, -0.05, 0]} layer="bridge" />
      <Joint type="hinge" to={previous} anchor={[0, 0, length / 2]} axis={ACROSS} />
      {isLast && (
        <Entity>
          <Joint type="hinge" anchor={[0, 0, -length / 2]} axis={ACROSS} />
        </Entity>
      )}
      {[-1, 1].map((side) => (
        <Entity key={side}>
          <Collider shape="box" size={[0.06, 0.9, length]} offset={[side, 0.5, 0]} layer="ropes" />
        </Entity>
      ))}
    </>
  )
}

/** One leaf. Its hinge has no play until the key has turned, and then it is pushed open. */
export function Door({ node }: Props): ReactNode {
  const isLocked = useResource(Quest, ({ stage }) => !isAtLeast(stage, 'stone'))
  const swing = isLocked ? 0 : 1.7
  return (
    <>
      <MeshRenderer {...node.mesh} />
      <Collider {...node.collider} layer="doors" />
      <RigidBody mass={20} angularDamping={1.5} blockedBy={['hero', 'guards', 'props', 'cart']} />
      <Joint type="hinge" min={-swing} max={swing} />
    </>
  )
}

/** A motor winds it up when the alarm sounds. */
export function Portcullis({ node }: Props): ReactNode {
  const isRaised = useResource(Quest, ({ stage }) => stage === 'escape')
  return (
    <>
      <MeshRenderer {...node.mesh} />
      <Collider {...node.collider} layer="doors" />
      <RigidBody mass={300} blockedBy={['cart', 'props']} />
      <Joint type="slider" min={0} max={2.8} motorSpeed={isRaised ? 1.2 : 0} />
    </>
  )
}

export function Crate({ node }: Props): ReactNode {
  return (
    <>
      <MeshRenderer {...node.mesh} />
      <Collider {...node.collider} layer="props" />
      <RigidBody mass={4} />
      <Loose />
    </>
  )
}
