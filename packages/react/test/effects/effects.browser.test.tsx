import {
  Camera,
  Camera2D,
  CameraFade,
  CameraFlash,
  CameraShake,
  defineMaterial,
  defineResource,
  EffectSettings,
  Entity,
  fadeIn,
  fadeOut,
  flashCamera,
  FollowCamera,
  Freeze,
  getFade,
  keepHistory,
  Label,
  Material,
  MeshRenderer,
  OrbitCamera,
  RenderLayer,
  Scene,
  sceneTransition,
  screenToWorld,
  shakeCamera,
  Transform,
  useResource,
  type SceneTransition,
} from 'playset'
import { StrictMode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { expectNear, GREEN, RED, WHITE } from '../material/studio.js'
import { pngOf } from '../support/files.js'
import { FrontCamera, mountGame } from '../support/mount.js'

const BLACK = [0, 0, 0]

const square = (color: string, scale = 1, map = '') => (
  <Entity name="square">
    <Transform scale={scale} />
    <MeshRenderer shape="plane" />
    <Material type="unlit" color={color} map={map} />
  </Entity>
)

const CAMERAS = {
  default: null,
  follow: (
    <Entity>
      <Camera />
      <FollowCamera target="square" offset={[0, 0, 5]} />
    </Entity>
  ),
  orbit: (
    <Entity>
      <Transform position={[0, 0, 5]} />
      <OrbitCamera target="square" />
    </Entity>
  ),
  pixels: (
    <Entity>
      <Camera2D height={4} pixelPerfect pixelsPerUnit={4} />
      <FollowCamera target="square" />
    </Entity>
  ),
}

test('a shake moves the picture through every camera, in a freeze, and not what a tick sees', async () => {
  const { world, frame, rerender } = await mountGame()
  world.resource(Freeze).active = true
  const seen = new Set<string>()
  world.addSystem(() => void seen.add(JSON.stringify(screenToWorld(world, [0.3, 0.4]))))
  for (const [name, camera] of Object.entries(CAMERAS)) {
    rerender(
      <Scene key={name}>
        {square('red')}
        {camera}
      </Scene>,
    )
    for (let i = 0; i < 5; i++) frame(0.25)
    const steady = frame(0.25)
    seen.clear()
    shakeCamera(world, { strength: 0.1 })
    const shaken = [0, 1, 2, 3].map(() => frame(1 / 30))
    expect(shaken.filter((picture) => picture.differences(steady) > 0).length, name).toBeGreaterThan(2)
    expect(new Set(shaken.map(({ covered }) => covered)), name).toEqual(new Set([steady.covered]))
    frame(0.25)
    expect([frame(0.25).differences(steady, 0), seen.size], name).toEqual([0, 1])
  }
})

test('an effect that names a camera shows only through that one', async () => {
  const { world, frame, errors } = await mountGame(
    <>
      {square('red')}
      <Entity name="spare">
        <Camera priority={-1} />
      </Entity>
      <Entity name="eye">
        <Camera2D height={4} />
      </Entity>
    </>,
  )
  const steady = frame()
  for (const camera of ['spare', 'nobody']) {
    shakeCamera(world, { camera, strength: 0.2 })
    flashCamera(world, { camera })
    fadeOut(world, { camera, duration: 0 })
  }
  expect(frame().differences(steady)).toBe(0)
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('"nobody"')])
  flashCamera(world, { camera: world.find('eye'), color: 'lime' })
  expect(frame().centre).toEqual(GREEN)
})

test('a split screen shows effects in both halves, or in the one that is named', async () => {
  const Tint = defineMaterial('Tint', { fields: { gain: 0 }, fragment: 'color.rgb *= fields.gain;' })
  const scene = (level: number) => (
    <Scene key={level} transition={sceneTransition({ duration: 0.2 })}>
      <Entity>
        <Transform scale={16} />
        <MeshRenderer shape="plane" />
        <Material type="unlit" color={level ? 'lime' : 'red'} />
        <Tint gain={1} />
      </Entity>
      <Entity name="left">
        <Camera2D viewport={{ width: '50%' }} />
      </Entity>
      <Entity name="right">
        <Camera2D viewport={{ left: '50%' }} />
      </Entity>
    </Scene>
  )
  const { world, frame, rerender } = await mountGame(scene(0))
  const halves = (picture = frame()) => [picture.at(16, 32), picture.at(48, 32)]
  const steady = [0, 1, 2].map(() => frame(0.1))[2]
  for (const [camera, moved] of [
    ['left', [true, false]],
    ['right', [false, true]],
    [null, [true, true]],
  ] as const) {
    shakeCamera(world, { camera, strength: 0.1, duration: 0.2 })
    const picture = frame()
    const hasMoved = (half: number) =>
      picture.count((x, y) => x >> 5 === half && picture.isCovered(x, y) !== steady.isCovered(x, y)) > 0
    expect([0, 1].map(hasMoved)).toEqual(moved)
    frame(0.25)
  }
  flashCamera(world, { camera: 'left' })
  fadeOut(world, { camera: 'right', duration: 0 })
  expect(halves()).toEqual([WHITE, BLACK])
  fadeIn(world, { duration: 0 })
  frame(0.25)
  rerender(scene(1))
  expect([halves(), halves(frame(0.1)), halves(frame(0.1))]).toEqual([
    [RED, RED],
    [BLACK, BLACK],
    [GREEN, GREEN],
  ])
})

test('a flash dies away, does not add up, and is not shown again by a rewind', async () => {
  const { world, frame } = await mountGame(
    <>
      {square('red')}
      <FrontCamera />
    </>,
  )
  const history = keepHistory(world)
  world.addSystem(() => {
    for (let i = 0; world.tick === 2 && i < 3; i++) flashCamera(world, { duration: 0.2, opacity: 0.5 })
  })
  world.step(3)
  expectNear(frame().centre, [255, 128, 128])
  expectNear(frame(0.1).centre, [255, 64, 64])
  expect(frame(0.11).centre).toEqual(RED)
  await history.seek(5)
  expect(frame().centre).toEqual(RED)
})

test("reduced motion stops a shake and tones a flash down, unless the game's setting overrules it", async () => {
  const matchMedia = window.matchMedia.bind(window)
  const spy = vi
    .spyOn(window, 'matchMedia')
    .mockImplementation((query) => matchMedia(query.includes('reduced-motion') ? 'all' : query))
  onTestFinished(() => spy.mockRestore())
  const { world, frame } = await mountGame(
    <>
      {square('red')}
      <FrontCamera />
    </>,
  )
  const steady = frame()
  shakeCamera(world, { strength: 0.2 })
  expect(frame().differences(steady)).toBe(0)
  flashCamera(world)
  expectNear(frame().centre, [255, 38, 38])
  world.resource(EffectSettings).motion = 'full'
  expect(frame().centre).toEqual(WHITE)
})

test('a faded picture comes back from a save, labels included, in a world that has never faded', async () => {
  const scene = (
    <>
      {square('red')}
      <FrontCamera />
      <Entity>
        <Label>Hello</Label>
      </Entity>
    </>
  )
  const first = await mountGame(scene)
  fadeOut(first.world, { color: 'lime' })
  first.world.step(15)
  expectNear(first.frame().centre, [128, 128, 0], 10)
  first.world.step(15)
  const { world, frame, box } = await mountGame(scene)
  world.restore(first.world.snapshot())
  const labels = () => getComputedStyle(box.querySelector('[data-playset-labels]')!).opacity
  expect([frame().centre, frame().at(1, 1), labels()]).toEqual([GREEN, GREEN, '0'])
  fadeIn(world)
  world.step(30)
  expect([frame().centre, frame().covered, labels()]).toEqual([RED, 256, '1'])
})

test('effects can be declared, under StrictMode too, and make no entity', async () => {
  const sceneWith = (effect?: React.ReactNode) => (
    <>
      {square('red')}
      <FrontCamera />
      <StrictMode>{effect}</StrictMode>
    </>
  )
  const { world, frame, rerender } = await mountGame(sceneWith())
  const steady = frame()
  const hash = world.hash()
  rerender(
    sceneWith(
      <>
        <CameraShake strength={0.2} />
        <CameraFlash />
      </>,
    ),
  )
  expect([frame().centre, world.hash()]).toEqual([WHITE, hash])
  for (let i = 0; i < 4; i++) frame(0.25)
  expect(frame(0.01).differences(steady)).toBeGreaterThan(0)
  const finished: number[] = []
  rerender(sceneWith(<CameraFade duration={0.1} onFinish={() => finished.push(world.tick + 1)} />))
  const start = world.tick
  world.step(20)
  expect([frame().centre, finished]).toEqual([BLACK, [start + 6]])
  rerender(sceneWith())
  world.step(6)
  expect(frame().differences(steady)).toBe(0)
})

const Progress = defineResource('Progress', { level: 1 })

/** Level 1 is a red wall of three.js's own. Level 2 is a green one, once its picture has been let through. */
async function mountLevels(transition: SceneTransition) {
  const png = await pngOf([['#0f0']])
  let arrive!: () => void
  const arrived = new Promise<void>((resolve) => (arrive = resolve))
  function Levels() {
    const { level } = useResource(Progress)
    const wall = (
      <mesh>
        <planeGeometry args={[9, 9]} />
        <meshBasicMaterial color="red" />
      </mesh>
    )
    return (
      <Scene key={level} transition={transition}>
        {level === 1 ? wall : square('white', 9, '/green.png')}
        <FrontCamera />
      </Scene>
    )
  }
  const game = await mountGame(<Levels />, { read: () => arrived.then(() => png) })
  const run = (frames: number) => Array.from({ length: frames }, () => game.frame(0.1)).at(-1)!
  expect([run(1).centre, run(5).centre]).toEqual([BLACK, RED])
  const next = () => {
    game.world.resource(Progress).level++
    game.world.step()
  }
  const load = async () => {
    arrive()
    await expect.poll(() => game.world.assets.loading, { interval: 5 }).toBe(false)
  }
  return { ...game, run, next, load }
}

test('a transition covers the old picture, and waits for the files of the next', async () => {
  const { world, run, next, load } = await mountLevels(sceneTransition({ duration: 0.4 }))
  const saved = world.snapshot()
  next()
  expect(run(1).centre).toEqual(RED)
  expectNear(run(1).centre, [128, 0, 0])
  expect(run(8).centre).toEqual(BLACK)
  await load()
  expectNear(run(2).centre, [0, 128, 0])
  expect(run(1).centre).toEqual(GREEN)
  world.restore(saved)
  expect(run(1).centre).toEqual(RED)
})

test('a crossfade keeps the old picture meanwhile', async () => {
  const { run, next, load } = await mountLevels(sceneTransition({ kind: 'crossfade', duration: 0.4 }))
  next()
  expect(run(8).centre).toEqual(RED)
  await load()
  expectNear(run(3).centre, [128, 128, 0])
})

test.each([
  ['wipe', 4],
  ['iris', 60],
] as const)('a %s covers part by part, and takes over from a fade', async (kind, coveredAt) => {
  const { world, run, next, load } = await mountLevels(sceneTransition({ kind, duration: 0.4 }))
  fadeOut(world, { opacity: 0.001, duration: 0 })
  next()
  const half = run(2)
  await load()
  expect([half.at(coveredAt, 32), half.at(40, 32), world.assets.starting]).toEqual([BLACK, RED, true])
  expect([run(4).centre, getFade(world).opacity]).toEqual([GREEN, 0])
})

test("a HUD's camera shakes only when it is named", async () => {
  const { world, frame } = await mountGame(
    <>
      <Entity>
        <Camera2D />
      </Entity>
      <Entity name="hud">
        <RenderLayer name="hud" />
        <Camera2D layers={['hud']} />
        {square('red', 16)}
      </Entity>
    </>,
  )
  const steady = [0, 1].map(() => frame(0.1))[1]
  const moves = [null, 'hud'].map((camera) => {
    shakeCamera(world, { camera, strength: 0.1, duration: 0.2 })
    const picture = frame()
    frame(0.25)
    return picture.count((x, y) => picture.isCovered(x, y) !== steady.isCovered(x, y)) > 0
  })
  expect(moves).toEqual([false, true])
})
