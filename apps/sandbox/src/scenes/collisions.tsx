import {
  AmbientLight,
  Area,
  Camera2D,
  Collider,
  CollisionEnter,
  CollisionExit,
  color,
  cos,
  defineComponent,
  directionTo,
  Entity,
  Game,
  MeshRenderer,
  moveTowards,
  overlap,
  raycast,
  screenToWorld,
  sin,
  Transform,
  vec2,
  type EntityTick,
  type Tick,
} from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import { NoWebGL } from '../notices.js'

const COUNT = 5000
const HALF_WIDTH = 80
const HALF_HEIGHT = 45
const LIT = '#ffc247'
const REACH = 11
const RAYS = 24

/** Corners round the origin, at each of the radii in turn. */
const ring = (corners: number, ...radii: number[]): number[][] =>
  Array.from({ length: corners }, (_, i) => {
    const [angle, radius] = [(i / corners) * Math.PI * 2, radii[i % radii.length]]
    return [sin(angle) * radius, cos(angle) * radius]
  })

/** An OBJ model of one flat face, as a URL. */
function flatModel(points: number[][]): string {
  const lines = [...points.map(([x, y]) => `v ${x} ${y} 0`), `f ${points.map((_, i) => i + 1).join(' ')}`]
  return `data:model/obj,${encodeURIComponent(lines.join('\n'))}`
}

const STAR = ring(10, 0.85, 0.38)
const MODELS = { circle: flatModel(ring(16, 0.5)), rect: '', polygon: flatModel(STAR) }

const Drifter = defineComponent(
  'Drifter',
  { velocity: vec2(), spin: 0, touching: 0, color: color() },
  { systems: [drift, [lightUp, { phase: 'late' }]] },
)

function drift({ world, dt }: Tick): void {
  const drifting = world.query(Transform, Drifter)
  const { position, rotation } = drifting.columns(Transform)
  const { velocity, spin } = drifting.columns(Drifter)
  for (const i of drifting.indices) {
    position.x[i] += velocity.x[i] * dt
    position.y[i] += velocity.y[i] * dt
    rotation.z[i] += spin[i] * dt
    if (Math.abs(position.x[i]) > HALF_WIDTH && position.x[i] * velocity.x[i] > 0) velocity.x[i] *= -1
    if (Math.abs(position.y[i]) > HALF_HEIGHT && position.y[i] * velocity.y[i] > 0) velocity.y[i] *= -1
  }
}

/** Each enter has exactly one exit, so counting them tells whether a shape touches any other. */
function lightUp({ world }: Tick): void {
  function count(entity: number, change: number): void {
    const drifter = world.tryGet(entity, Drifter)
    if (!drifter) return
    drifter.touching += change
    world.get(entity, MeshRenderer).color = drifter.touching > 0 ? LIT : drifter.color
  }
  for (const { entity } of world.events(CollisionEnter)) count(entity, 1)
  for (const { entity } of world.events(CollisionExit)) count(entity, -1)
}

/** Scattered from 0 to 1, the same on every visit. */
const scatter = (n: number, stride: number): number => (n * n * stride) % 1

function Shape({ n }: { n: number }): ReactNode {
  const shape = n % 10 === 0 ? 'polygon' : n % 2 ? 'circle' : 'rect'
  const size = 0.45 + scatter(n, 0.819172) * 0.4
  const tint = `hsl(${200 + (n % 7) * 9}, 65%, 50%)`
  return (
    <Entity name={shape}>
      <Transform
        position={[(scatter(n, 0.7548777) * 2 - 1) * HALF_WIDTH, (scatter(n, 0.5698403) * 2 - 1) * HALF_HEIGHT, 0]}
        scale={[shape === 'rect' ? size * 1.4 : size, shape === 'rect' ? size * 0.7 : size, 1]}
      />
      <MeshRenderer shape="plane" src={MODELS[shape]} color={tint} />
      <Area />
      <Collider shape={shape} points={STAR} />
      <Drifter velocity={[cos(n) * 2, sin(n) * 2]} spin={shape === 'polygon' ? 1.5 : 0} color={tint} />
    </Entity>
  )
}

const Shapes = (): ReactNode => Array.from({ length: COUNT }, (_, n) => <Shape key={n} n={n} />)

/** Follows the pointer, and clears a space round it. The inspector draws its rays. */
function sweep({ world, input, dt }: EntityTick): void {
  const { x, y } = screenToWorld(world, input.pointer)
  for (const shape of overlap(world, { shape: 'circle', radius: REACH, position: [x, y, 0] })) {
    const away = directionTo(world, [x, y], shape, { plane: 'xy' })
    moveTowards(world, shape, [x, y], -20 * dt, { plane: 'xy' })
    world.set(shape, Drifter, { velocity: [away.x * 2, away.y * 2] })
  }
  for (let ray = 0; ray < RAYS; ray++) {
    const angle = (ray / RAYS) * Math.PI * 2 + world.tick * dt * 0.2
    const hit = raycast(world, { origin: [x, y, 0], direction: [cos(angle), sin(angle), 0], distance: 40 })
    if (hit) world.get(hit.entity, Transform).rotation.z += 8 * dt
  }
}

const Help = (): ReactNode => (
  <p className="help">
    5,000 shapes light up while they touch · The <kbd>pointer</kbd> sweeps them aside, and its rays spin them
  </p>
)

/** Five thousand circles, rects and stars in a quadtree. */
export default function Collisions(): ReactNode {
  return (
    <Game keyboard="window" hud={<Help />} fallback={<NoWebGL />}>
      <Entity name="camera">
        <Camera2D height={HALF_HEIGHT * 2} />
        <AmbientLight intensity={1} />
      </Entity>
      <Entity name="broom" onUpdate={sweep} />
      <Entity name="shapes">
        <Shapes />
      </Entity>
      <Inspector draw={['rays']} />
    </Game>
  )
}
