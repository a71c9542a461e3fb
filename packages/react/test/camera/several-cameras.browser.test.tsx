import { Canvas, useFrame } from '@react-three/fiber'
import { EffectComposer, Vignette } from '@react-three/postprocessing'
import {
  Camera,
  Camera2D,
  createWorld,
  DirectionalLight,
  Embed,
  emitParticles,
  Entity,
  fadeIn,
  fadeOut,
  Fog,
  Label,
  Material,
  MeshRenderer,
  Particles,
  RenderLayer,
  Shape,
  Skybox,
  Sprite,
  Stage,
  Text,
  TileMap,
  Trail,
  Transform,
  WorldProvider,
} from 'playset'
import type { ReactNode } from 'react'
import { OrthographicCamera } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { mountBox, mountGame } from '../support/mount.js'
import { distance, type Picture } from '../support/picture.js'

const RED = [255, 0, 0]
const GREEN = [0, 255, 0]
const BLUE = [0, 0, 255]
const WHITE = [255, 255, 255]

type Props = Parameters<typeof Camera2D>[0]

const LEFT: Props = { viewport: { width: '50%' } }
const RIGHT: Props = { viewport: { left: '50%' } }

const eye = (props: Props, x = 0) => (
  <Entity>
    <Transform position={[x, 0, 0]} />
    <Camera2D {...props} />
  </Entity>
)

const square = (color: string, [x, y]: number[], side: number, more?: ReactNode) => (
  <Entity>
    <Transform position={[x, y, 0]} scale={side} />
    <MeshRenderer shape="plane" />
    <Material type="unlit" color={color} />
    {more}
  </Entity>
)

const plane = (color: string, x: number, y: number) => (
  <mesh position={[x, y, 1]}>
    <planeGeometry args={[4, 4]} />
    <meshBasicMaterial color={color} />
  </mesh>
)

const halvesDiffer = (picture: Picture): number =>
  picture.count((x, y) => x < picture.width / 2 && distance(picture.at(x, y), picture.at(x + picture.width / 2, y)) > 3)

/** Two halves with a gap, an inset, and a HUD with a three.js child. */
const layout = (
  <>
    {eye({ viewport: { width: 30 }, background: 'red' })}
    {eye({ viewport: { left: 32 }, background: 'blue' }, 1000)}
    {eye({ viewport: { right: 0, bottom: 0, width: 8, height: 8 }, layers: [], background: 'white' })}
    {eye({ layers: ['hud'] })}
    {square('lime', [1000, 0], 8)}
    {plane('lime', 0, 20)}
    <Entity>
      <RenderLayer name="hud" />
      {square('white', [0, 0], 8)}
      {plane('white', 0, -20)}
    </Entity>
  </>
)

/** A place in CSS pixels, and its colour. */
const LAYOUT_COLORS: [number, number, number[]][] = [
  [2, 2, RED],
  [31, 2, [0, 0, 0]],
  [32, 2, BLUE],
  [48, 32, GREEN],
  [15, 32, RED],
  [15, 12, GREEN],
  [32, 12, BLUE],
  [60, 60, WHITE],
  [55, 60, BLUE],
  [29, 32, WHITE],
  [34, 32, WHITE],
  [32, 52, WHITE],
  [15, 52, RED],
]

const colorsOf = (at: (x: number, y: number) => number[], ratio = 1) =>
  LAYOUT_COLORS.map(([x, y]) => [x, y, at(x * ratio, y * ratio)])

test('viewports, backgrounds and layers, at a device pixel ratio, and one camera again afterwards', async () => {
  const game = await mountGame(layout, { dpr: 1.5 })
  const picture = game.frame()
  expect(colorsOf((x, y) => picture.at(x, y), 1.5)).toEqual(LAYOUT_COLORS)
  game.rerender(
    <>
      {eye({})}
      {square('lime', [0, 0], 64)}
    </>,
  )
  expect(game.frame().covered).toBe(96 * 96)
  expect(game.draws()).toBe(1)
})

test('an effect composer gets the whole picture', async () => {
  const game = await mountGame(layout)
  game.frame()
  game.rerender(
    <>
      {layout}
      <EffectComposer>
        <Vignette darkness={0} offset={0} />
      </EffectComposer>
    </>,
  )
  const colors = () => {
    const picture = game.frame()
    return game.state().internal.priority > 0 && game.draws() === 1 && colorsOf((x, y) => picture.at(x, y))
  }
  await expect.poll(colors, { interval: 10, timeout: 5000 }).toEqual(LAYOUT_COLORS)
})

test('an embed shows them too', async () => {
  const { box, render } = mountBox()
  render(
    <Embed dpr={1} style={{ width: 64, height: 64 }}>
      {layout}
    </Embed>,
  )
  const at = (x: number, y: number) => [
    ...(box.querySelector('canvas')?.getContext('2d')?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? []),
  ]
  await expect.poll(() => colorsOf(at), { interval: 20, timeout: 5000 }).toEqual(LAYOUT_COLORS)
})

test('sky, fog, light, shadows and particles are the same in a half that opens later', async () => {
  const camera = (props: Props) => (
    <Entity>
      <Transform position={[0, 3, 8]} rotation={[-0.3, 0, 0]} />
      <Camera viewport={props.viewport} />
    </Entity>
  )
  const scene = (second: ReactNode) => (
    <>
      <Skybox lighting={0} />
      <Fog near={5} far={20} />
      <Entity>
        <DirectionalLight />
      </Entity>
      <Entity>
        <Transform position={[0, -1, 0]} scale={[30, 1, 30]} />
        <MeshRenderer />
      </Entity>
      <Entity>
        <Transform position={[0, 1, 0]} />
        <MeshRenderer color="blue" />
      </Entity>
      <Particles color="red" rate={100} size={0.5} lifetime={2} />
      {camera(LEFT)}
      {second}
    </>
  )
  const game = await mountGame(scene(null), { shadows: true })
  await game.loaded()
  for (let i = 0; i < 2; i++) game.frame(0.2)
  game.rerender(scene(camera(RIGHT)))
  game.frame(0.1)
  const picture = game.frame(0.1)
  expect(picture.count((x, y) => x > 32 && distance(picture.at(x, y), RED) < 100)).toBeGreaterThan(3)
  // three.js blurs a shadow's edge with noise that depends on the pixel.
  expect(halvesDiffer(picture)).toBeLessThan(8)
  game.renderer.shadowMap.enabled = false
  const unshadowed = game.frame()
  expect(halvesDiffer(unshadowed)).toBe(0)
  expect(unshadowed.differences(picture)).toBeGreaterThan(2 * 8)
})

test("a camera's texture is upright on a mesh and on a sprite, follows its size, and may see itself", async () => {
  const scene = (side: number) => (
    <>
      {eye({})}
      {eye({ texture: 'tv', textureSize: side, height: 20, background: '#4080c0' }, 1000)}
      {square('red', [995, 5], 10)}
      <Entity>
        <Transform position={[1005, -5, 0]} scale={10 / side} />
        <Sprite src="camera:tv" />
      </Entity>
      <Entity>
        <Transform position={[16, 0, 0]} />
        <Sprite src="camera:tv" />
      </Entity>
      <Entity>
        <Transform position={[-16, 0, 0]} scale={16} />
        <MeshRenderer shape="plane" />
        <Material type="unlit" map="camera:tv" />
      </Entity>
    </>
  )
  const game = await mountGame(scene(16))
  await game.loaded()
  const picture = game.frame()
  for (const middle of [16, 48]) {
    expect(picture.at(middle - 4, 28)).toEqual(RED)
    expect(distance(picture.at(middle - 4, 36), [64, 128, 192])).toBeLessThan(2)
    expect(distance(picture.at(middle + 2, 34), RED)).toBeLessThan(40)
  }
  expect(picture.covered).toBe(2 * 16 * 16)
  game.rerender(scene(24))
  expect(game.frame().covered).toBe(16 * 16 + 24 * 24)
  expect(game.renderer.getContext().getError()).toBe(0)

  game.rerender(eye({}))
  game.frame()
  expect(game.errors).toEqual([])
})

test('pixel snapping works in a viewport with an odd size', async () => {
  const game = await mountGame(
    <>
      {eye({ viewport: { width: 21 } })}
      {eye({ viewport: { left: 21 }, pixelPerfect: true, height: 20 }, 1000.1)}
      {square('white', [1000.5, 0.5], 5)}
    </>,
    { dpr: 1.5, gl: { antialias: true } },
  )
  const picture = game.frame()
  expect(picture.covered).toBe(25 * 25)
  expect(picture.count((x, y) => picture.at(x, y)[0] === 255)).toBe(25 * 25)
})

test('a label shows in each viewport that sees it, and not where another covers that', async () => {
  const scene = (text: string, inset: ReactNode) => (
    <>
      {eye(LEFT)}
      {eye(RIGHT, 10)}
      {inset}
      <Entity>
        <Label>
          <button style={{ display: 'block', width: 40, height: 10, padding: 0, overflow: 'hidden' }}>{text}</button>
        </Label>
      </Entity>
    </>
  )
  const game = await mountGame(scene('a', eye({ viewport: { width: 8 }, layers: [] })))
  const { left, top } = game.box.getBoundingClientRect()
  const buttonAt = (x: number) => document.elementFromPoint(left + x, top + 32)?.closest('button')
  const texts = () => (game.frame(), [4, 12, 30, 34, 60].map((x) => buttonAt(x)?.textContent))
  await expect.poll(texts, { interval: 10 }).toEqual([undefined, 'a', 'a', 'a', undefined])
  expect(buttonAt(30)).not.toBe(buttonAt(34))
  game.rerender(scene('b', null))
  await expect.poll(texts, { interval: 10 }).toEqual(['b', 'b', 'b', 'b', undefined])
  game.rerender(eye({}))
  await expect
    .poll(() => (game.frame(), game.box.querySelectorAll('[data-playset-labels]').length), { interval: 10 })
    .toBe(0)
})

test("a three.js camera of the game's own sees the tiles and objects that the main camera does not", async () => {
  const canvas = new OffscreenCanvas(16, 16)
  const context = canvas.getContext('2d')!
  context.fillStyle = 'lime'
  context.fillRect(0, 0, 16, 16)
  const image = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
  const tiles = {
    firstgid: 1,
    name: 't',
    image: 't.png',
    imagewidth: 16,
    imageheight: 16,
    tilewidth: 16,
    tileheight: 16,
    tilecount: 1,
    columns: 1,
  }
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 128,
    height: 128,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [tiles],
    layers: [
      {
        type: 'tilelayer',
        name: 'top half',
        width: 128,
        height: 128,
        data: Array.from({ length: 128 * 128 }, (_, i) => Number(i < 128 * 64)),
      },
      {
        type: 'objectgroup',
        name: 'corner',
        objects: [{ id: 1, gid: 1, x: 1024, y: 2048, width: 1024, height: 1024 }],
      },
    ],
  }
  const overhead = new OrthographicCamera(0, 2048, 0, -2048, -10, 10)
  function Minimap() {
    useFrame(({ gl, scene, camera }) => {
      gl.setViewport(0, 0, 64, 64)
      gl.render(scene, camera)
      gl.setViewport(32, 0, 32, 32)
      gl.autoClear = false
      gl.clearDepth()
      gl.render(scene, overhead)
      gl.autoClear = true
    }, 1)
    return null
  }
  const read = async (url: string) => (url.endsWith('.png') ? image : new TextEncoder().encode(JSON.stringify(map)))
  const scene = (x: number) => (
    <>
      {eye({}, x)}
      <TileMap src="/map.tmj" />
      <Minimap />
    </>
  )
  const game = await mountGame(scene(-5000), { read })
  await expect.poll(() => game.frame().covered, { interval: 10 }).toBe(3 * 16 * 16)
  game.rerender(scene(0))
  game.frame()
  expect(game.frame().covered).toBe(32 * 32)
})

/** How many pixels of each half are mostly of one of red, green and blue. */
const tinted = (picture: Picture, channel: number): number[] =>
  [0, 1].map((half) =>
    picture.count((x, y) => {
      const color = picture.at(x, y)
      const isTinted = color.every((value, other) => other === channel || color[channel] > value + 60)
      return isTinted && Math.floor((2 * x) / picture.width) === half
    }),
  )

test('text, shapes and trails face each camera, and a trail fades after its entity on its own layer', async () => {
  const scene = (layers: string[]) => (
    <>
      <Entity>
        <Transform position={[0, 0, 6]} />
        <Camera viewport={LEFT.viewport} layers={['default', 'secret']} />
      </Entity>
      <Entity>
        <Transform position={[6, 0, 0]} rotation={[0, Math.PI / 2, 0]} />
        <Camera viewport={RIGHT.viewport} layers={layers} />
      </Entity>
      <Entity>
        <RenderLayer name="secret" />
        <Entity>
          <Transform position={[0, 2.4, 0]} />
          <Text billboard color="red" size={1.6} weight={700} text="F" />
        </Entity>
        <Entity>
          <Transform position={[0, 1, 0]} />
          <Shape billboard color="lime" size={[1, 0.5]} anchor={[0, 0.5]} />
        </Entity>
        <Entity name="missile" onUpdate={({ world, entity }) => void (world.get(entity, Transform).position.y -= 0.3)}>
          <Trail color="blue" duration={0.2} endOpacity={1} />
        </Entity>
      </Entity>
    </>
  )
  const game = await mountGame(scene(['secret']))
  const seenBy = () => [0, 1, 2].map((channel) => tinted(game.frame(), channel).map((count) => count > 8))
  const [both, left, neither] = [
    [true, true],
    [true, false],
    [false, false],
  ]
  game.world.step(10)
  expect([seenBy(), halvesDiffer(game.frame())]).toEqual([[both, both, both], 0])
  game.rerender(scene(['default']))
  game.world.destroy(game.world.find('missile')!)
  game.world.step(2)
  expect(seenBy()).toEqual([left, left, left])
  game.world.step(14)
  expect(seenBy()).toEqual([left, left, neither])
})

test('a burst is on the layer that it names, or else on that of its entity', async () => {
  const { world, frame } = await mountGame(
    <>
      {eye({ ...LEFT, layers: ['default', 'one'] })}
      {eye({ ...RIGHT, layers: ['default', 'two'] })}
      <Entity>
        <RenderLayer name="two" />
        <Entity name="source" />
      </Entity>
    </>,
  )
  const dot = { burst: 1, speed: 0, size: 12, lifetime: 10 }
  emitParticles(world, { ...dot, at: [0, 20], color: 'red', layer: 'one' })
  emitParticles(world, { ...dot, at: 'source', color: 'lime' })
  emitParticles(world, { ...dot, at: [0, -20], color: 'blue' })
  world.step(2)
  const picture = frame()
  const seen = [0, 1, 2].map((channel) => tinted(picture, channel).map((count) => count > 0))
  expect(seen).toEqual([
    [true, false],
    [false, true],
    [true, true],
  ])
  expect(() => emitParticles(world, { layer: 2 as never })).toThrow('layer')
})

test("labels go with their own camera's fade, and with that of all, also in a bare Stage", async () => {
  const { box, render } = mountBox()
  const world = createWorld()
  onTestFinished(() => world.dispose())
  render(
    <WorldProvider world={world}>
      <Canvas>
        <Stage>
          {eye(LEFT)}
          <Entity name="right">
            <Camera2D {...RIGHT} />
          </Entity>
          <Entity>
            <Label>Hello</Label>
          </Entity>
        </Stage>
      </Canvas>
    </WorldProvider>,
  )
  const opacities = () =>
    [...box.querySelectorAll('[data-playset-labels]')].map((layer) => getComputedStyle(layer).opacity)
  const become = (...expected: string[]) => expect.poll(opacities, { interval: 10, timeout: 10_000 }).toEqual(expected)
  await become('1', '1')
  fadeOut(world, { camera: 'right', duration: 0 })
  await become('1', '0')
  fadeIn(world, { duration: 0 })
  await become('1', '1')
  fadeOut(world, { duration: 0 })
  await become('0', '0')
})
