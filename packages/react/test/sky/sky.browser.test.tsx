import { AmbientLight, Camera, Camera2D, DirectionalLight, Entity, Fog, MeshRenderer, Skybox, Transform } from 'playset'
import { Activity } from 'react'
import * as THREE from 'three'
import { expect, test, vi } from 'vitest'
import { pngOf, readFrom } from '../support/files.js'
import { FlatLight, mountGame } from '../support/mount.js'
import { distance, type Picture, type Rgb } from '../support/picture.js'
import { hdrOf, type Rgbe } from './hdr-file.js'

const QUARTER = Math.PI / 2
const FACES = ['px', 'nx', 'py', 'ny', 'pz', 'nz']
const LOOKS = [
  [0, 0, 0],
  [0, QUARTER, 0],
  [0, 2 * QUARTER, 0],
  [0, -QUARTER, 0],
  [QUARTER, 0, 0],
  [-QUARTER, 0, 0],
]

const Eye = ({ rotation = [0, 0, 0] }: { rotation?: number[] }) => (
  <Entity>
    <Transform rotation={rotation} />
    <Camera fov={90} />
  </Entity>
)

const Mirror = ({ roughness = 0 }) => (
  <mesh position={[0, 0, -2]}>
    <sphereGeometry args={[1.3]} />
    <meshStandardMaterial metalness={1} roughness={roughness} />
  </mesh>
)

/** The strong channels of a colour, such as "rg" for yellow. */
const hue = (color: Rgb) => ['r', 'g', 'b'].filter((_, i) => color[i] > 150).join('')
const corners = (picture: Picture) =>
  [picture.at(16, 16), picture.at(48, 16), picture.at(16, 48), picture.at(48, 48)].map(hue)

/** Looking down -Z shows red and green above blue and white. The rest is black. */
async function panoramas() {
  const colors = [
    ['#f00', '#0f0', '#000', '#000'],
    ['#00f', '#fff', '#000', '#000'],
  ]
  const rgbe = (css: string): Rgbe => [
    css[1] === 'f' ? 128 : 0,
    css[2] === 'f' ? 128 : 0,
    css[3] === 'f' ? 128 : 0,
    129,
  ]
  const rows = colors.flatMap((row) => Array<Rgbe[]>(8).fill(row.flatMap((css) => Array<Rgbe>(8).fill(rgbe(css)))))
  return readFrom({ '/sky.png': await pngOf(colors), '/radiance.png': hdrOf(rows, { packed: true }) }).read
}

test('a bare sky has its three colours, and a sun where the light comes from', async () => {
  const scene = (rotation: number[], direction: number[]) => (
    <>
      <Skybox top="#00f" horizon="#804020" ground="#0f0" />
      <Eye rotation={rotation} />
      <Entity>
        <DirectionalLight direction={direction} />
      </Entity>
    </>
  )
  const game = await mountGame(scene(LOOKS[0], [0, 0, -1]))
  expect(distance(game.frame().centre, [128, 64, 32])).toBeLessThan(3)
  game.rerender(scene(LOOKS[4], [0, 0, -1]))
  expect(distance(game.frame().centre, [0, 0, 255])).toBeLessThan(10)
  game.rerender(scene(LOOKS[5], [0, 0, -1]))
  expect(game.frame().centre).toEqual([0, 255, 0])
  const render = vi.spyOn(game.renderer, 'render')
  game.rerender(scene(LOOKS[0], [-0.5, -0.5, 1]))
  expect(corners(game.frame())[1]).toBe('rgb')
  expect(render, 'a moving sun prefilters nothing').toHaveBeenCalledOnce()
  game.world.set(game.world.query(DirectionalLight).entities[0], DirectionalLight, { visible: false })
  expect(corners(game.frame())[1], 'a light that is off has no sun').toBe('b')
})

test.each(['/sky.png', '/radiance.png'])('%s is upright, unmirrored and turns with its reflection', async (src) => {
  const game = await mountGame([<Skybox key="sky" src={src} />, <Eye key="eye" />], { read: await panoramas() })
  expect(corners(await game.loaded())).toEqual(['r', 'g', 'b', 'rgb'])
  game.rerender([<Skybox key="sky" src={src} rotation={QUARTER} />, <Eye key="eye" rotation={LOOKS[1]} />])
  expect(corners(game.frame())).toEqual(['r', 'g', 'b', 'rgb'])
  game.rerender([
    <Skybox key="sky" src={src} />,
    <Entity key="2d">
      <Camera2D />
    </Entity>,
  ])
  expect(corners(game.frame())).toEqual(['r', 'g', 'b', 'rgb'])

  // Turned to +X, where the right of the ball shows it with left and right swapped.
  game.rerender([
    <Skybox key="sky" src={src} rotation={-QUARTER} lighting={1} background={false} />,
    <Eye key="eye" />,
    <Mirror key="ball" />,
  ])
  const picture = game.frame()
  expect([picture.at(42, 25), picture.at(42, 39), picture.at(22, 25)].map(hue)).toEqual(['g', 'rgb', ''])
  expect(picture.isCovered(1, 1)).toBe(false)
  expect(game.errors).toEqual([])
})

test("six faces are upright, unmirrored, and where three's own background puts them", async () => {
  const labels = ['#f00', '#ff0', '#0ff', '#f0f', '#000', '#fff']
  const files = await Promise.all(
    labels.map((label) =>
      pngOf([
        [label, '#0f0'],
        ['#00f', '#000'],
      ]),
    ),
  )
  const { read } = readFrom(Object.fromEntries(FACES.map((face, i) => [face, files[i]])))
  const game = await mountGame(<Skybox faces={FACES} />, { read })
  await game.loaded()
  const seen = (faces?: string[]) =>
    LOOKS.map((rotation) => {
      game.rerender(
        <>
          {faces && <Skybox faces={faces} />}
          <Eye rotation={rotation} />
        </>,
      )
      return corners(game.frame())
    })
  game.rerender(
    <>
      <Skybox faces={FACES} />
      <Eye />
    </>,
  )
  await game.loaded()
  const ours = seen(FACES)
  for (const side of ours.slice(0, 4)) expect(side.slice(1)).toEqual(['g', 'b', ''])
  const cube = new THREE.CubeTexture(
    await Promise.all(files.map((file) => createImageBitmap(new Blob([file.slice()])))),
  )
  cube.needsUpdate = true
  game.state().scene.background = cube
  expect(ours).toEqual(seen())
})

test('intensity dims it, blur softens it, and an even sky lights every roughness evenly', async () => {
  const game = await mountGame(
    <>
      <Skybox src="/sky.png" intensity={0.25} />
      <Eye />
    </>,
    { read: await panoramas() },
  )
  expect(distance((await game.loaded()).at(16, 16), [137, 0, 0])).toBeLessThan(3)
  game.rerender(
    <>
      <Skybox src="/sky.png" blur={1} />
      <Eye />
    </>,
  )
  expect(Math.min(...game.frame().at(16, 16))).toBeGreaterThan(60)
  for (const roughness of [0, 0.5, 1]) {
    game.rerender(
      <>
        <Skybox top="#888" horizon="#888" ground="#888" lighting={1} />
        <Eye />
        <Mirror roughness={roughness} />
        <Entity>
          <AmbientLight intensity={0} />
        </Entity>
      </>,
    )
    expect(distance(game.frame().centre, [136, 136, 136])).toBeLessThan(12)
  }
})

test('files that fail or do not fit are reported, and the plain sky shows', async () => {
  const square = await pngOf([['#f00']])
  const files = { ...Object.fromEntries(FACES.map((face) => [face, square])), ny: await pngOf([['#f00', '#f00']]) }
  const game = await mountGame(<Skybox src="/gone.hdr" />, { read: readFrom(files).read })
  expect((await game.loaded()).covered).toBe(64 * 64)
  game.rerender(<Skybox faces={FACES} />)
  expect((await game.loaded()).covered).toBe(64 * 64)
  expect(game.errors.map(({ url }) => url)).toEqual(['/gone.hdr', 'ny'])
  expect(game.errors[1].code).toBe('INVALID_SKYBOX')
})

test('the newest shown wins, and the host gets back what it had', async () => {
  const game = await mountGame()
  const { scene } = game.state()
  const own = {
    background: new THREE.Color('#ff0'),
    environment: new THREE.Texture(),
    environmentIntensity: 3,
    fog: new THREE.Fog(0),
  }
  Object.assign(scene, own)
  const both = (mode: 'visible' | 'hidden') => (
    <>
      <Skybox horizon="#f00" ground="#f00" sun={false} />
      <Fog />
      <Activity mode={mode}>
        <Skybox horizon="#00f" ground="#00f" sun={false} />
      </Activity>
    </>
  )
  game.rerender(both('visible'))
  expect(game.frame().centre).toEqual([0, 0, 255])
  game.rerender(both('hidden'))
  expect(game.frame().centre).toEqual([255, 0, 0])
  game.rerender(null)
  expect(game.frame().centre).toEqual([255, 255, 0])
  for (const [name, value] of Object.entries(own)) expect(Reflect.get(scene, name), name).toBe(value)
  expect(game.renderer.info.memory).toMatchObject({ geometries: 0, textures: 0 })
})

test('it survives a lost context', async () => {
  const game = await mountGame(
    <>
      <Skybox src="/sky.png" rotation={1} />
      <Eye />
      <Mirror />
    </>,
    { read: await panoramas() },
  )
  const before = await game.loaded()
  const event = (name: string) =>
    new Promise((resolve) => game.canvas.addEventListener(name, () => setTimeout(resolve), { once: true }))
  game.renderer.forceContextLoss()
  await event('webglcontextlost')
  game.renderer.forceContextRestore()
  await event('webglcontextrestored')
  expect(game.frame().differences(before)).toBe(0)
})

test("fog hides what is far, in the horizon's colour unless given one", async () => {
  const scene = (fog: Parameters<typeof Fog>[0], src = '') => (
    <>
      <Skybox src={src} horizon="#08f" lighting={0} background={false} />
      <Fog {...fog} />
      <Eye />
      <FlatLight />
      <Entity>
        <Transform position={[0, 0, -10]} scale={4} />
        <MeshRenderer shape="box" color="#f00" />
      </Entity>
    </>
  )
  const game = await mountGame(scene({}), { read: readFrom({ '/green.png': await pngOf([['#0f0', '#0f0']]) }).read })
  expect(game.frame().centre).toEqual([255, 0, 0])
  game.rerender(scene({ near: 1, far: 5 }))
  expect(game.frame().centre).toEqual([0, 136, 255])
  game.rerender(scene({ density: 0.104, color: '#00f' }))
  expect(distance(game.frame().centre, [128, 0, 128])).toBeLessThan(4)
  game.rerender(scene({ density: 1 }, '/green.png'))
  expect((await game.loaded()).centre).toEqual([0, 255, 0])
  game.rerender(scene({ near: 5, far: 5 }))
  game.frame()
  expect(game.frame().centre).toEqual([255, 0, 0])
  expect(game.errors.map(({ code }) => code)).toEqual(['INVALID_FOG'])
})
