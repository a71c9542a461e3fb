import { BrightnessContrast, EffectComposer } from '@react-three/postprocessing'
import {
  AmbientLight,
  Animator,
  Camera,
  ContactShadow,
  Entity,
  Material,
  MeshRenderer,
  Skybox,
  ToneMapping,
  Transform,
} from 'playset'
import type { ComponentProps, ReactNode } from 'react'
import { Color, LinearToneMapping } from 'three'
import { expect, test, vi } from 'vitest'
import HERO from '../../../../assets/rigged/hero.glb?url'
import { pngOf, readFrom } from '../support/files.js'
import { FrontCamera, mountGame } from '../support/mount.js'
import { distance, type Picture, type Rgb } from '../support/picture.js'
import { At, Box, countLinks, Eye, Ground, redAt } from './support.js'

const Ambient = ({ intensity }: { intensity: number }) => (
  <Entity>
    <AmbientLight intensity={intensity} />
  </Entity>
)

const Chrome = () => (
  <Entity>
    <Transform scale={3.8} />
    <MeshRenderer shape="sphere" color="#ccc" />
    <Material type="standard" metalness={1} roughness={0} />
  </Entity>
)

/** It gives off linear (2, 1, 0.5), and reflects nothing. */
const Glow = ({ z = 0 }) => (
  <mesh position={[0, 0, z]}>
    <planeGeometry args={[2, 2]} />
    <meshStandardMaterial color="black" metalness={1} roughness={1} emissive={[2, 1, 0.5]} />
  </mesh>
)

function screenColor([r, g, b]: number[]): Rgb {
  const hex = new Color(r, g, b).getHex()
  return [hex >> 16, (hex >> 8) & 255, hex & 255]
}

/** Khronos's formula, for a colour that is bright enough to be compressed. */
function neutral(color: number[]): Rgb {
  const peak = Math.max(...color) - 0.04
  const newPeak = 1 - 0.24 ** 2 / (peak + 0.24 - 0.76)
  const grey = 1 - 1 / (0.15 * (peak - newPeak) + 1)
  return screenColor(color.map((value) => (((value - 0.04) * newPeak) / peak) * (1 - grey) + newPeak * grey))
}

/** The reds of the covered pixels, from dark to bright. */
function redsOf(picture: Picture): number[] {
  const reds: number[] = []
  picture.count((x, y) => picture.isCovered(x, y) && reds.push(picture.at(x, y)[0]) > 0)
  return reds.toSorted((a, b) => a - b)
}

test('metal mirrors a studio, which is as dim as the lights of a scene that has its own', async () => {
  const { read } = readFrom({ '/red.png': await pngOf([['#f00']]) })
  const scene = (lights?: ReactNode) => (
    <>
      <FrontCamera />
      <Chrome />
      {lights}
    </>
  )
  const game = await mountGame(scene(), { read })
  const studio = game.frame()
  const bright = redsOf(studio)
  expect([bright[20] < 70, bright.at(-20)! > 240]).toEqual([true, true])
  expect(studio.count((x, y) => studio.at(x, y)[0] !== studio.at(x, y)[2])).toBe(0)

  game.rerender(scene(<Ambient intensity={0.03} />))
  const dim = redsOf(game.frame())
  expect([dim[dim.length >> 1] < 25, dim.at(-20)! > 100]).toEqual([true, true])
  game.rerender(scene(<Ambient intensity={0} />))
  expect(redsOf(game.frame()).at(-1)).toBe(0)

  const sky = (src: string) => scene(<Skybox src={src} lighting={1} background={false} defaultLights={false} />)
  game.rerender(sky('/red.png'))
  const red = await game.loaded()
  expect([red.centre[0] > 150, red.count((x, y) => red.at(x, y)[1] > 40), red.isCovered(0, 0)]).toEqual([
    true,
    0,
    false,
  ])
  game.rerender(sky('/missing.png'))
  expect((await game.loaded()).differences(studio)).toBe(0)
  expect(game.errors).toHaveLength(1)
})

test('only PBR surfaces are tone mapped, by a curve and an exposure that compile nothing', async () => {
  const scene = (settings?: ReactNode) => (
    <>
      <FrontCamera />
      <Ambient intensity={1} />
      <Glow />
      <mesh position={[0, 1.5, 0]}>
        <planeGeometry />
        <meshStandardMaterial onBeforeCompile={(shader) => void (shader.fragmentShader += '\n')} />
      </mesh>
      <At position={[-1.5, 0, 0]}>
        <MeshRenderer color="#fa0" />
      </At>
      <At position={[1.5, 0, 0]}>
        <MeshRenderer color="#fa0" />
        <Material type="unlit" />
      </At>
      {settings}
    </>
  )
  const game = await mountGame(scene())
  game.frame()
  const links = countLinks()
  const expected: [ComponentProps<typeof ToneMapping> | undefined, Rgb][] = [
    [undefined, neutral([2, 1, 0.5])],
    [{ exposure: 2 }, neutral([4, 2, 1])],
    [{ curve: 'reinhard' }, screenColor([2 / 3, 1 / 2, 1 / 3])],
    [{ curve: 'linear', exposure: 0.25 }, screenColor([0.5, 0.25, 0.125])],
    [{ curve: 'none', exposure: 0.25 }, screenColor([1, 1, 0.5])],
    [undefined, neutral([2, 1, 0.5])],
  ]
  for (const [settings, color] of expected) {
    game.rerender(scene(settings && <ToneMapping {...settings} />))
    const picture = game.frame()
    expect(distance(picture.centre, color)).toBeLessThan(3)
    expect([...picture.at(8, 32), ...picture.at(56, 32)]).toEqual([255, 170, 0, 255, 170, 0])
  }
  expect(links()).toBe(0)
})

test('the mapping is done once: in further cameras and textures, behind glass, and by a composer or renderer', async () => {
  const scene = (more: ReactNode) => (
    <>
      <color attach="background" args={['#000']} />
      <FrontCamera />
      <Ambient intensity={0} />
      <ToneMapping curve="reinhard" exposure={0.25} />
      <Glow z={-1} />
      {more}
    </>
  )
  const mapped = screenColor([1 / 3, 1 / 5, 1 / 9])
  const exposed = screenColor([0.5, 0.25, 0.125])
  const game = await mountGame(
    scene(
      <>
        <At position={[0, 0, -0.5]}>
          <Camera texture="glow" textureSize={[8, 8]} />
        </At>
        <At position={[0, 0, -0.5]}>
          <Camera viewport={{ left: 0, top: 0, width: 12, height: 12 }} />
        </At>
        <At position={[1.5, 0, 0]}>
          <MeshRenderer shape="plane" />
          <Material type="unlit" map="camera:glow" />
        </At>
      </>,
    ),
  )
  const cameras = await game.loaded()
  for (const color of [cameras.centre, cameras.at(6, 6), cameras.at(56, 32)])
    expect(distance(color, mapped)).toBeLessThan(3)

  game.rerender(
    scene(
      <mesh>
        <planeGeometry />
        <meshPhysicalMaterial transmission={1} roughness={0} specularIntensity={0} />
      </mesh>,
    ),
  )
  expect(distance(game.frame().centre, mapped)).toBeLessThan(4)

  game.rerender(scene(null), { gl: { toneMapping: LinearToneMapping } })
  expect(distance(game.frame().centre, exposed)).toBeLessThan(3)

  const composer = (
    <EffectComposer multisampling={0}>
      <BrightnessContrast />
    </EffectComposer>
  )
  const composed = await mountGame(scene(composer))
  await expect.poll(() => distance(composed.frame().centre, exposed), { timeout: 10_000 }).toBeLessThan(3)
})

test('glass before a clear background is no brighter than it is opaque, so the page does not turn it white', async () => {
  const game = await mountGame(
    <>
      <FrontCamera />
      <mesh>
        <planeGeometry args={[2, 2]} />
        <meshPhysicalMaterial transmission={1} roughness={0} />
      </mesh>
    </>,
  )
  const { centre } = game.frame()
  const gl = game.renderer.getContext()
  const pixel = new Uint8Array(4)
  gl.readPixels(32, 32, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
  expect(pixel[3]).toBeLessThan(200)
  expect(Math.max(...centre)).toBeLessThanOrEqual(pixel[3])
  expect(Math.min(...centre)).toBeGreaterThan(pixel[3] / 2)
})

/** Black, and so seen only by its alpha. */
const isShadow = (picture: Picture, x: number, y: number): boolean =>
  picture.isCovered(x, y) && distance(picture.at(x, y), [0, 0, 0]) === 0
const shadowSize = (picture: Picture): number => picture.count((x, y) => isShadow(picture, x, y))

test('a contact shadow lies on a clear background, and is drawn again only when a caster moves', async () => {
  const scene = (x: number, eye: number, settings = {}) => (
    <>
      <Eye position={[0, eye, 4]} pitch={-0.6} />
      <ContactShadow {...settings} />
      <Box position={[x, 0.5, 0]} />
    </>
  )
  const game = await mountGame(scene(-1, 3))
  const first = game.frame()
  const left = (picture: Picture) => picture.count((x, y) => x < 32 && isShadow(picture, x, y))
  expect(left(first)).toBeGreaterThan(20)
  expect(left(first)).toBe(shadowSize(first))

  const renders = vi.spyOn(game.renderer, 'render')
  for (const eye of [3, 3.2, 3.4, 3]) {
    game.rerender(scene(-1, eye))
    game.frame(0.1)
  }
  expect(renders).toHaveBeenCalledTimes(4)

  game.rerender(scene(1.2, 3))
  await expect.poll(() => left(game.frame(0.1))).toBe(0)
  const soft = shadowSize(game.frame())
  game.rerender(scene(1.2, 3, { softness: 0 }))
  expect(shadowSize(game.frame())).toBeLessThan(soft / 2)
  game.rerender(scene(1.2, 3, { intensity: 0 }))
  expect(shadowSize(game.frame())).toBe(0)
  expect(game.errors).toEqual([])
})

test('on a thick floor, a contact shadow lies on its top, round what stands there', async () => {
  const scene = (intensity: number) => (
    <>
      <Eye position={[0, 3, 3]} pitch={-0.8} />
      <ContactShadow intensity={intensity} />
      <Ground size={6} />
      <Box position={[0, 0.5, 0]} />
    </>
  )
  const game = await mountGame(scene(0))
  const bare = game.frame()
  game.rerender(scene(1))
  const shaded = game.frame()
  const loss = (x: number) => redAt(game, bare, [x, 0, 0.55]) - redAt(game, shaded, [x, 0, 0.55])
  expect(loss(0)).toBeGreaterThan(15)
  expect([loss(0.75), loss(1.2)]).toEqual([0, 0])
})

test('a contact shadow follows the pose of a model, and rests with it', async () => {
  const { read } = readFrom({ 'hero.glb': new Uint8Array(await (await fetch(HERO)).arrayBuffer()) })
  const scene = (speed: number) => (
    <>
      <Eye position={[0, 0.5, 1.6]} pitch={-0.6} />
      <ContactShadow softness={0} />
      <Entity>
        <MeshRenderer src="hero.glb" />
        <Animator clip="Run" speed={speed} />
      </Entity>
    </>
  )
  const game = await mountGame(scene(1), { read })
  await game.world.ready()
  await game.loaded()
  const before = game.frame(0.1)
  const after = game.frame(0.15)
  const isBare = (picture: Picture, x: number, y: number) => !picture.isCovered(x, y)
  expect(after.count((x, y) => isShadow(after, x, y) && isBare(before, x, y))).toBeGreaterThan(20)
  expect(after.count((x, y) => isShadow(before, x, y) && isBare(after, x, y))).toBeGreaterThan(20)

  game.rerender(scene(0))
  const renders = vi.spyOn(game.renderer, 'render')
  const rendersInFrame = () => {
    renders.mockClear()
    game.frame(0.1)
    return renders.mock.calls.length
  }
  await expect.poll(rendersInFrame).toBe(1)
  expect([rendersInFrame(), rendersInFrame()]).toEqual([1, 1])
})
