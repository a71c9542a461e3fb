import { Canvas, type RootState } from '@react-three/fiber'
import { AmbientLight, DirectionalLight, Entity, PointLight, SpotLight, Stage, Transform, WorldProvider } from 'playset'
import type { ReactNode } from 'react'
import { Vector3 } from 'three'
import type { SunLight } from 'three/addons/lights/SunLight.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { frameStepper, mountBox, mountGame } from '../support/mount.js'
import { At, Box, Eye, Ground, redAt } from './support.js'

/** A unit box at the origin throws its shadow from x = 0.5 to 1.5. */
const sun = (
  <Entity>
    <DirectionalLight direction={[1, -1, 0]} />
  </Entity>
)
const box = <Box position={[0, 0.5, 0]} />
const farBoxes = [-400, 400].map((far) => <Box key={far} position={[far, 0.5, far]} />)
const SHADED = 60
const LIT = 105

test('the default sun casts once its code has loaded, and shadows can be switched live, with no warning', async () => {
  const warn = vi.spyOn(console, 'warn')
  onTestFinished(() => warn.mockRestore())
  const scene = (
    <>
      <Ground />
      <Box position={[0.6, 1.5, 0.45]} />
    </>
  )
  const game = await mountGame(scene, { shadows: true })
  expect((await game.loaded()).centre[0]).toBeLessThan(SHADED)
  game.rerender(scene, { shadows: false })
  await expect.poll(() => game.frame().centre[0]).toBeGreaterThan(LIT)
  game.rerender(scene, { shadows: true })
  await expect.poll(() => game.frame().centre[0]).toBeLessThan(SHADED)
  expect(warn.mock.calls.flat().join()).not.toMatch(/shadow/i)
})

test.each([
  ['a product on a vast plane', 1000, [0, 2, 3], []],
  ['an arena', 40, [0, 5, 8], [-18, 18].map((far) => <Box key={far} position={[far, 0.5, far]} />)],
  ['an open world', 1000, [0, 2, 4], farBoxes],
] as const)('in %s a shadow is sharp, touches its caster and leaves the rest clean', async (_, size, eye, others) => {
  const scene = (
    <>
      <Eye position={[...eye]} pitch={-0.55} />
      <Ground size={size} />
      {sun}
      {box}
      {others}
    </>
  )
  const game = await mountGame(scene, { shadows: true, size: 192 })
  const picture = game.frame()
  for (const x of [0.7, 1.25]) expect(redAt(game, picture, [x, 0, 0])).toBeLessThan(SHADED)
  expect(redAt(game, picture, [1.75, 0, 0])).toBeGreaterThan(LIT)
  game.rerender(scene, { shadows: false })
  await expect.poll(() => game.renderer.shadowMap.enabled).toBe(false)
  const plain = game.frame()
  expect(picture.count((x, y) => x < 64 && y > 50 && plain.at(x, y)[0] - picture.at(x, y)[0] > 2)).toBe(0)
})

test('a caster far out of view shades the view, and edges hold still as the camera creeps', async () => {
  const game = await mountGame(
    <>
      <Eye position={[0, 5, 0]} pitch={-Math.PI / 2} />
      <Ground size={1000} />
      {sun}
      <Box position={[-80, 80, 0]} />
      {farBoxes}
    </>,
    { shadows: true },
  )
  const first = game.frame()
  expect(first.centre[0]).toBeLessThan(SHADED)
  expect(redAt(game, first, [2, 0, 0])).toBeGreaterThan(LIT)

  const texelOfOrigin = () => {
    const light = game.state().scene.getObjectByProperty('isSunLight', true) as unknown as SunLight
    return new Vector3().applyMatrix4(light.shadow.getMatrix(0)).x * 2 * light.shadow.mapSize.x
  }
  const start = texelOfOrigin()
  for (const step of [0.013, 0.37, 1.9]) {
    game.world.set(game.world.find('eye')!, Transform, { position: [step, 5, step] })
    game.frame()
    const slide = texelOfOrigin() - start
    expect(slide).toBeCloseTo(Math.round(slide), 3)
  }
  expect(texelOfOrigin()).not.toBeCloseTo(start)
})

test('spot lights cast by default and point lights on request, with no acne', async () => {
  const scene = (lamp: ReactNode) => (
    <>
      <Eye position={[0, 9, 0]} pitch={-Math.PI / 2} />
      <Ground />
      <Entity>
        <AmbientLight intensity={0} />
      </Entity>
      <Box position={[2, 0.5, 0]} />
      <At position={[0, 3, 0]}>{lamp}</At>
    </>
  )
  const game = await mountGame(scene(null), { shadows: true })
  const draw = (lamp: ReactNode) => (game.rerender(scene(lamp)), game.frame())
  for (const [casting, plain] of [
    [draw(<SpotLight angle={1.2} />), draw(<SpotLight angle={1.2} castShadow={false} />)],
    [draw(<PointLight castShadow />), draw(<PointLight />)],
  ]) {
    expect(redAt(game, casting, [3.2, 0, 0])).toBe(0)
    expect(redAt(game, plain, [3.2, 0, 0])).toBeGreaterThan(40)
    expect(casting.count((x, y) => x < 36 && plain.at(x, y)[0] - casting.at(x, y)[0] > 2)).toBe(0)
  }
})

test.each([false, true])(
  "in an orthographic <Canvas shadows>, fiber's meshes cast, with reversed depth %s",
  async (reversedDepthBuffer) => {
    const state = await new Promise<RootState>((onCreated) =>
      mountBox(96).render(
        <WorldProvider>
          <Canvas
            shadows
            flat
            orthographic
            camera={{ position: [0, 50, 50], zoom: 16 }}
            frameloop="never"
            gl={{ reversedDepthBuffer }}
            onCreated={onCreated}
          >
            <Stage>
              <Ground size={1000} />
              {sun}
              {farBoxes}
              <mesh castShadow position={[0, 0.5, 0]}>
                <boxGeometry />
              </mesh>
            </Stage>
          </Canvas>
        </WorldProvider>,
      ),
    )
    const picture = frameStepper(state)()
    expect(redAt({ state: state.get }, picture, [1, 0, 0])).toBeLessThan(SHADED)
    for (const x of [-2, 2]) expect(redAt({ state: state.get }, picture, [x, 0, 0])).toBeGreaterThan(LIT)
  },
)
