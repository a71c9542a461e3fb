import {
  AmbientLight,
  Camera,
  Camera2D,
  cos,
  defineResource,
  Entity,
  FreeCamera,
  MeshRenderer,
  OrbitCamera,
  playSound,
  screenToWorld,
  sin,
  Sprite,
  Transform,
  useResource,
  useSystem,
  type Tick,
} from 'playset'
import { memo, type ReactNode } from 'react'
import { FIELD_RADIUS, keepCount, MAX_COUNT, Settings, spawnCritter, wander, WILDLIFE } from './critters.js'

const GRASS = '#7cc455'
const SKY = '#a0daf4'
const LITTER = 25
/** The oftener one is listed, the oftener it grows. */
const PLANTS =
  'oak tuft flowers tuft pine tuft poppies bush tuft rock flowers tuft mushroom tuft maple tuft poppies tuft tuft'.split(
    ' ',
  )
const PLANT_COUNT = 2600

/** How far the pointer has moved since it went down. */
const Press = defineResource('Press', { pixels: 0 })

/** Scattered evenly from 0 to 1, the same on every visit. */
const scatter = (n: number, stride: number): number => (n * stride) % 1

/** On a sunflower's spiral, each a little out of place. */
function Plant({ n, is3d }: { n: number; is3d: boolean }): ReactNode {
  const radius = Math.sqrt(n / PLANT_COUNT) * (FIELD_RADIUS + 160)
  const x = Math.round(cos(n * 2.4) * radius + scatter(n, 0.7548) * 24)
  const y = Math.round(sin(n * 2.4) * radius + scatter(n, 0.5698) * 24)
  const frame = PLANTS[Math.floor(scatter(n * n, 0.4142135) * PLANTS.length)]
  return (
    <Entity>
      <Transform position={is3d ? [x, 0, -y] : [x, y, 0]} />
      <Sprite src={WILDLIFE} frame={frame} sortY billboard="upright" />
    </Entity>
  )
}

/** Spared the render that each change of the count brings. */
const Plants = memo(({ is3d }: { is3d: boolean }): ReactNode =>
  Array.from({ length: PLANT_COUNT }, (_, n) => <Plant key={n} n={n} is3d={is3d} />),
)

/** A press that travels is a drag, which moves the view. */
function spawnOnClick({ world, input }: Tick): void {
  const press = world.resource(Press)
  if (input.pressed('MouseLeft')) press.pixels = 0
  else press.pixels += Math.abs(input.pointer.dx) + Math.abs(input.pointer.dy)
  if (!input.released('MouseLeft') || press.pixels > 6) return

  const settings = world.resource(Settings)
  const { x, y, z } = screenToWorld(world, input.pointer, { plane: settings.is3d ? 'xz' : 'xy' })
  const born = Math.min(LITTER, MAX_COUNT - settings.count)
  for (let n = 0; n < born; n++) spawnCritter(world, x, settings.is3d ? -z : y)
  settings.count += born
  playSound(world, 'assets/sounds/pick-up.wav')
}

const FromAbove = (): ReactNode => (
  <Entity name="camera">
    <Camera2D zoom={2} />
    <FreeCamera />
  </Entity>
)

const Perspective = (): ReactNode => (
  <>
    <Entity name="camera">
      <Transform position={[0, 190, 400]} />
      <Camera fov={45} near={10} far={5000} />
      <OrbitCamera minDistance={80} maxDistance={2400} minPitch={0.08} maxPitch={0.9} />
    </Entity>
    <Entity name="ground">
      <Transform position={[0, -10, 0]} scale={[FIELD_RADIUS * 2.4, 20, FIELD_RADIUS * 2.4]} />
      <MeshRenderer shape="cylinder" color={GRASS} />
      <AmbientLight intensity={1} />
    </Entity>
  </>
)

export function Field(): ReactNode {
  const { is3d } = useResource(Settings)
  useSystem(spawnOnClick)
  useSystem(keepCount)
  useSystem(wander)
  return (
    <>
      {is3d ? <Perspective /> : <FromAbove />}
      <color attach="background" args={[is3d ? SKY : GRASS]} />
      <Entity name="plants">
        <Plants is3d={is3d} />
      </Entity>
    </>
  )
}
