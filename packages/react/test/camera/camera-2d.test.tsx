import {
  Camera,
  Camera2D,
  createWorld,
  Entity,
  FollowCamera,
  FreeCamera,
  OrbitCamera,
  Transform,
  Collider,
  raycast,
  screenRay,
  screenToWorld,
  useRenderLoop,
  worldToScreen,
} from 'playset'
import type { CameraBounds, EntityTick, PlaysetError, WorldOptions } from 'playset'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { Vector3 } from 'three'
import { describe, expect, onTestFinished, test } from 'vitest'
import { movePointer, setControl } from '#core/kernel/input/devices.js'
import { Extents } from '#core/kernel/scene/extents.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { Frames } from '../../src/render/view/frames.js'
import { createView } from '../support/headless-view.js'

const round = (value: number) => Math.round(value * 1000) / 1000 + 0
const xy = ({ x, y }: { x: number; y: number }) => [round(x), round(y)]
const xyz = (point: { x: number; y: number; z: number }) => [...xy(point), round(point.z)]

async function film(scene: ReactNode, options?: WorldOptions) {
  const errors: PlaysetError[] = []
  const game = await renderGame(scene, { onError: (error) => errors.push(error), ...options })
  onTestFinished(() => game.unmount())
  const { world } = game
  const [view] = world.service(Frames).views
  return {
    ...game,
    view,
    errors,
    centre: () => xy(view.camera.position),
    corner: () => xy(screenToWorld(world, [1, 1])),
    /** Moves the hero, and draws a frame that takes no time. */
    async put(x: number, y: number) {
      world.set(world.find('hero')!, Transform, { position: [x, y, 0] })
      await game.frame(0)
    },
    async play(seconds: number) {
      for (let i = 0; i < seconds * 4; i++) await game.frame(0.25)
    },
  }
}

const eye = (children: ReactNode) => <Entity name="camera">{children}</Entity>
const run = ({ world, entity, dt }: EntityTick) => void (world.get(entity, Transform).position.x += 300 * dt)

/** A view of 160 x 90 units, and a hero at (100, 50). */
const chase = (controller: ReactNode, onUpdate?: typeof run) => (
  <>
    <Entity name="camera">
      <Camera2D height={90} />
      {controller}
    </Entity>
    <Entity name="hero" onUpdate={onUpdate}>
      <Transform position={[100, 50, 7]} />
    </Entity>
  </>
)

describe('Camera2D', () => {
  test.each([
    [{}, [640, 360]],
    [{ zoom: 2 }, [320, 180]],
    [{ height: 90, zoom: 0.5 }, [160, 90]],
    [{ height: 170, pixelPerfect: true }, [160, 90]],
    [{ height: 5000, pixelPerfect: true }, [640, 360]],
    [{ height: 11, pixelPerfect: true, pixelsPerUnit: 16 }, [10, 5.625]],
  ])('%j sees up to %j', async (props, corner) => {
    expect((await film(eye(<Camera2D {...props} />))).corner()).toEqual(corner)
  })

  test('it competes with Camera by priority, replaces one on its entity, and gives the default camera back', async () => {
    const game = await film(null)
    const original = game.view.camera
    const lensWith = async (flat: number, deep: number) => {
      await game.rerender(
        <>
          <Entity>
            <Camera priority={9} />
            <Camera2D priority={flat} />
          </Entity>
          {eye(<Camera priority={deep} />)}
        </>,
      )
      return game.view.camera.type
    }
    expect(await lensWith(2, 1)).toBe('OrthographicCamera')
    expect(await lensWith(0, 1)).toBe('PerspectiveCamera')
    expect(await lensWith(0, -1)).toBe('OrthographicCamera')
    await game.rerender(null)
    expect(game.view.camera).toBe(original)
  })

  test.each([{ zoom: 0 }, { zoom: NaN }, { height: -1 }, { height: Infinity }, { pixelsPerUnit: 0 }])(
    '%j is reported once, and the last good lens stays',
    async (bad) => {
      const game = await film(eye(<Camera2D height={90} />))
      await game.rerender(eye(<Camera2D height={90} {...bad} />))
      await game.step(2)
      expect(game.errors.map(({ code }) => code)).toEqual(['INVALID_CAMERA'])
      expect(game.corner()).toEqual([80, 45])
    },
  )

  test('FreeCamera pans and zooms it, and never turns it', async () => {
    const game = await film(chase(<FreeCamera />))
    const { inputHub } = internalsOf(game.world)
    game.keyDown('KeyW')
    await game.play(1)
    game.keyUp('KeyW')
    expect(game.centre()).toEqual([0, 45])
    setControl(inputHub, 'MouseLeft', 1)
    movePointer(inputHub, 0, 0, 80, -80)
    await game.frame(0)
    expect(game.centre()).toEqual([-10, 35])
    game.keyDown('Space')
    await game.play(1)
    expect(game.world.get(game.world.find('camera')!, Camera2D).zoom).toBeCloseTo(Math.exp(-1.5))
    expect(game.view.camera.quaternion.w).toBe(1)
  })

  test('OrbitCamera turns it into an isometric view, and zooms its lens', async () => {
    const game = await film(chase([<Transform key="at" position={10} />, <OrbitCamera key="orbit" damping={0} />]))
    const before = worldToScreen(game.world, [5, 0, 0])
    expect(xy(worldToScreen(game.world, [0, 0, 5]))).toEqual([-round(before.x), round(before.y)])
    expect(xyz(screenToWorld(game.world, before, { plane: 'xz' }))).toEqual([5, 0, 0])
    game.keyDown('Equal')
    await game.play(1)
    expect(worldToScreen(game.world, [5, 0, 0]).x / before.x).toBeCloseTo(Math.exp(1.5))
  })
})

describe('FollowCamera with a Camera2D', () => {
  test('it starts on its target, keeps its own z and roll, and rests', async () => {
    const pose = <Transform key="at" position={[0, 0, 10]} rotation={[0, 0, 0.5]} />
    const game = await film(chase([pose, <FollowCamera key="follow" target="hero" />]))
    expect(xyz(game.view.camera.position)).toEqual([100, 50, 10])
    expect(xyz(game.view.camera.rotation)).toEqual([0, 0, 0.5])
    expect(game.view.needsFrame).toBe(false)
  })

  test('it eases over from a pose that it was given, to its offset', async () => {
    const follow = <FollowCamera key="follow" target="hero" offset={[0, 10, 0]} />
    const game = await film(chase([<Transform key="at" position={[20, 0, 0]} />, follow]))
    expect(game.centre()).toEqual([20, 0])
    await game.frame(0.15)
    await game.frame(0.15)
    expect(game.centre()).toEqual([60, 30])
    await game.play(1)
    expect(game.centre()).toEqual([100, 60])
  })

  test.each([[[1 / 15]], [[1 / 144]], [[0.004, 0.1, 0, 0.021]]])('frames of %j lag alike', async (lengths) => {
    const game = await film(chase(<FollowCamera target="hero" damping={0.1} deadZone={[20, 20]} />, run))
    await game.play(2)
    const at = game.view.world.entities.indexOf(game.world.find('hero')!)
    for (let i = 0; i < 12; i++) {
      await game.frame(lengths[i % lengths.length])
      expect(game.view.poses.matrixAt(at)[9] - game.view.camera.position.x).toBeCloseTo(30 + 10, 4)
    }
  })

  test('a teleport, or a leap longer than the view, is a cut, and a shorter one is not', async () => {
    const game = await film(chase(<FollowCamera target="hero" />))
    game.world.teleport(game.world.find('hero')!, [110, 50, 0])
    await game.frame(0)
    expect(game.centre()).toEqual([110, 50])
    await game.step()
    await game.put(400, 50)
    expect(game.centre()).toEqual([400, 50])
    await game.put(450, 50)
    expect(game.centre()).toEqual([400, 50])
  })

  test('the target moves freely in the dead zone, and pushes its edges', async () => {
    const game = await film(chase(<FollowCamera target="hero" damping={0} deadZone={[40, 10]} />))
    await game.put(119, 46)
    expect(game.centre()).toEqual([100, 50])
    await game.put(130, 40)
    expect(game.centre()).toEqual([110, 45])
    await game.put(95, 49)
    expect(game.centre()).toEqual([110, 45])
  })

  test.each<[CameraBounds]>([[[50, 0, 1000, 80]], [{ min: [50, 0], max: { x: 1000, y: 80 } }], ['map']])(
    'the view stays inside %j at any zoom, centred where it is too large',
    async (bounds) => {
      const game = await film(chase(<FollowCamera target="hero" bounds={bounds} />))
      const { world } = game
      const map = world.spawn([Transform, { position: [50, 80, 3], scale: 2 }])
      world.setName(map, 'map')
      world.service(Extents).set(map, { minX: 0, minY: -40, maxX: 475, maxY: 0 })
      await game.frame(0)
      expect(game.centre()).toEqual([130, 40])
      world.set(world.find('camera')!, Camera2D, { zoom: 0.5 })
      await game.frame(0)
      expect(game.centre()).toEqual([210, 40])
      world.set(world.find('camera')!, Camera2D, { zoom: 3 })
      await game.put(2000, 500)
      await game.play(4)
      expect(game.corner()).toEqual([1000, 80])
      expect(game.view.needsFrame).toBe(false)
    },
  )

  test('bounds follow a resize', () => {
    const { world, view, host } = createView()
    world.spawn(Camera2D, [FollowCamera, { target: world.spawn(), bounds: [0, 0, 500, 500] }])
    view.update(0)
    expect(xy(host.camera.position)).toEqual([32, 32])
    host.size.width = 200
    view.update(0)
    expect(xy(host.camera.position)).toEqual([100, 32])
  })

  test.each([{ bounds: [0, 0, 5] }, { bounds: [9, 0, 5, 5] }, { bounds: {} }, { bounds: 4 }, { deadZone: -1 }])(
    '%j is reported once and moves nothing',
    async (bad) => {
      const game = await film(chase(<FollowCamera target="hero" {...(bad as object)} />))
      await game.step(2)
      expect(game.errors.map(({ code }) => code)).toEqual(['INVALID_CAMERA'])
      expect(game.centre()).toEqual([0, 0])
    },
  )

  test('with a Camera, bounds and the dead zone apply to the followed point', async () => {
    const bounds = { min: [-5, -5, 1], max: [5, 5, 5] }
    const game = await film([
      <Entity key="hero" name="hero" />,
      <Entity key="camera">
        <FollowCamera target="hero" damping={0} deadZone={2} bounds={bounds} />
      </Entity>,
    ])
    await game.put(3, 0.5)
    expect(xyz(game.view.camera.position)).toEqual([2, 4, 9])
    await game.put(9, 0)
    expect(xyz(game.view.camera.position)).toEqual([5, 4, 9])
  })
})

describe('between screen and world', () => {
  const posed = (lens: ReactNode) => (
    <Entity>
      <Transform position={[3, 4, 20]} rotation={[-0.3, 0.2, 0.7]} scale={3} />
      {lens}
    </Entity>
  )

  test.each([
    ['the default camera', null],
    ['a Camera', posed(<Camera fov={40} />)],
    ['a Camera2D', posed(<Camera2D height={30} />)],
  ])('both ways agree with three.js, through %s', async (_, scene) => {
    const { world, view } = await film(scene)
    for (let i = 0; i < 20; i++) {
      const point = new Vector3(Math.sin(i) * 4, Math.cos(i * 7) * 4, 0)
      const { x, y } = point.clone().project(view.camera)
      const pixels = worldToScreen(world, point, { pixels: true })
      expect(xy(worldToScreen(world, point))).toEqual(xy({ x, y }))
      expect(xy(pixels)).toEqual(xy({ x: 640 + x * 640, y: 360 - y * 360 }))
      expect(pixels.inView).toBe(Math.abs(x) <= 1 && Math.abs(y) <= 1)
      expect(xyz(screenToWorld(world, [x, y]))).toEqual(xyz(point))
      expect(xyz(screenToWorld(world, pixels, { pixels: true }))).toEqual(xyz(point))
    }
  })

  test('the plane is the collision plane or any other, and the sky gives a far point on it', async () => {
    const { world } = await film(null, { collisionPlane: 'xz' })
    expect(xyz(screenToWorld(world, [0, 0]))).toEqual([0, 0, 0])
    expect(xyz(screenToWorld(world, [0, 0], { plane: { normal: [0, 3, 0], point: [9, 1, 9] } }))).toEqual([0, 1, 3])
    expect(screenToWorld(world, [0, 1])).toMatchObject({ y: 0, z: expect.toSatisfy((z: number) => z < -900) })
    expect(worldToScreen(world, [1, 4, 12])).toMatchObject({ inView: false, x: expect.toSatisfy((x: number) => x > 0) })
    expect(() => screenToWorld(world, [NaN, 0])).toThrow(/screen point/)
    expect(() => screenToWorld(world, [0, 0], { plane: { normal: [0, 0, 0] } })).toThrow(/normal/)
  })

  test.each([[<Camera2D key="flat" height={10} />], [<Camera key="deep" />]])('a ray picks a shape', async (lens) => {
    const game = await film(posed(lens))
    const coin = game.world.spawn([Collider, { shape: 'circle', radius: 0.5 }], [Transform, { position: [2, 1, 0] }])
    await game.step()
    const pick = (x: number) => raycast(game.world, screenRay(game.world, worldToScreen(game.world, [x, 1])))
    expect(pick(2)?.entity).toBe(coin)
    expect(pick(4)).toBeUndefined()
  })

  test('a tick reads one sample of the last frame, and a frame callback the camera as it is', async () => {
    const seen: number[] = []
    const look = ({ world, input }: Pick<EntityTick, 'world' | 'input'>) =>
      void seen.push(screenToWorld(world, input.pointer).x)
    function walk(tick: EntityTick) {
      look(tick)
      tick.world.get(tick.entity, Transform).position.x += 10
      game.view.camera.position.x = 999
      look(tick)
    }
    function Watch() {
      useRenderLoop(look)
      return null
    }
    const game = await film(
      <Entity onUpdate={walk}>
        <Camera2D />
        <Watch />
      </Entity>,
    )
    seen.length = 0
    await game.step(2)
    expect(seen).toEqual([0, 0, 10, 10, 10, 20])
  })

  test('ticks before the first frame already look through the camera', () => {
    const { world, view } = createView()
    const seen: number[][] = []
    world.spawn([Camera2D, { height: 10 }])
    world.addSystem(() => void seen.push(xy(screenToWorld(world, [1, 1]))))
    view.update(1 / 60)
    expect(seen).toEqual([[5, 5]])
  })

  test('a world with no view says so', () => {
    const world = createWorld()
    expect(() => screenToWorld(world, [0, 0])).toThrow(expect.objectContaining({ code: 'NO_VIEW' }))
  })
})
