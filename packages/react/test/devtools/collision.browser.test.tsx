import {
  Area,
  Camera,
  CharacterBody,
  Collider,
  Entity,
  Joint,
  KinematicBody,
  MeshRenderer,
  NavAgent,
  overlap,
  raycast,
  RigidBody,
  shapeCast,
  Sprite,
  Transform,
  useRenderLoop,
  type EntityTick,
} from 'playset'
import { Inspector, type CollisionDrawing } from 'playset/devtools'
import type { ReactNode } from 'react'
import { expect, test, vi } from 'vitest'
import { page } from 'vitest/browser'
import { Physics } from '#core/features/collision/components.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { drawing } from '../sprite/art.js'
import { readFrom } from '../support/files.js'
import { watchForLeaks } from '../support/leaks.js'
import { FlatLight, FrontCamera, mountGame, type MountOptions } from '../support/mount.js'
import { distance, type Picture, type Rgb } from '../support/picture.js'

const STATIC: Rgb = [0x4d, 0x9f, 0xff]
const KINEMATIC: Rgb = [0xc7, 0x7d, 0xff]
const CHARACTER: Rgb = [0xff, 0xe1, 0x4d]
const RIGID: Rgb = [0xff, 0x94, 0x33]
const AREA: Rgb = [0x3d, 0xf5, 0x8c]
const MODEL: Rgb = [0xa0, 0xa8, 0xb8]
const JOINT: Rgb = [0xff, 0x7a, 0xd9]
const CONTACT: Rgb = [0xff, 0x33, 0x55]
const RAY: Rgb = [0x33, 0xff, 0xff]
const HIT: Rgb = [0xff, 0xff, 0xff]
const ALL: CollisionDrawing[] = ['colliders', 'contacts', 'rays', 'cells']

/** The view is ten units across, so a unit is 32 pixels. */
const SIZE = 320
const TICK = 1 / 60

const TopCamera = () => (
  <Entity>
    <Transform position={[0, 100, 0]} rotation={[-Math.PI / 2, 0, 0]} />
    <Camera fov={(Math.atan(0.05) * 360) / Math.PI} near={50} far={150} />
  </Entity>
)

async function inspect(scene: ReactNode, draw: CollisionDrawing[], options: MountOptions = {}) {
  const camera = options.collisionPlane === 'xz' ? <TopCamera /> : <FrontCamera span={10} />
  const game = await mountGame(
    <>
      {camera}
      <FlatLight />
      {scene}
      <Inspector draw={draw} />
    </>,
    { size: SIZE, ...options },
  )
  await expect.element(page.getByRole('complementary', { name: 'Inspector' })).toBeVisible()
  await game.world.ready()
  game.world.step()
  return game
}

/** The box round the pixels of a colour, as [left, bottom, right, top] in units. */
function boxOf(picture: Picture, color: Rgb): number[] | undefined {
  const box = [Infinity, Infinity, -Infinity, -Infinity]
  const count = picture.count((x, y) => {
    if (distance(picture.at(x, y), color) > 3) return false
    const [across, up] = [(x + 0.5) / 32 - 5, 5 - (y + 0.5) / 32]
    box.splice(0, 4, Math.min(box[0], across), Math.min(box[1], up), Math.max(box[2], across), Math.max(box[3], up))
    return true
  })
  return count > 0 ? box : undefined
}

/** Within a pixel and a half, or three where there is depth to foreshorten. */
function expectBox(picture: Picture, color: Rgb, expected: number[], pixels = 1.5) {
  const box = boxOf(picture, color)
  expect(box && distance(box, expected), `${box?.join(' ')} for ${expected.join(' ')}`).toBeLessThan(pixels / 32)
}

const toggle = (name: CollisionDrawing) => page.getByRole('button', { name, exact: true }).click()
const mark = 3 / 32
const normal = 14 / 32

const Wall = () => (
  <Entity name="wall">
    <Transform position={[2, 0, 0]} />
    <Collider shape="rect" size={[2, 4, 1]} />
  </Entity>
)

test('2D colliders are outlined over the scene, in the colours of their bodies', async () => {
  const { frame } = await inspect(
    <>
      <Entity>
        <Transform position={[0, 0, 5]} scale={20} />
        <MeshRenderer shape="plane" color="#222" />
      </Entity>
      <Wall />
      <Entity>
        <Transform position={[-3, 3, 0]} scale={[2, 1, 1]} />
        <Area />
        <Collider shape="circle" offset={[0.5, 0, 0]} />
      </Entity>
      <Entity>
        <Transform position={[-2, -3, 0]} rotation={[0, 0, Math.PI / 2]} />
        <KinematicBody />
        <Entity>
          <Collider shape="polygon" points={[[0, 0], [2, 0], { x: 0.4, y: 0.4 }, [0, 1]]} />
        </Entity>
      </Entity>
      <Entity>
        <CharacterBody />
        <Collider shape="rect" />
      </Entity>
    </>,
    ['colliders'],
  )
  const picture = frame()
  expectBox(picture, STATIC, [1, -2, 3, 2])
  expectBox(picture, AREA, [-3, 2.5, -1, 3.5])
  expectBox(picture, KINEMATIC, [-3, -3, -2, -1])
  expectBox(picture, CHARACTER, [-0.5, -0.5, 0.5, 0.5])
  expect(picture.centre).toEqual([0x22, 0x22, 0x22])
})

test.each(['xy', 'xz'] as const)(
  'on the %s plane, a contact is marked where the shapes touch now',
  async (collisionPlane) => {
    const at = (x: number, up: number) => (collisionPlane === 'xy' ? [x, up, 0] : [x, 0, -up])
    const { frame, world } = await inspect(
      <>
        <Wall />
        <Entity name="ball">
          <Transform position={at(0.6, 1)} />
          <Area />
          <Collider shape="circle" />
        </Entity>
      </>,
      ['colliders', 'contacts'],
      { collisionPlane },
    )
    expectBox(frame(), STATIC, [1, -2, 3, 2])
    expectBox(frame(), AREA, [0.1, 0.5, 1.1, 1.5])
    expectBox(frame(), CONTACT, [1.1 - mark, 1 - mark, 1.1 + normal, 1 + mark])

    const ball = world.find('ball')!
    world.set(ball, Collider, { shape: 'rect' })
    world.teleport(ball, at(0.55, -2))
    world.step()
    expectBox(frame(), CONTACT, [1.05 - mark, -1.75 - mark, 1.05 + normal, -1.75 + mark])

    world.destroy(ball)
    expect(boxOf(frame(), CONTACT)).toBeUndefined()
    expect(boxOf(frame(), AREA)).toBeUndefined()
  },
)

test('outlines are drawn over sprites too', async () => {
  const { read } = readFrom({ '/red.png': await drawing('r') })
  const backdrop = (
    <Entity key="backdrop">
      <Transform scale={20} />
      <Sprite src="/red.png" />
    </Entity>
  )
  const { loaded } = await inspect([backdrop, <Wall key="wall" />], ['colliders'], { read })
  const picture = await loaded()
  expect(picture.at(10, 10)).toEqual([255, 0, 0])
  expectBox(picture, STATIC, [1, -2, 3, 2])
})

test('an outline stays on its mesh between two ticks', async () => {
  const dash = ({ world, entity }: EntityTick) => void (world.get(entity, Transform).position.x += 1)
  const { frame } = await inspect(
    <Entity onUpdate={dash}>
      <Transform position={[-3, 0, 0]} />
      <MeshRenderer shape="plane" color="#f00" />
      <Area />
      <Collider shape="rect" />
    </Entity>,
    ['colliders'],
  )
  const picture = frame(TICK * 1.5)
  expectBox(picture, AREA, [-2, -0.5, -1, 0.5])
  expectBox(picture, [255, 0, 0], [-2, -0.5, -1, 0.5], 2)
})

test('the casts of the last tick are drawn as far as they got, with their hits', async () => {
  function look({ world }: EntityTick) {
    if (world.tick === 0) raycast(world, { origin: [-4, 1, 0], direction: [1, 0, 0] })!.point.x = 99
    if (world.tick === 1) raycast(world, { origin: [0, 3, 0], direction: [-1, 0, 0] })
    if (world.tick === 2) shapeCast(world, { shape: 'circle', origin: [-2, -1, 0], direction: [1, 0, 0] })
  }
  const { frame, world } = await inspect(
    <>
      <Wall />
      <Entity onUpdate={look} />
    </>,
    ['rays'],
  )
  expectBox(frame(), RAY, [-4, 1, 1 - normal, 1])
  expectBox(frame(), HIT, [1 - normal, 1 - mark, 1 + mark, 1 + mark])
  await toggle('cells')
  expectBox(frame(), RAY, [-4, 1, 1 - normal, 1], 2)
  world.step()
  expectBox(frame(), RAY, [-5, 3, 0, 3])
  expect(boxOf(frame(), HIT)).toBeUndefined()
  world.step()
  expectBox(frame(), RAY, [-2, -1, 0.5, -1])
  world.step()
  expect(boxOf(frame(), RAY)).toBeUndefined()
})

test('the navigation mesh is drawn a radius in from the edges of the floor', async () => {
  const { frame } = await inspect(
    <>
      <Entity>
        <Transform position={[0, -0.5, 0]} />
        <Collider shape="box" size={[8, 1, 6]} />
      </Entity>
      <Entity>
        <NavAgent />
      </Entity>
    </>,
    ['navigation'],
    { collisionPlane: 'xz' },
  )
  expectBox(frame(), [0xff, 0x7a, 0xd9], [-3.375, -2.375, 3.375, 2.375], 5)
  await toggle('navigation')
  expect(boxOf(frame(), [0xff, 0x7a, 0xd9])).toBeUndefined()
})

test('a ray cast in a frame lasts for that frame, also while paused', async () => {
  let height = 1
  function Picker() {
    useRenderLoop(({ world }) => void raycast(world, { origin: [-2, height, 0], direction: [1, 0, 0], distance: 1 }))
    return null
  }
  const { frame } = await inspect(
    <>
      <Wall />
      <Picker />
    </>,
    ['rays'],
    { paused: true },
  )
  expectBox(frame(), RAY, [-2, 1, -1, 1])
  height = -1
  expectBox(frame(), RAY, [-2, -1, -1, -1])
})

test('3D colliders and their contacts are drawn', async () => {
  const { frame, world } = await inspect(
    <>
      <Entity>
        <Transform position={[0, -1, 0]} scale={[8, 2, 1]} />
        <Collider shape="box" />
      </Entity>
      <Entity>
        <Transform position={[2, 0.5, 0]} scale={[0.2, 1, 0.5]} />
        <RigidBody />
        <Collider shape="sphere" />
      </Entity>
      <Entity>
        <Transform position={[-2, 1, 0]} />
        <CharacterBody />
        <Collider shape="capsule" radius={0.4} height={3} offset={[0, 1.5, 0]} />
      </Entity>
      <Entity>
        <Transform position={[1, 4, 0]} scale={[2, 1, 1]} />
        <MeshRenderer shape="cone" visible={false} />
        <KinematicBody />
        <Collider shape="hull" />
      </Entity>
    </>,
    ['colliders', 'contacts'],
  )
  world.step(30)
  const picture = frame()
  expectBox(picture, STATIC, [-4, -2, 4, 0], 3)
  expectBox(picture, RIGID, [1.5, 0, 2.5, 1], 3)
  expectBox(picture, CHARACTER, [-2.4, 1, -1.6, 4], 3)
  expect(boxOf(picture, MODEL)![3]).toBeCloseTo(4.5, 1)
  const [left, bottom, right, top] = boxOf(picture, CONTACT)!
  expect((left + right) / 2).toBeCloseTo(2, 1)
  expect(Math.min(-bottom, top)).toBeCloseTo(mark, 1)
  expect(Math.max(-bottom, top)).toBeCloseTo(normal, 1)
})

const Swarm = ({ count }: { count: number }) =>
  Array.from({ length: count }, (_, n) => (
    <Entity
      key={n}
      groups={['swarm']}
      onUpdate={({ world, entity }) => void (world.get(entity, Transform).position.x += Math.sin(n) * 0.02)}
    >
      <Transform position={[((n * 0.7548777) % 1) * 8 - 4, ((n * 0.5698403) % 1) * 8 - 4, 0]} />
      <Area />
      <Collider shape="circle" radius={0.06} />
    </Entity>
  ))

test('each button switches its drawing, and the last one off leaves nothing behind', async () => {
  const leaks = watchForLeaks()
  const scan = ({ world }: EntityTick) => void raycast(world, { origin: [-5, 0, 0], direction: [1, 0, 0] })
  const { frame, world, draws, renderer, state } = await inspect(
    <>
      <Wall />
      <Swarm count={300} />
      <Entity onUpdate={scan} />
    </>,
    [],
  )
  expect(frame().covered).toBe(0)
  const held = () => ({
    buffers: leaks.buffers(),
    programs: renderer.info.programs!.length,
    objects: state().scene.getObjectsByProperty('isObject3D', true).length,
    observers: internalsOf(world).observers.length,
    onCast: world.service(Physics).onCast,
  })
  const before = held()
  for (const drawing of ALL) {
    await toggle(drawing)
    await expect.element(page.getByRole('button', { name: drawing, pressed: true })).toBeVisible()
    world.step()
    expect(frame().covered, drawing).toBeGreaterThan(30)
    await toggle(drawing)
    expect([frame().covered, draws()], drawing).toEqual([0, 0])
    expect(held(), drawing).toEqual(before)
  }
})

test('5,000 shapes take a few draws, which are freed with the inspector', async () => {
  const { frame, draws, rerender, renderer } = await inspect(<Swarm count={5000} />, ALL)
  expectBox(frame(), AREA, [-4.06, -4.06, 4.06, 4.06], 3)
  expect(draws()).toBeLessThanOrEqual(3)
  rerender(null)
  await expect.poll(() => frame().covered).toBe(0)
  expect(renderer.info.memory.geometries).toBe(0)
})

test('drawing changes nothing in the world', async () => {
  const { frame, world } = await inspect(
    <>
      <Wall />
      <Swarm count={300} />
    </>,
    ALL,
  )
  // The first frame ends `assets.starting`.
  frame()
  const sync = vi.spyOn(world.service(Physics).colliders, 'sync')
  world.destroy(world.group('swarm')[0])
  world.get(world.find('wall')!, Transform).position.x = -2
  const { revision } = world
  expectBox(frame(), STATIC, [-3, -2, -1, 2], 3)
  expect(world.revision).toBe(revision)
  expect(sync).not.toHaveBeenCalled()
  expect(overlap(world, { shape: 'circle', position: [-2, 0, 0], areas: false })).toEqual([world.find('wall')])
})

test('a pile of rigid bodies falls just the same while it is drawn', async () => {
  async function fall(draw: CollisionDrawing[]) {
    const { frame, world, unmount } = await inspect(
      <>
        <Entity>
          <Collider shape="box" size={[20, 1, 20]} />
        </Entity>
        {[1, 2, 3, 4, 5, 6].map((n) => (
          <Entity key={n}>
            <Transform position={[n * 0.1, n * 1.5, 0]} rotation={[n, 0, n]} />
            <MeshRenderer shape="cone" visible={false} />
            <RigidBody />
            <Collider shape={n % 2 ? 'box' : 'hull'} />
          </Entity>
        ))}
      </>,
      draw,
    )
    for (let n = 0; n < 30; n++) frame(TICK * 4.01)
    const result = [frame().covered > 0, world.query(RigidBody).entities.map((body) => world.worldMatrix(body))]
    unmount()
    return result
  }
  const [[wasDrawn, watched], [, unwatched]] = [await fall(ALL), await fall([])]
  expect(wasDrawn).toBe(true)
  expect(watched).toEqual(unwatched)
})

test('a world with no collider gets no physics and no buttons, until it has one', async () => {
  const create = vi.spyOn(Physics, 'create')
  const { frame, world } = await inspect(null, ALL)
  expect(frame(TICK * 2).covered).toBe(0)
  expect(create).not.toHaveBeenCalled()
  expect(page.getByRole('region', { name: 'Collision' }).query()).toBeNull()

  world.spawn([Collider, { shape: 'rect', size: 2 }], Area)
  expectBox(frame(TICK * 2), AREA, [-1, -1, 1, 1], 3)
  expect(create).toHaveBeenCalledOnce()
  await expect.element(page.getByRole('region', { name: 'Collision' })).toBeVisible()
  create.mockRestore()
})

test('a joint is drawn from end to end, until it breaks', async () => {
  const game = await inspect(
    <Entity name="lamp">
      <Transform position={[1, -1, 0]} />
      <Collider shape="sphere" radius={0.3} />
      <RigidBody gravityScale={0} />
      <Joint type="rope" toAnchor={[-2, 3, 0]} />
    </Entity>,
    ['colliders'],
  )
  expect(boxOf(game.frame(), JOINT)).toEqual([-2.15, -1.15, 1.15, 3.15].map((side) => expect.closeTo(side, 0.7)))
  game.world.set(game.world.find('lamp')!, Joint, { broken: true })
  game.world.step()
  expect(boxOf(game.frame(), JOINT)).toBeUndefined()
})
