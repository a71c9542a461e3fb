// What differs between GPUs and between renderers, on the one that the tests have.
import {
  Camera2D,
  DirectionalLight,
  Entity,
  Material,
  MeshRenderer,
  Particles,
  Skybox,
  Sprite,
  TileMap,
  Transform,
} from 'playset'
import { expect, onTestFinished, test, vi } from 'vitest'
import { hdrOf, type Rgbe } from '../sky/hdr-file.js'
import { drawing } from '../sprite/art.js'
import { pngOf, readFrom } from '../support/files.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'
import { distance } from '../support/picture.js'

const GL = WebGL2RenderingContext.prototype
const STILL = { shape: 'square', burst: 1, size: 2, speed: 0, lifetime: 10, endOpacity: 1 } as const

/** Until the test ends, each context has this largest texture, and these extensions in place of its own. */
function pretend({ largest = 0, extensions = {} as Record<string, object | null> }) {
  // oxlint-disable-next-line typescript/unbound-method -- they are called on a context
  const { getParameter, getExtension } = GL
  vi.spyOn(GL, 'getParameter').mockImplementation(function (this: WebGL2RenderingContext, name) {
    return (name === GL.MAX_TEXTURE_SIZE && largest) || getParameter.call(this, name)
  })
  vi.spyOn(GL, 'getExtension').mockImplementation(function (this: WebGL2RenderingContext, name: string) {
    return name in extensions ? extensions[name] : getExtension.call(this, name as never)
  } as never)
  const storage = vi.spyOn(GL, 'texStorage2D')
  const sources = vi.spyOn(GL, 'shaderSource')
  onTestFinished(() => void vi.restoreAllMocks())
  return {
    longestSide: () => Math.max(...storage.mock.calls.flatMap((call) => call.slice(3))),
    shaders: () => sources.mock.calls.map(([, source]) => source),
  }
}

const Flat = ({ at = [0, 0, 0] }) => (
  <Entity>
    <Transform position={at} />
    <Camera2D />
  </Entity>
)

/** Columns of red at 1 and at 0, which blend to half. */
const stripes = () =>
  hdrOf(Array<Rgbe[]>(32).fill(Array.from({ length: 64 }, (_, x): Rgbe => [x % 2 ? 128 : 0, 0, 0, 129])))

test('a sprite whose image is larger than the largest texture is reported, not drawn wrong', async () => {
  pretend({ largest: 16 })
  const { read } = readFrom({ '/wide.png': await pngOf([['red', 'blue']]) })
  const hero = (
    <Entity key="hero" name="hero">
      <Sprite src="/wide.png" />
    </Entity>
  )
  const game = await mountGame([<Flat key="eye" />, hero], { read })
  expect((await game.loaded()).covered).toBe(0)
  expect(game.errors).toMatchObject([
    { code: 'INVALID_SPRITE', message: expect.stringMatching(/hero.*wide\.png.*limit of 16 pixels/) },
  ])
})

test('tiles are packed into textures that the device takes', async () => {
  const device = pretend({ largest: 2048 })
  const colors = ['red', 'red', 'red', 'red', 'lime']
  const images = await Promise.all(colors.map((color) => pngOf([Array<string>(40).fill(color)])))
  const tiles = colors.map((_, id) => ({ id, image: `${id}.png` }))
  const size = { width: 1, height: 1, tilewidth: 16, tileheight: 16 }
  const map = {
    ...size,
    type: 'map',
    orientation: 'orthogonal',
    tilesets: [{ ...size, firstgid: 1, tiles }],
    layers: [{ ...size, type: 'tilelayer', data: [5] }],
  }
  const files = Object.fromEntries(images.map((image, id) => [`/${id}.png`, image]))
  const { read } = readFrom({ '/map.tmj': JSON.stringify(map), ...files })
  const game = await mountGame([<Flat key="eye" at={[8, -8, 0]} />, <TileMap key="map" src="/map.tmj" />], { read })
  await game.world.ready()
  expect((await game.loaded()).centre).toEqual([0, 255, 0])
  expect(device.longestSide()).toBe(2048)
})

test('a Radiance sky is averaged down to the largest texture', async () => {
  const device = pretend({ largest: 16 })
  const game = await mountGame(<Skybox src="/sky.hdr" lighting={0} />, readFrom({ '/sky.hdr': stripes() }))
  expect(distance((await game.loaded()).centre, [188, 0, 0])).toBeLessThan(2)
  expect(device.longestSide()).toBe(16)
})

test('a sky shows and shines where floats cannot be drawn to', async () => {
  pretend({ extensions: { EXT_color_buffer_float: null, EXT_color_buffer_half_float: null } })
  const scene = (
    <>
      <FrontCamera />
      <Skybox src="/sky.hdr" lighting={1} />
      <Entity>
        <DirectionalLight intensity={0} />
      </Entity>
      <Entity>
        <MeshRenderer />
      </Entity>
    </>
  )
  const game = await mountGame(scene, { read: readFrom({ '/sky.hdr': stripes() }).read })
  // Half from the sky, and the default ambient light.
  expect(distance((await game.loaded()).centre, [211, 108, 108])).toBeLessThan(4)
  expect(game.renderer.getContext().getError()).toBe(0)
})

test('only sprites and tiles have flat varyings, for which they ask for the vertex that the GPU prefers', async () => {
  const provokingVertexWEBGL = vi.fn<(convention: number) => void>()
  const device = pretend({
    extensions: { WEBGL_provoking_vertex: { provokingVertexWEBGL, FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d } },
  })
  const { read } = readFrom({ '/a.png': await pngOf([['red']]) })
  const { world, frame, loaded, draws } = await mountGame(<Particles {...STILL} />, { read })
  world.spawn(MeshRenderer, Material)
  frame()
  expect(draws()).toBe(2)
  expect(device.shaders().filter((source) => /\bflat\s+(varying|in|out)\b/.test(source))).toHaveLength(0)
  expect(provokingVertexWEBGL).not.toHaveBeenCalled()
  world.spawn([Sprite, { src: '/a.png' }])
  await loaded()
  expect(provokingVertexWEBGL).toHaveBeenCalledWith(0x8e4d)
})

test('sprites and particles keep 32 bits on a renderer that asks for fewer', async () => {
  const device = pretend({})
  const { read } = readFrom({ '/a.png': await pngOf([['red']]) })
  const game = await mountGame(<Particles {...STILL} />, { read, gl: { precision: 'mediump' } })
  game.world.spawn([Sprite, { src: '/a.png' }])
  await game.loaded()
  expect(device.shaders().map((source) => /precision (\w+) float/.exec(source)![1])).toEqual(Array(4).fill('highp'))
})

test.each([
  ['particles', <Particles key={0} {...STILL} color="red" />],
  ['sprites', <Sprite key={0} src="/red.png" />],
])('%s are in front of and behind meshes with a logarithmic depth buffer too', async (_, thing) => {
  const scene = [-1, 1].map((side) => (
    <Entity key={side}>
      <Transform position={[side, 0, side * 10]} />
      {thing}
    </Entity>
  ))
  const { world, loaded } = await mountGame([<FrontCamera key="eye" />, <FlatLight key="light" />, scene], {
    gl: { logarithmicDepthBuffer: true },
    read: readFrom({ '/red.png': await drawing('rr', 'rr') }).read,
  })
  world.spawn([MeshRenderer, { color: 'blue' }], [Transform, { scale: 4 }])
  const picture = await loaded()
  expect([picture.at(16, 32), picture.at(48, 32)]).toEqual([
    [0, 0, 255],
    [255, 0, 0],
  ])
})
