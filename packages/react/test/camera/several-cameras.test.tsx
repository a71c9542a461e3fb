import {
  Camera,
  Camera2D,
  cameraAt,
  createWorld,
  defineResource,
  Draggable,
  Entity,
  FollowCamera,
  Fog,
  MeshRenderer,
  OrbitCamera,
  Presentation,
  record,
  RenderLayer,
  Scene,
  screenToWorld,
  Trail,
  Transform,
  useSystem,
  worldToScreen,
  type PlaysetError,
  type Tick,
  type World,
} from 'playset'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test } from 'vitest'
import { spatializeForNearest } from '../../src/features/sound/spatialize.js'
import { Frames } from '../../src/render/view/frames.js'

async function play(scene: ReactNode) {
  const errors: PlaysetError[] = []
  const game = await renderGame(scene, { onError: (error) => errors.push(error) })
  onTestFinished(() => game.unmount())
  await game.step()
  return Object.assign(game, { errors })
}

const viewsOf = (world: World) => world.service(Frames).views[0].views
const drawing = (world: World) =>
  viewsOf(world).map(({ cameraEntity }) => (cameraEntity ? world.nameOf(cameraEntity) : 'host'))

type Props = Parameters<typeof Camera2D>[0]

const eye = (name: string, props: Props = {}, x = 0, more?: ReactNode) => (
  <Entity name={name}>
    <Transform position={[x, 0, 0]} />
    <Camera2D {...props} />
    {more}
  </Entity>
)

const LEFT: Props = { viewport: { width: '50%' } }
const RIGHT: Props = { viewport: { left: '50%' } }
const INSET: Props = { viewport: { right: 0, top: 0, width: 200, height: 100 }, zoom: 0.1 }

test.each<[string, Record<string, Props>, string[]]>([
  ['the newest of those that fill the picture', { a: {}, b: {} }, ['b']],
  ['the highest of them, whatever its layers', { a: { priority: 1, layers: ['default', 'x'] }, b: {} }, ['a']],
  ['an inset and a HUD over it, in any order', { hud: { layers: ['hud'] }, map: INSET, a: {} }, ['a', 'map', 'hud']],
  ['two halves, and not what they cover', { a: {}, left: LEFT, right: RIGHT }, ['left', 'right']],
  ['a higher one alone', { left: LEFT, right: RIGHT, map: INSET, film: { priority: 1 } }, ['film']],
  ["the host's under insets", { map: INSET, hud: { layers: ['hud'] } }, ['host', 'map', 'hud']],
  [
    'one for each texture',
    { a: { texture: 't', priority: 1 }, b: { texture: 't' }, c: { texture: 'u' } },
    ['host', 'a', 'c'],
  ],
  ['none that is off the picture', { a: {}, b: { viewport: { left: '100%', width: 50 } } }, ['a']],
])('of several cameras, these draw: %s', async (_, cameras, expected) => {
  const game = await play(
    Object.entries(cameras).map(([name, props]) => (
      <Entity key={name} name={name}>
        <Camera2D {...props} />
      </Entity>
    )),
  )
  expect(drawing(game.world)).toEqual(expected)
  expect(game.errors).toEqual([])
})

test('layers are inherited, follow a new parent, and come back from a save', async () => {
  const game = await play(
    <>
      {eye('main')}
      {eye('map', { ...INSET, layers: ['map'] })}
    </>,
  )
  const { world } = game
  const parent = world.spawn([RenderLayer, { name: 'map' }])
  const child = world.spawn()
  const own = world.spawn([RenderLayer, { name: 'default' }])
  world.reparent(child, parent)
  world.reparent(own, child)
  const seen = async () => {
    await game.step()
    return viewsOf(world).map(({ poses }) =>
      [parent, child, own].filter((entity) => !poses.isHidden(world.entities.indexOf(entity))),
    )
  }
  expect(await seen()).toEqual([[own], [parent, child]])
  const saved = world.snapshot()
  world.reparent(child, undefined)
  expect(await seen()).toEqual([[child, own], [parent]])
  world.remove(parent, RenderLayer)
  expect(await seen()).toEqual([[parent, child, own], []])
  world.restore(saved)
  expect(await seen()).toEqual([[own], [parent, child]])
})

test('a follower keeps its own viewport in bounds', async () => {
  const follow = <FollowCamera target="hero" bounds={[0, 0, 5000, 5000]} />
  const { world } = await play(
    <>
      <Entity name="hero" />
      {eye('main', {}, 0, follow)}
      {eye('map', INSET, 0, follow)}
    </>,
  )
  expect(world.worldPosition(world.find('main')!)).toMatchObject({ x: 640, y: 360 })
  expect(world.worldPosition(world.find('map')!)).toMatchObject({ x: 1000, y: 500 })
})

test('a drag turns only the camera that it began in', async () => {
  const orbit = (name: string, props: Props) => (
    <Entity name={name}>
      <Transform position={[0, 0, 5]} />
      <Camera viewport={props.viewport} />
      <OrbitCamera damping={0} />
    </Entity>
  )
  const game = await play(
    <>
      {orbit('left', LEFT)}
      {orbit('right', RIGHT)}
    </>,
  )
  await game.drag({ pixels: [700, 300] }, { pixels: [500, 300] })
  const [left, right] = ['left', 'right'].map((name) => game.world.worldPosition(game.world.find(name)!))
  const { sensitivity } = game.world.get(game.world.find('right')!, OrbitCamera)
  expect(left.x).toBeCloseTo(0)
  expect(Math.atan2(right.x, right.z)).toBeCloseTo(200 * sensitivity)
})

const Aim = defineResource('Aim', { x: 0, y: 0, camera: '', hudX: 0 })

function aim({ world, input }: Tick): void {
  const { x, y } = screenToWorld(world, input.pointer)
  const hudX = screenToWorld(world, input.pointer, { camera: 'hud' }).x
  Object.assign(world.resource(Aim), { x, y, hudX, camera: world.nameOf(cameraAt(world, input.pointer)!) })
}

function Aiming({ split }: { split: boolean }) {
  useSystem(aim)
  return (
    <>
      {eye('left', split ? LEFT : { viewport: { width: '90%' } })}
      {eye('right', RIGHT, 5000)}
      {eye('map', INSET)}
      {eye('hud', { layers: ['hud'] })}
    </>
  )
}

test('ticks see the pointer through the camera under it, also in a replay with other viewports', async () => {
  const game = await play(<Aiming split />)
  const recording = record(game.world)
  const expected = [
    { pixels: [330, 360], x: 10, y: 0, camera: 'left' },
    { pixels: [1190, 40], x: 100, y: 100, camera: 'map' },
    { pixels: [950, 380], x: 4990, y: -20, camera: 'right' },
  ]
  for (const { pixels, x, y, camera } of expected) {
    await game.pointAt({ pixels })
    await game.step()
    const near = (value: number) => expect.closeTo(value, 1)
    expect({ ...game.world.resource(Aim) }).toEqual({ x: near(x), y: near(y), camera, hudX: near(pixels[0] - 640) })
    expect(worldToScreen(game.world, [x, y], { camera, pixels: true })).toEqual({
      x: near(pixels[0]),
      y: near(pixels[1]),
      inView: true,
    })
  }
  expect(screenToWorld(game.world, [0, 0], { camera: 'right', inViewport: true }).x).toBeCloseTo(5000)

  const replay = recording.stop()
  const again = await play(<Aiming split={false} />)
  await again.replay(replay)
  expect(again.world.hash()).toBe(game.world.hash())
})

test('each player moves by their own camera, also in a replay with no such camera', async () => {
  const Moves = defineResource('Moves', { left: '', right: '', gone: '' })
  function steer({ world, input }: Tick): void {
    for (const camera of ['left', 'right', 'gone'] as const) {
      const { x, y } = input.vector('move', { camera })
      world.resource(Moves)[camera] = `${Math.round(x) + 0} ${Math.round(y) + 0}`
    }
  }
  function Players({ split }: { split: boolean }) {
    useSystem(steer)
    const half = (name: string, props: Props, turn: number) => (
      <Entity name={name}>
        <Presentation />
        <Transform rotation={[0, turn, 0]} />
        <Camera viewport={props.viewport} />
      </Entity>
    )
    return (
      <>
        {half('left', LEFT, Math.PI)}
        {split && half('right', RIGHT, Math.PI / 2)}
      </>
    )
  }
  const game = await play(<Players split />)
  const recording = record(game.world)
  game.world.input.set('move', [0, 1])
  await game.step(2)
  expect({ ...game.world.resource(Moves) }).toEqual({ left: '0 -1', right: '-1 0', gone: '0 -1' })
  const again = await play(<Players split={false} />)
  await again.replay(recording.stop())
  expect(again.world.resource(Moves).right).toBe('-1 0')
})

test('a scene that ends leaves no trail in the next', async () => {
  const level = (key: number) => (
    <Scene key={key}>
      <Entity onUpdate={({ world, entity }) => (world.get(entity, Transform).position.x += 1)}>
        {key === 1 && <Trail />}
      </Entity>
    </Scene>
  )
  const game = await play(level(1))
  await game.step(5)
  await game.rerender(level(2))
  await game.step()
  expect([game.world.query(Trail).count, game.errors]).toEqual([0, []])
})

test('clicks and drags go to the topmost camera, and through a HUD where it shows nothing', async () => {
  const clicks: string[] = []
  const box = (name: string, x: number, more?: ReactNode) => (
    <Entity name={name} onClick={() => clicks.push(name)}>
      <Transform position={[x, 0, 0]} scale={40} />
      <MeshRenderer />
      {more}
    </Entity>
  )
  const game = await play(
    <>
      {eye('left', LEFT)}
      {eye('right', { ...RIGHT, zoom: 2 }, 5000)}
      {eye('hud', { layers: ['hud'] })}
      {box('covered', 0)}
      {box('near', 100)}
      {box('far', 5000, <Draggable plane="xy" />)}
      {box('button', -320, <RenderLayer name="hud" />)}
    </>,
  )
  for (const x of [320, 420, 960, 700]) await game.clickAt({ pixels: [x, 360] })
  await game.clickAt('far')
  await game.clickAt('button')
  expect(clicks).toEqual(['button', 'near', 'far', 'far', 'button'])
  await game.drag('far', { pixels: [560, 360] })
  expect(game.world.worldPosition(game.world.find('far')!).x).toBeCloseTo(4800)
})

test('a sound is as loud as in the nearer half, and a minimap does not hear it', async () => {
  const { world } = await play(
    <>
      {eye('left', LEFT)}
      {eye('right', RIGHT, 5000)}
      {eye('map', INSET, 2500)}
    </>,
  )
  const levelAt = (x: number) => {
    const mix = { level: 1, pan: 0, speed: 1, loop: false }
    spatializeForNearest(mix, { x, y: 0, z: 0 }, 0, viewsOf(world))
    return mix.level
  }
  expect([0, 2500, 5000].map(levelAt)).toEqual([1, 0, 1])
})

test('a mistake is reported once, however many cameras meet it', async () => {
  const game = await play(
    <>
      {eye('left', LEFT)}
      {eye('right', RIGHT)}
      {eye('huge', { texture: 't', textureSize: [1e6, NaN] })}
      <Fog near={5} far={1} />
    </>,
  )
  game.world.get(game.world.find('left')!, Camera2D).zoom = 2
  await game.step(2)
  expect(game.errors.map(({ code }) => code)).toEqual(['INVALID_CAMERA', 'INVALID_FOG'])
  expect(viewsOf(game.world)[2].size).toEqual({ width: 4096, height: 1 })
})

test('at most 16 cameras draw', async () => {
  const game = await play(null)
  for (let i = 0; i < 40; i++) game.world.spawn([Camera, { viewport: { left: i * 32, width: 32 } }])
  await game.step(2)
  expect(viewsOf(game.world)).toHaveLength(16)
  expect(game.errors.map(({ message }) => message)).toEqual([expect.stringContaining('at most 16')])
})

test.each([[[0, 0, 0.5, 1]], [{ width: 0.5 }], [{ x: 10 }], [{ left: '10px' }], [{ height: -5 }], [{ top: NaN }]])(
  'the viewport %j is refused',
  (viewport) => {
    expect(() => createWorld().spawn([Camera, { viewport: viewport as never }])).toThrow('"50%"')
  },
)
