import { Camera, Entity, MeshRenderer, Transform, useRenderLoop, wasd } from 'playset'
import { Activity } from 'react'
import { PerspectiveCamera, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { FrontCamera, mountGame } from '../support/mount.js'

const at = (x: number, priority = 0) => (
  <Entity key={x}>
    <Transform position={[x, 0, 5]} />
    <Camera priority={priority} />
  </Entity>
)

test('the highest priority draws, then the newest, and with none the default camera', async () => {
  const game = await mountGame()
  const drawnFrom = (...cameras: React.ReactNode[]) => {
    game.rerender(cameras)
    game.frame()
    return game.state().camera.position.toArray()
  }
  expect(drawnFrom()).toEqual([0, 2, 6])
  expect(drawnFrom(at(1, -5))).toEqual([1, 0, 5])
  expect(drawnFrom(at(1, 2), at(2, 1))).toEqual([1, 0, 5])
  expect(drawnFrom(at(3, 2), at(1, 2), at(2, 1))).toEqual([3, 0, 5])
  expect(drawnFrom(at(3, 2), at(1, 2), at(2, 9))).toEqual([2, 0, 5])
  const hidden = (
    <Activity key="hidden" mode="hidden">
      {at(4, 99)}
    </Activity>
  )
  expect(drawnFrom(at(1), hidden)).toEqual([1, 0, 5])
  expect(drawnFrom()).toEqual([0, 2, 6])
})

test('a camera draws from its first frame, through its lens, and takes no scale from its parent', async () => {
  const { world, frame } = await mountGame()
  world.spawn([MeshRenderer, { shape: 'plane' }])
  const rig = world.spawn([Transform, { scale: 4 }])
  const camera = world.spawnChild(rig, [Camera, { fov: 90 }], [Transform, { position: [0, 0, 0.5] }])
  expect(frame().covered).toBe(16 * 16)
  world.set(rig, Transform, { scale: 2 })
  expect(frame().covered).toBe(32 * 32)
  world.set(camera, Camera, { near: 1.5 })
  expect(frame().covered).toBe(0)
  world.set(camera, Camera, { near: 0.1, far: 0.5 })
  expect(frame().covered).toBe(0)
})

test.each([{ fov: 0 }, { fov: 180 }, { near: 0 }, { near: 5, far: 2 }])(
  'a lens of %j is reported once, and the last good one draws on',
  async (values) => {
    const { world, frame, errors } = await mountGame()
    world.spawn(MeshRenderer)
    const camera = world.spawn(Camera, [Transform, { position: [0, 0, 3] }])
    world.setName(camera, 'eye')
    const before = frame()
    world.set(camera, Camera, values)
    frame()
    expect([frame().differences(before), world.paused]).toEqual([0, false])
    expect(errors).toMatchObject([{ code: 'INVALID_CAMERA', entity: camera, message: expect.stringContaining('eye') }])
  },
)

test('a resize keeps squares square, also for a default camera that sat it out', async () => {
  const game = await mountGame(<FrontCamera />)
  game.world.spawn([MeshRenderer, { shape: 'plane' }])
  game.frame()
  game.box.style.width = '128px'
  await expect.poll(() => game.state().size.width).toBe(128)
  expect(game.frame().covered).toBe(16 * 16)
  game.rerender(null)
  game.frame()
  expect((game.state().camera as PerspectiveCamera).aspect).toBe(2)
})

test('a camera that a frame callback moves is drawn from there in the same frame', async () => {
  function Dolly() {
    useRenderLoop(({ world }) => world.set(world.find('eye')!, Transform, { position: [0, 0, 2] }))
    return null
  }
  const game = await mountGame(
    <Entity name="eye">
      <Camera fov={90} />
      <Dolly />
    </Entity>,
  )
  game.world.spawn([MeshRenderer, { shape: 'plane' }])
  expect(game.frame().covered).toBe(16 * 16)
})

test.each<[string, [number, number, number]]>([
  ['level', [5, 0, 0]],
  ['from above', [-3, 9, -4]],
  ['almost straight down', [0, 9, -0.001]],
])('input relative to a camera that looks %s leads into the screen', async (_, position) => {
  const { world, frame } = await mountGame(null, { actions: { move: wasd } })
  const aimed = new PerspectiveCamera()
  aimed.position.set(...position)
  aimed.lookAt(0, 0, 0)
  world.spawn(Camera, [Transform, { position, quaternion: aimed.quaternion }])
  const step = new Vector3()
  world.addSystem(({ input }) => {
    const { x, y } = input.vector('move', { relativeTo: 'camera' })
    step.set(x, 0, -y)
  })
  frame()
  world.input.set('KeyW', true)
  frame(1 / 60)
  expect(step.distanceTo(new Vector3(-position[0], 0, -position[2]).normalize())).toBeCloseTo(0)
})
