import {
  Area,
  CharacterBody,
  Collider,
  createWorld,
  Entity,
  KinematicBody,
  record,
  ThirdPersonCamera,
  Camera,
  FollowCamera,
  Transform,
  wasd,
  type EntityTick,
  type Given,
  type PlaysetError,
  type Vec3Like,
} from 'playset'
import { renderGame, type RenderGameOptions } from 'playset/testing'
import type { ReactNode } from 'react'
import { Box3, Matrix4, Ray, Vector3 } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { Frames } from '../../src/render/view/frames.js'
import { bundledFiles } from '../support/bundled-files.js'

type Settings = Given<typeof ThirdPersonCamera.schema>

function run({ world, entity, input }: EntityTick) {
  const { x, y } = input.vector('move', { relativeTo: 'camera' })
  world.set(entity, CharacterBody, { velocity: [x * 6, -1, -y * 6] })
}

function Wall(props: { at: Vec3Like; size: Vec3Like; turn?: number; onUpdate?: (tick: EntityTick) => void }) {
  return (
    <Entity groups={['walls']} onUpdate={props.onUpdate}>
      <Transform position={props.at} scale={props.size} rotation={[0, props.turn ?? 0, 0]} />
      <Collider shape="box" />
      {props.onUpdate && <KinematicBody />}
    </Entity>
  )
}

/** The hero faces -Z, so the camera starts on the +Z side. */
const level = (things: ReactNode, settings: Settings = {}, { height = 1.8, near = 0.1 } = {}) => (
  <>
    <Wall at={[0, -0.5, 0]} size={[40, 1, 40]} />
    <Entity name="hero" onUpdate={run}>
      <Transform position={[0, 0.01, 0]} rotation={[0, Math.PI, 0]} />
      <CharacterBody />
      <Collider shape="capsule" radius={0.3} height={height} offset={[0, height / 2, 0]} />
    </Entity>
    <Entity name="camera">
      <Camera near={near} />
      <ThirdPersonCamera target="hero" {...settings} />
    </Entity>
    {things}
  </>
)

async function play(scene: ReactNode, options: RenderGameOptions = {}) {
  const errors: PlaysetError[] = []
  const game = await renderGame(scene, { actions: { move: wasd }, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => game.unmount())
  await game.step(2)
  const [view] = game.world.service(Frames).views
  return { ...game, view, errors, eye: () => view.camera.position }
}

const LEVEL = { minPitch: 0, maxPitch: 0 }
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1))

test('it starts behind the target and over its shoulder, and passes what is no wall', async () => {
  const game = await play(
    level(
      <>
        <Entity>
          <Transform position={[0, 1.5, 1]} />
          <Area />
          <Collider shape="box" />
        </Entity>
        <Entity>
          <Transform position={[0.3, 1, 2.5]} />
          <CharacterBody />
          <Collider shape="capsule" layer="crowd" />
        </Entity>
      </>,
      LEVEL,
    ),
  )
  const { world } = game
  world.spawnChild(world.find('hero')!, [Transform, { position: [0, 1.5, -0.8] }], [Collider, { shape: 'sphere' }])
  await game.step()
  expect([...game.eye()]).toEqual(near(0.5, 1.5, 4))
  world.set(world.find('camera')!, ThirdPersonCamera, { mask: ['crowd', 'default'] })
  await game.step()
  expect(game.eye().z).toBeLessThan(2)
})

test('it comes in at once, eases out alike at any frame rate, and then rests', async () => {
  const depths: number[] = []
  for (const rate of [20, 120]) {
    const game = await play(level(null, LEVEL))
    const wall = game.world.spawn(
      [Transform, { position: [0, 2, 2.5], scale: [9, 4, 1] }],
      [Collider, { shape: 'box' }],
    )
    await game.frame(0.001)
    expect([...game.eye()]).toEqual(near(0.5, 1.5, 1.8))
    game.world.destroy(wall)
    for (let i = 0; i < rate / 4; i++) await game.frame(1 / rate)
    depths.push(game.eye().z)
    for (let i = 0; i < 20; i++) await game.frame(0.2)
    expect(game.eye().z).toBeCloseTo(4, 4)
    expect(game.view.drawers.entries.some(({ drawer }) => drawer.isBusy)).toBe(false)
  }
  expect(depths).toEqual(near(3.2, 3.2))
})

test('beside a wall it gives up its shoulder, and under a low roof its height, but not its distance', async () => {
  const things = (
    <>
      <Wall at={[0.9, 1, 0]} size={[1, 2, 20]} />
      <Wall at={[0, 1.3, 0]} size={[20, 0.2, 20]} />
    </>
  )
  const game = await play(level(things, LEVEL, { height: 1 }))
  expect([...game.eye()]).toEqual(near(0.2, 0.7, 4))
})

test.each([
  { seed: 1, height: 1.8, roof: 2, near: 0.1 },
  { seed: 2, height: 0.8, roof: 1, near: 0.1 },
  { seed: 3, height: 1.8, roof: 2.2, near: 0.3 },
])('no drawn wall is ever between the hero and the near plane: %o', async ({ seed, roof, ...sizes }) => {
  const spin = ({ world, entity, dt }: EntityTick) => void (world.get(entity, Transform).rotation.y += 12 * dt)
  const slide = ({ world, entity }: EntityTick) =>
    void (world.get(entity, Transform).position.x = 2 * Math.sin(world.tick / 4))
  const things = (
    <>
      {[-1, 1].flatMap((side) => [
        <Wall key={`x${side}`} at={[side * 2.5, 2, 0]} size={[0.05, 4, 9]} />,
        <Wall key={`z${side}`} at={[0, 2, side * 2.5]} size={[9, 4, 0.05]} turn={side * 0.4} />,
      ])}
      <Wall at={[-2, roof + 0.025, 0]} size={[4, 0.05, 9]} />
      <Wall at={[1, 2, 1]} size={[0.2, 4, 0.2]} turn={1} />
      <Wall at={[1.5, 2.8, -1]} size={[3, 0.6, 0.1]} onUpdate={spin} />
      <Wall at={[0, 2.8, 1]} size={[0.1, 0.6, 3]} onUpdate={slide} />
    </>
  )
  const game = await play(level(things, { returnDamping: 0.02 }, sizes))
  const { world, view } = game
  const dice = createWorld({ seed })
  const drawn = (entity: number) => {
    const matrix = new Matrix4()
    view.poses.copyMatrix(world.entities.indexOf(entity), matrix.elements)
    return matrix
  }
  const unitBox = new Box3(new Vector3().setScalar(-0.5), new Vector3().setScalar(0.5))
  const crosses = (toBox: Matrix4, from: Vector3, to: Vector3) => {
    const [start, end] = [from.clone().applyMatrix4(toBox), to.clone().applyMatrix4(toBox)]
    const hit = new Ray(start, end.clone().sub(start).normalize()).intersectBox(unitBox, new Vector3())
    return unitBox.containsPoint(start) || (hit !== null && hit.distanceTo(start) < end.distanceTo(start))
  }
  game.keyDown('MouseLeft')
  let nearest = Infinity
  for (let frame = 0; frame < 400; frame++) {
    if (frame % 25 === 0)
      for (const key of ['KeyW', 'KeyA', 'KeyS']) (dice.random() < 0.5 ? game.keyDown : game.keyUp)(key)
    game.movePointer({ dx: dice.random() * 90 - 30, dy: dice.random() * 160 - 78 })
    await game.frame(dice.random() / 30)
    const eye = game.eye()
    const hero = new Vector3().setFromMatrixPosition(drawn(world.find('hero')!))
    const corners = [-1, 1].flatMap((x) => [-1, 1].map((y) => new Vector3(x, y, -1).unproject(view.camera)))
    const walls = world.group('walls').map((wall) => drawn(wall).invert())
    const isClear = (to: Vector3) => !walls.some((wall) => crosses(wall, eye, to))
    expect(corners.every(isClear), `the near plane in frame ${frame}`).toBe(true)
    const body = Array.from({ length: 16 }, (_, i) => hero.clone().setY(hero.y + (i + 1) / 10))
    const isSeen = body.some(isClear)
    expect(isSeen || sizes.near > 0.1, `the hero in frame ${frame}`).toBe(true)
    expect(Math.abs(eye.x)).toBeLessThan(eye.y < 4 ? 2.5 : Infinity)
    nearest = Math.min(nearest, Math.hypot(eye.x - hero.x, eye.z - hero.z))
  }
  expect(nearest).toBeLessThan(1)
  expect(game.errors).toEqual([])
})

test('2D colliders on the ground are walls, and a target needs no collider', async () => {
  const scene = (wall: ReactNode) => (
    <>
      <Entity name="hero" />
      <Entity>
        <ThirdPersonCamera target="hero" {...LEVEL} />
      </Entity>
      {wall}
    </>
  )
  const flat = (
    <Entity>
      <Transform position={[0, 0, -2.5]} />
      <Collider shape="rect" size={[9, 1]} />
    </Entity>
  )
  expect([...(await play(scene(null))).eye()]).toEqual(near(-0.5, 1.5, -4))
  expect([...(await play(scene(flat), { collisionPlane: 'xz' })).eye()]).toEqual(near(-0.5, 1.5, -1.8))
  expect([...(await play(scene(<Wall at={[0, -0.5, 0]} size={[9, 1, 9]} />))).eye()]).toEqual(near(-0.5, 1.5, -4))
  expect([...(await play(scene(<Wall at={[0, 0, 0]} size={20} />))).eye()]).toEqual(near(-0.5, 1.5, -4))
})

test('a stick and an action turn it, the hero runs where it looks, and that replays at another frame rate', async () => {
  const scene = level(<Wall at={[-2, 1, 0]} size={[1, 4, 9]} />, { controls: { look: ['aim'] }, turnSpeed: Math.PI })
  const game = await play(scene)
  const recording = record(game.world)
  game.keyDown('GamepadRightStickRight')
  await game.step(15)
  game.keyUp('GamepadRightStickRight')
  game.world.input.set('aim', [1, 0])
  await game.step(15)
  game.world.input.set('aim', [0, 0])
  await game.step(10)
  game.keyDown('KeyW')
  for (let i = 0; i < 20; i++) await game.frame(0.025)
  const { x, z } = game.world.worldPosition(game.world.find('hero')!)
  expect([x, z]).toEqual([expect.closeTo(3, 0), expect.closeTo(0, 1)])
  const other = await play(scene)
  await other.replay(recording.stop())
  expect(other.world.hash()).toBe(game.world.hash())
})

test('a swap from another controller does not jump', async () => {
  const scene = (controller: ReactNode) => (
    <>
      <Entity name="hero" />
      <Entity>{controller}</Entity>
    </>
  )
  const game = await play(scene(<FollowCamera target="hero" />))
  await game.rerender(scene(<ThirdPersonCamera target="hero" />))
  await game.frame(0.001)
  expect([...game.eye()]).toEqual(near(0, 4, 8))
  await game.step(120)
  expect(game.eye().distanceTo(new Vector3(0.5, 1.5, 0))).toBeCloseTo(4, 2)
})

test.each([{ radius: -1 }, { shoulder: NaN }, { mask: 7 as never }, { minPitch: 2 }])(
  '%o is reported once',
  async (bad) => {
    const game = await play(level(null))
    const before = game.eye().clone()
    game.world.set(game.world.find('camera')!, ThirdPersonCamera, bad)
    await game.step(3)
    expect(game.errors).toMatchObject([
      { code: 'INVALID_CAMERA', message: expect.stringContaining(Object.keys(bad)[0]) },
    ])
    expect(game.eye()).toEqual(before)
  },
)

test('the other cameras bundle no collision', async () => {
  const files = await bundledFiles('Game', 'Camera', 'FollowCamera', 'OrbitCamera', 'FreeCamera')
  expect(files.filter((file) => /collision|third-person|obstacles/.test(file))).toEqual([
    'core/src/features/collision/options.ts',
  ])
})

test('backed into a corner it hides the hero, but not his lights, until there is room or another camera', async () => {
  const corner = (
    <>
      <Wall at={[0, 2, 2]} size={[8, 4, 0.2]} />
      <Wall at={[0.5, 2, 0]} size={[0.2, 4, 8]} />
    </>
  )
  const game = await play(level(corner))
  const { world, view } = game
  const hero = world.entities.indexOf(world.find('hero')!)
  async function isHiddenAfter(key: string) {
    game.keyDown(key)
    for (let frame = 0; frame < 5; frame++) await game.frame(0.1)
    game.keyUp(key)
    await game.frame(0.1)
    return view.poses.isHidden(hero)
  }
  expect(view.poses.isHidden(hero)).toBe(false)
  expect(await isHiddenAfter('KeyS')).toBe(true)
  expect(view.poses.isAbsent(hero)).toBe(false)
  // As a `Lod` on the hero does whenever the camera moves.
  view.poses.setCulled(hero, false)
  view.poses.update()
  expect(view.poses.isHidden(hero)).toBe(true)
  expect(await isHiddenAfter('KeyW')).toBe(false)

  await game.rerender(level(corner, { hideDistance: 0 }))
  expect(await isHiddenAfter('KeyS')).toBe(false)
  await game.rerender(level(corner))
  expect(await isHiddenAfter('KeyS')).toBe(true)
  world.spawn([Camera, { priority: 1 }])
  expect(await isHiddenAfter('KeyS')).toBe(false)
})

test('with no wall it hides nothing, however near it is zoomed', async () => {
  const game = await play(level(null, { distance: 0.3, minDistance: 0.1, shoulder: 0 }))
  await game.frame(0.25)
  expect(game.view.poses.isHidden(game.world.entities.indexOf(game.world.find('hero')!))).toBe(false)
})
