import { Camera2D, emitParticles, Entity, Particles, Scene, Sprite, Transform } from 'playset'
import { Activity, type ReactNode } from 'react'
import { expect, test } from 'vitest'
import { pngOf, readFrom } from '../support/files.js'
import { mountGame, type MountOptions } from '../support/mount.js'
import type { Picture } from '../support/picture.js'

/** An opaque square that rests. */
const STILL = { shape: 'square', size: 2, speed: 0, lifetime: 10, endOpacity: 1 } as const

/** A 2D game of 64 by 64 pixels, with the origin in its middle. */
async function mountFlat(scene?: ReactNode, options?: MountOptions) {
  const withCamera = (children: ReactNode) => (
    <>
      <Entity>
        <Camera2D />
      </Entity>
      {children}
    </>
  )
  const game = await mountGame(withCamera(scene), options)
  game.frame()
  const after = (ticks: number) => (game.world.step(ticks), game.frame())
  return { ...game, after, rerender: (children: ReactNode) => game.rerender(withCamera(children)) }
}

function middleOf(picture: Picture): number[] {
  const sum = [0, 0]
  picture.count((x, y) => picture.isCovered(x, y) && ((sum[0] += x + 0.5 - 32), (sum[1] += 32 - y - 0.5), true))
  return sum.map((total) => Math.round(total / picture.covered) + 0)
}

test('the bare tag fills a like share of the view in metres and in pixels', async () => {
  const [flat, deep] = [await mountFlat(<Particles />), await mountGame(<Particles />)]
  deep.frame()
  deep.world.step(90)
  for (const picture of [flat.after(90), deep.frame()]) {
    expect(picture.covered).toBeGreaterThan(20)
    expect(picture.covered).toBeLessThan(200)
    expect(middleOf(picture)[1]).toBeGreaterThan(3)
  }
})

test.each([0, 0.01, 2])('a particle flies as small steps would take it, with a drag of %s', async (drag) => {
  const game = await mountFlat(
    <Particles {...STILL} burst={1} speed={28} direction={[1, 0]} spread={0} gravity={[0, -40]} drag={drag} />,
  )
  const [place, velocity] = [
    [0, 0],
    [28, 0],
  ]
  for (let i = 0; i < 2e4; i++) {
    velocity[i % 2] += ((i % 2) * -40 - drag * velocity[i % 2]) / 1e4
    place[i % 2] += velocity[i % 2] / 1e4
  }
  expect(middleOf(game.after(60))).toEqual(place.map(Math.round))
})

test('they follow game time, also between ticks', async () => {
  const game = await mountFlat(<Particles {...STILL} burst={1} speed={40} spread={0} />, { tickRate: 4 })
  game.frame(0.25)
  const heights = [0.05, 0.05].map((seconds) => middleOf(game.frame(seconds))[1])
  game.world.paused = true
  heights.push(middleOf(game.frame(0.2))[1])
  Object.assign(game.world, { paused: false, timeScale: 0.5 })
  heights.push(middleOf(game.frame(0.2))[1])
  expect(heights).toEqual([2, 4, 4, 8])
})

test('size, colour and opacity go from start to end, and then it is gone', async () => {
  const game = await mountFlat(
    <Particles {...STILL} burst={1} lifetime={1} size={4} endSize={12} color="#f00" endColor="#00f" endOpacity={0} />,
  )
  expect([game.frame().covered, game.frame().centre]).toEqual([16, [255, 0, 0]])
  expect([game.after(30).covered, game.frame().centre]).toEqual([64, [64, 0, 64]])
  expect([game.after(31).covered, game.draws()]).toEqual([0, 0])
})

test('a mover leaves an even trail that outlives it, and a teleport leaves none', async () => {
  const game = await mountFlat(<Particles emitting={false} />)
  const comet = game.world.spawn([Transform, { position: [-32, 0] }], [Particles, { ...STILL, rate: 60 }])
  for (let i = 0; i < 8; i++) {
    game.world.step(1)
    game.world.get(comet, Transform).position.x += 4
  }
  const trail = game.frame()
  expect(trail.covered).toBe(32)
  for (let x = 4; x <= 32; x += 4) expect([trail.isCovered(x, 32), trail.isCovered(x + 1, 32)]).toEqual([true, false])
  game.world.teleport(comet, [20, 20])
  expect(game.after(10).covered).toBe(36)
  game.world.destroy(comet)
  expect(game.after(10).covered).toBe(36)
})

test('many emitters and bursts of a kind are one draw, and additive ones add', async () => {
  const game = await mountFlat()
  for (let i = 0; i < 300; i++) game.world.spawn([Particles, { rate: 20 + i, color: i, size: 1, lifetime: 1 }])
  emitParticles(game.world)
  game.after(5)
  expect(game.draws()).toBe(1)
  for (const color of ['#f00', 0x00ff00])
    emitParticles(game.world, { ...STILL, at: [20, 20], burst: 1, color, blending: 'additive' })
  expect(game.frame().at(52, 12)).toEqual([255, 255, 0])
  expect(game.draws()).toBe(2)
})

test('in 2D they go between sprites by z, and over those of their own', async () => {
  const { read } = readFrom({ '/red.png': await pngOf([['#f00']]) })
  const game = await mountFlat(
    [-1, 0, 1].map((z) => (
      <Entity key={z}>
        <Transform position={[z * 20, 0, z]} />
        <Sprite src="/red.png" />
      </Entity>
    )),
    { read },
  )
  await game.loaded()
  emitParticles(game.world, { ...STILL, burst: 1, size: 64, color: '#00f' })
  const picture = game.frame()
  expect([12, 32, 52].map((x) => picture.at(x, 32)[0])).toEqual([0, 0, 255])
})

test('an image is upright, and one that fails is reported once', async () => {
  const { read } = readFrom({
    '/a.png': await pngOf([
      ['#f00', '#0f0'],
      ['#00f', '#fff'],
    ]),
  })
  const game = await mountFlat(<Particles {...STILL} burst={1} size={32} src="/a.png" />, { read })
  const picture = await game.loaded()
  expect([picture.at(24, 24), picture.at(40, 24), picture.at(24, 40)]).toEqual([
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ])
  for (let i = 0; i < 2; i++) {
    emitParticles(game.world, { ...STILL, at: [24, 24], src: '/gone.png' })
    expect((await game.loaded()).covered).toBe(32 * 32 + 4)
  }
  expect(game.errors.map(({ url }) => url)).toEqual(['/gone.png'])
})

test('they go with their scene, and no others do', async () => {
  const scene = (level: number) => (
    <>
      <Particles {...STILL} burst={1} />
      <Scene key={level}>
        {level === 1 && (
          <Entity>
            <Transform position={[10, 0]} />
            <Entity>
              <Particles {...STILL} burst={1} />
            </Entity>
          </Entity>
        )}
      </Scene>
    </>
  )
  const game = await mountFlat(scene(1))
  emitParticles(game.world, { ...STILL, at: [20, 0] })
  expect(game.frame().covered).toBe(12)
  emitParticles(game.world, { ...STILL, at: [-20, 0] })
  game.rerender(scene(2))
  expect([game.frame().covered, middleOf(game.frame())]).toEqual([4, [0, 0]])
})

test('a hidden emitter emits nothing, and bursts when it appears', async () => {
  const scene = (mode: 'hidden' | 'visible', emitting: boolean) => (
    <Activity mode={mode}>
      <Particles {...STILL} lifetime={1} burst={1} rate={0.1} emitting={emitting} />
    </Activity>
  )
  const game = await mountFlat(scene('visible', false))
  game.rerender(scene('hidden', true))
  await expect.poll(() => game.world.get(game.world.query(Particles).entities[0], Particles).emitting).toBe(true)
  expect([game.after(1).covered, game.after(630).covered]).toEqual([0, 0])
  game.rerender(scene('visible', true))
  expect(game.frame().covered).toBe(4)
})
