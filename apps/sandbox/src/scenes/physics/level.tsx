import {
  AmbientLight,
  Area,
  Collider,
  cos,
  defineResource,
  DirectionalLight,
  Entity,
  KinematicBody,
  MeshRenderer,
  RigidBody,
  Transform,
  type EntityContext,
  type EntityTick,
  type Vec3Like,
} from 'playset'
import type { ReactNode } from 'react'
import { Chase, Heroine } from './heroine.js'

type Triple = readonly [x: number, y: number, z: number]

export const Score = defineResource('Score', { rings: 0 })

export const RINGS: readonly Triple[] = [
  [0, 2.4, -6.5],
  [-4.5, 1.7, -2],
  [5, 3.3, -6.5],
  [5.5, 0.9, 4],
  [0, 2.4, -13.5],
  [0, 2.4, -21],
]
const CRATES: readonly Triple[] = [
  [3, 0.5, 3],
  [4.2, 0.5, -1],
  [5.3, 0.5, -1],
  [4.75, 1.5, -1],
  [-3.5, 0.5, 3.5],
]

const GRASS = '#7cc47a'
const EARTH = '#8a6f63'
const STONE = ['#f3e6cf', '#e2d0b2']

interface BlockProps {
  readonly at: Vec3Like
  readonly size: Vec3Like
  readonly color: string
  readonly rotation?: Vec3Like
}

/** The collider is scaled with its entity, so the default size fits the mesh. */
const Box = ({ at, size, color, rotation }: BlockProps): ReactNode => (
  <>
    <Transform position={at} scale={size} rotation={rotation} />
    <MeshRenderer shape="box" color={color} />
    <Collider shape="box" />
  </>
)

const Block = ({ name, ...box }: BlockProps & { name: string }): ReactNode => (
  <Entity name={name}>
    <Box {...box} />
  </Entity>
)

function Island({ top: [x, y, z], width, depth }: { top: Triple; width: number; depth: number }): ReactNode {
  return (
    <>
      <Block name="grass" at={[x, y - 0.15, z]} size={[width, 0.3, depth]} color={GRASS} />
      <Block name="earth" at={[x, y - 1.3, z]} size={[width - 0.4, 2, depth - 0.4]} color={EARTH} />
    </>
  )
}

const Stairs = (): ReactNode =>
  [1, 2, 3, 4, 5, 6].map((n) => (
    <Block key={n} name="step" at={[0, n * 0.125, -0.6 - n * 0.6]} size={[3, n * 0.25, 0.6]} color={STONE[n % 2]} />
  ))

const Tree = ({ at }: { at: Triple }): ReactNode => (
  <Entity name="tree">
    <Transform position={at} />
    <Block name="trunk" at={[0, 1, 0]} size={[0.35, 2, 0.35]} color={EARTH} />
    {[0, 1, 2].map((tier) => (
      <Entity key={tier} name="boughs">
        <Transform position={[0, 1.7 + tier * 0.65, 0]} scale={[2 - tier * 0.5, 1.3, 2 - tier * 0.5]} />
        <MeshRenderer shape="cone" color="#3f9a6e" />
      </Entity>
    ))}
  </Entity>
)

/** Goes to and fro in ten seconds, and waits at each end. */
function shuttle({ world, entity, dt }: EntityTick): void {
  const swing = cos((world.tick * dt * Math.PI * 2) / 10) * 1.3
  world.get(entity, Transform).position.z = -13.5 + Math.max(-1, Math.min(1, swing)) * 3.45
}

function spin({ world, entity, dt }: EntityTick): void {
  world.get(entity, Transform).rotation.y += 2.5 * dt
}

function collect({ world, entity }: EntityContext): void {
  world.resource(Score).rings++
  world.destroyLater(entity)
}

const Ring = ({ at }: { at: Triple }): ReactNode => (
  <Entity name="ring" onUpdate={spin}>
    <Transform position={at} scale={0.7} />
    <MeshRenderer shape="torus" color="#ffcf33" />
    <Area />
    <Collider shape="sphere" mask={['player']} onEnter={collect} />
  </Entity>
)

function Crate({ at }: { at: Triple }): ReactNode {
  function comeBack({ world, entity }: EntityTick): void {
    if (world.get(entity, Transform).position.y > -20) return
    world.teleport(entity, [at[0], 8, at[2]])
    world.set(entity, RigidBody, { velocity: 0 })
  }
  return (
    <Entity name="crate" onUpdate={comeBack}>
      <Box at={at} size={1} color="#e0954e" />
      <RigidBody mass={5} />
      {[0, 1, 2].map((thin) => (
        <Entity key={thin} name="strap">
          <Transform scale={[thin === 0 ? 0.16 : 1.02, thin === 1 ? 0.16 : 1.02, thin === 2 ? 0.16 : 1.02]} />
          <MeshRenderer shape="box" color="#9c5a2c" />
        </Entity>
      ))}
    </Entity>
  )
}

export function Level(): ReactNode {
  return (
    <>
      <Entity name="sun">
        <DirectionalLight direction={[-0.45, -0.85, -0.3]} color="#fff1dc" intensity={0.6} />
        <AmbientLight intensity={0.58} />
      </Entity>
      <Heroine />
      <Chase />
      <Entity name="ground">
        <Island top={[0, 0, -1.25]} width={15} depth={14.5} />
        <Island top={[0, 1.5, -21]} width={6} depth={5} />
        <Stairs />
        <Tree at={[-6.7, 0, 1.5]} />
        <Tree at={[-5.4, 1.5, -7.8]} />
        <Tree at={[2, 1.5, -22.5]} />
        <Tree at={[-2, 1.5, -22]} />
        <Block
          name="ramp"
          at={[-4.5, 0.607, -2.045]}
          size={[2.5, 0.3, 5.22]}
          rotation={[0.2915, 0, 0]}
          color="#8fa8e8"
        />
        <Block name="terrace" at={[0, 0.75, -6.5]} size={[13, 1.5, 4]} color="#d9c3a3" />
        <Block name="plinth" at={[5, 2, -6.5]} size={[1.6, 1, 1.6]} color={STONE[0]} />
      </Entity>
      <Entity name="ferry" onUpdate={shuttle}>
        <Box at={[0, 1.35, -10.05]} size={[3, 0.3, 3]} color="#f2708a" />
        <KinematicBody />
      </Entity>
      {CRATES.map((at, n) => (
        <Crate key={n} at={at} />
      ))}
      {RINGS.map((at, n) => (
        <Ring key={n} at={at} />
      ))}
    </>
  )
}
