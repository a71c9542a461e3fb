import { AmbientLight, DirectionalLight, Entity, PointLight, SpotLight, Transform } from 'playset'
import { Activity, type ReactNode } from 'react'
import type { SpotLight as ThreeSpotLight } from 'three'
import { expect, test } from 'vitest'
import { mountGame } from '../support/mount.js'
import { At, Box, countLinks, Eye, Ground, redAt } from './support.js'

const dark = (lights?: ReactNode) => (
  <>
    <Eye position={[0, 6, 10]} pitch={-0.54} />
    <Ground />
    <Entity>
      <AmbientLight intensity={0} />
    </Entity>
    {lights}
  </>
)

test('at intensity 1 a lamp shows the full colour 2 units away, whatever its decay', async () => {
  const game = await mountGame(dark(), { size: 128 })
  for (const Lamp of [PointLight, SpotLight]) {
    for (const decay of [0, 1, 2]) {
      game.rerender(
        dark(
          <At position={[0, 2, 0]}>
            <Lamp decay={decay} />
          </At>,
        ),
      )
      expect(Math.abs(redAt(game, game.frame(), [0, 0, 0]) - 0x80)).toBeLessThan(3)
    }
  }
})

test('a spot light points down, turns with its entity, and aims at a target while that lives', async () => {
  const game = await mountGame(dark())
  const { world } = game
  const lit = () => {
    const picture = game.frame()
    return [-4, 0, 4].filter((x) => redAt(game, picture, [x, 0, 0]) > 30)
  }
  const spot = world.spawn([Transform, { position: [0, 4, 0] }], [SpotLight, { angle: 0.3 }])
  expect(lit()).toEqual([0])
  world.set(spot, Transform, { rotation: [0, 0, Math.PI / 4] })
  expect(lit()).toEqual([4])
  const target = world.spawn([Transform, { position: [-4, 0, 0] }])
  world.set(spot, SpotLight, { target })
  expect(lit()).toEqual([-4])
  world.destroy(target)
  expect(lit()).toEqual([4])
})

test('a lamp adds to the default lights, and a sun that is switched off does not bring them back', async () => {
  const scene = (light?: ReactNode) => (
    <>
      <Ground />
      <At position={[0, 1, 0]}>{light}</At>
    </>
  )
  const game = await mountGame(scene())
  const [byDefault] = game.frame().centre
  game.rerender(scene(<PointLight visible={false} />))
  expect(game.frame().centre[0]).toBe(byDefault)
  game.rerender(scene(<PointLight />))
  expect(game.frame().centre[0]).toBeGreaterThan(byDefault + 20)
  game.rerender(scene(<DirectionalLight visible={false} />))
  expect(game.frame().centre[0]).toBeLessThan(byDefault / 2)
})

test.each([false, true])('switching lights on and off links no shader, with shadows %s', async (shadows) => {
  const scene = (lights?: ReactNode) =>
    dark(
      <>
        <Box position={[1, 0.5, -1]} />
        <Entity>
          <PointLight visible={false} reserve={6} />
        </Entity>
        <Entity>
          <PointLight visible={false} castShadow />
        </Entity>
        <Entity>
          <SpotLight visible={false} />
        </Entity>
        {lights}
      </>,
    )
  const game = await mountGame(scene(), { shadows, size: 32 })
  const links = countLinks()
  game.frame()
  game.frame()
  const linksAtStart = links()
  expect(linksAtStart).toBeGreaterThan(0)
  const isLit = () => game.frame().centre[0] > 30

  for (const Light of [PointLight, SpotLight, DirectionalLight]) {
    const steps = [
      ['visible', {}, true],
      ['visible', { visible: false }, false],
      ['visible', { intensity: 0 }, false],
      ['hidden', {}, false],
    ] as const
    for (const [mode, props, shines] of steps) {
      game.rerender(
        scene(
          <Activity mode={mode}>
            <At position={[0, 3, 0]}>
              <Light {...props} />
            </At>
          </Activity>,
        ),
      )
      expect(isLit()).toBe(shines)
    }
    game.rerender(scene())
  }
  const flashes = [1, 2, 3, 4].map((y) => game.world.spawn([Transform, { position: [0, y, 0] }], PointLight))
  expect(isLit()).toBe(true)
  for (const flash of flashes) game.world.destroy(flash)
  expect(isLit()).toBe(false)
  const [, caster] = game.world.query(PointLight).entities
  game.world.set(caster, Transform, { position: [0, 3, 0] })
  game.world.set(caster, PointLight, { visible: true })
  expect(isLit()).toBe(true)
  expect(links()).toBe(linksAtStart)
})

test('of too many lamps, those that matter to the camera shine', async () => {
  const game = await mountGame(dark(), { size: 32 })
  const spawnAt = (z: number) => game.world.spawn([Transform, { position: [0, 2, z] }], [PointLight, { distance: 3 }])
  for (let i = 0; i < 50; i++) spawnAt(-60)
  // These are nearer than the one that counts, but behind the camera.
  for (let i = 0; i < 50; i++) spawnAt(16)
  spawnAt(0)
  expect(game.frame().centre[0]).toBeGreaterThan(60)
  expect(game.errors).toEqual([])
})

test('a light with a value that is no number leaves the other lights their picture', async () => {
  const { world, frame } = await mountGame(dark())
  world.spawn([AmbientLight, { intensity: 1 }])
  const lit = frame()
  const above = [Transform, { position: [0, 500, 0] }] as const
  world.spawn([AmbientLight, { intensity: NaN }])
  world.spawn([DirectionalLight, { intensity: Infinity }])
  world.spawn([PointLight, { decay: NaN }], above)
  world.spawn([SpotLight, { angle: NaN, penumbra: NaN, distance: NaN, direction: [0, 1, 0] }], above)
  expect(frame().differences(lit)).toBe(0)
})

test('a hard cone has two edges in 32 bits, since GLSL leaves a smoothstep between equal ones undefined', async () => {
  const { world, frame, state } = await mountGame()
  const spot = world.spawn([SpotLight, { penumbra: 0 }])
  for (const angle of [0, 0.01, 0.6, 2]) {
    world.set(spot, SpotLight, { angle })
    frame()
    const lamp = state().scene.getObjectByProperty('isSpotLight', true) as ThreeSpotLight
    const gap = Math.fround(Math.cos(lamp.angle * (1 - lamp.penumbra))) - Math.fround(Math.cos(lamp.angle))
    expect(gap).toBeGreaterThan(0)
    expect(gap).toBeLessThan(1e-6)
  }
})
