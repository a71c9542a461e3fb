import {
  AmbientLight,
  Animator,
  Area,
  Camera2D,
  CharacterBody,
  Collider,
  Entity,
  Game,
  KinematicBody,
  Label,
  Material,
  Md2Character,
  NavAgent,
  raycast,
  RigidBody,
  Transform,
  type EntityTick,
} from 'playset'
import { Inspector } from 'playset/devtools'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { GOBLIN_FILES, HEROINE_FILES } from '../../apps/sandbox/src/scenes/arena/files.js'
import { Daylight, Eye, Ground, scatter, Thing } from './set.js'

const TAG = { padding: '4px 12px', borderRadius: 10, font: '600 14px system-ui', color: '#1a1e2a' }

function NamedGoblin({ name, x, health }: { name: string; x: number; health: number }): ReactNode {
  const [isHovered, setHovered] = useState(false)
  return (
    <Entity onPointerEnter={() => setHovered(true)} onPointerLeave={() => setHovered(false)}>
      <Transform position={[x, 0, 0]} rotation={[0, -x * 0.25, 0]} />
      <Md2Character src={GOBLIN_FILES.src} skin={GOBLIN_FILES.green} />
      <Animator clip={isHovered ? 'cheer' : 'stand'} />
      {isHovered && (
        <Thing shape="torus" rotation={[Math.PI / 2, 0, 0]} scale={[1.5, 1.5, 0.2]}>
          <Material type="unlit" color="#ffd166" />
        </Thing>
      )}
      <Label offset={[0, 1.5, 0]} anchor={[0.5, 0]}>
        <div style={{ ...TAG, background: isHovered ? '#ffd166' : '#fff', textAlign: 'center' }}>
          {name}
          <meter value={health} low={0.4} optimum={1} style={{ display: 'block' }} />
        </div>
      </Label>
    </Entity>
  )
}

export const Pointing = (): ReactNode => (
  <Game shadows>
    <Eye height={2.2} distance={5.6} lookAt={0.85} />
    <Daylight />
    <Ground />
    <NamedGoblin name="Scout" x={-1.8} health={0.3} />
    <NamedGoblin name="Chief" x={0} health={1} />
    <NamedGoblin name="Cook" x={1.8} health={0.7} />
  </Game>
)

const Wall = ({ x, z, length }: { x: number; z: number; length: number }): ReactNode => (
  <Thing position={[x, 0.4, z]} scale={[0.6, 0.8, length]} color="#c98f6a">
    <Collider shape="rect" />
  </Thing>
)

export const Navigation = (): ReactNode => (
  <Game shadows collisionPlane="xz">
    <Eye height={14} distance={12} lookAt={0} />
    <Daylight />
    <Ground color="#f7e7bd" />
    <Wall x={-3} z={-5} length={14} />
    <Wall x={-3} z={8} length={8} />
    <Wall x={2} z={5} length={14} />
    <Wall x={2} z={-9} length={10} />
    <Entity name="heroine">
      <Transform position={[7, 0, 2]} rotation={[0, -0.9, 0]} />
      <Md2Character {...HEROINE_FILES} />
    </Entity>
    {Array.from({ length: 40 }, (_, n) => (
      <Entity key={n}>
        <Transform position={[-5 - n * 0.3, 0, scatter(n, 0.618034) * 8 - 1]} />
        <Md2Character src={GOBLIN_FILES.src} skin={n % 4 ? GOBLIN_FILES.green : GOBLIN_FILES.red} />
        <Animator clip="run" time={scatter(n, 0.4142) + 0.5} />
        <NavAgent target="heroine" speed={3.6} radius={0.45} turnSpeed={10} />
      </Entity>
    ))}
  </Game>
)

function fallAndLook({ world, entity, dt }: EntityTick): void {
  world.get(entity, CharacterBody).velocity.y -= 30 * dt
  const origin = world.worldPosition(entity)
  for (const rise of [-0.1, 0.1, 0.3, 0.55]) raycast(world, { origin, direction: [1, rise, 0], exclude: entity })
}

const Slab = (props: ComponentProps<typeof Thing>): ReactNode => (
  <Thing shape="plane" color="#2c4470" {...props}>
    <Collider shape="rect" />
    {props.children}
  </Thing>
)

export const Collision = (): ReactNode => (
  <Game style={{ background: '#1b2238' }}>
    <Entity>
      <Camera2D height={7} />
      <AmbientLight intensity={1} />
    </Entity>
    <Slab position={[0, -2.8, 0]} scale={[13, 0.6, 1]} />
    <Slab position={[6.2, 0.3, 0]} scale={[0.6, 5.6, 1]} />
    <Slab position={[2.6, -1.7, 0]} rotation={[0, 0, 0.35]} scale={[4.4, 0.3, 1]} />
    <Slab position={[0.3, 1.5, 0]} scale={[2.6, 0.4, 1]} color="#5a3f85">
      <KinematicBody />
    </Slab>
    <Entity onUpdate={fallAndLook}>
      <Transform position={[-4.8, -1, 0]} />
      <Thing shape="plane" scale={[1, 1.6, 1]} color="#8a7530" />
      <CharacterBody />
      <Collider shape="rect" size={[1, 1.6]} />
    </Entity>
    {[
      [-5.3, -0.7],
      [-4, 1.4],
      [-2.6, 2.2],
      [3.2, 0.7],
    ].map((position, n) => (
      <Thing key={n} shape="sphere" position={[...position, 0]} color="#1f6b4c">
        <Area />
        <Collider shape="circle" />
      </Thing>
    ))}
    <Inspector collapsed draw={['colliders', 'contacts', 'rays']} />
  </Game>
)

const ROWS = 6
const COLORS = ['#ff7a59', '#ffd166', '#4fc3a1', '#6ea8ff', '#b388ff', '#ff9ec4']

export const Physics = (): ReactNode => (
  <Game shadows>
    <Eye height={6} distance={18} lookAt={3.3} />
    <Daylight />
    <Ground>
      <Collider shape="box" />
    </Ground>
    {COLORS.map((color, row) =>
      Array.from({ length: ROWS - row }, (_, n) => (
        <Thing key={`${row} ${n}`} position={[(n + row / 2) * 1.05 - 3.6, row + 0.5, 0]} color={color}>
          <Collider shape="box" />
          <RigidBody />
        </Thing>
      )),
    )}
    <Thing shape="sphere" position={[-7.5, 2, -3]} scale={1.6} color="#39435f">
      <Collider shape="sphere" />
      <RigidBody mass={12} velocity={[9, 4.5, 5]} />
    </Thing>
  </Game>
)
