import { Animator, Camera2D, FollowCamera, Sprite, Transform, type Entity } from 'playset'
import { Box3, MathUtils } from 'three'
import { expect, test, vi } from 'vitest'
import { boundsOf } from '../../src/render/picking/bounds-of.js'
import { pickAt } from '../../src/render/picking/pick-at.js'
import { Frames } from '../../src/render/view/frames.js'
import { readFrom } from '../support/files.js'
import { mountGame } from '../support/mount.js'
import { drawing, letterOf } from './art.js'

const TICK = 1 / 60

async function stage(camera: { height: number; pixelPerfect?: boolean } = { height: 16 }) {
  const files = { '/a.png': await drawing('rgb', 'wy.'), '/strip.png': await drawing('rgbw') }
  const game = await mountGame(null, { read: readFrom(files).read })
  const lens = game.world.spawn([Camera2D, camera])
  return { ...game, lens, view: game.world.service(Frames).views[0] }
}

/** The angle that a share of a turn comes to, where quaternions are blended along a straight line. */
const partOf = (angle: number, share: number) =>
  2 * Math.atan2(share * Math.sin(angle / 2), 1 - share + share * Math.cos(angle / 2))

/** Poses by the share of a tick that has passed. The second is the child of the first, and the fourth of the third. */
const POSES = [
  (t: number) => ({ position: [-4 + t * 2, 4 - t, 0], rotation: { z: partOf(0.06, t) } }),
  (t: number) => ({ position: [4 + t, 0, 0], rotation: { z: partOf(-1, t) }, scale: [1 + t, 1, 1] }),
  (t: number) => ({ position: [-4, -4, 0], rotation: { z: partOf(2.8, t) }, scale: [-1, 1 + t / 2, 1] }),
  (t: number) => ({ position: [0, 2 - t, 0] }),
  (t: number) => ({ position: [3 + t * 2, -4, 0], rotation: { y: partOf(1, t) }, scale: 2 - t }),
]

test('between ticks, sprites are drawn, picked and bounded like resting ones at the blended poses', async () => {
  const [moving, resting] = [await stage(), await stage()]
  const [movers, resters] = [moving, resting].map(({ world }) => {
    const entities = POSES.map((pose) => world.spawn([Sprite, { src: '/a.png' }], [Transform, pose(0)]))
    for (const child of [1, 3]) world.reparent(entities[child], entities[child - 1])
    entities.forEach((entity, i) => world.set(entity, Transform, POSES[i](0)))
    return entities
  })
  await Promise.all([moving.loaded(), resting.loaded()])
  moving.world.addSystem(({ world }) => movers.forEach((entity, i) => world.set(entity, Transform, POSES[i](1))))
  moving.frame(TICK)
  for (const share of [0.25, 0.5, 0.75, 1, 1, 1]) {
    resters.forEach((entity, i) => resting.world.set(entity, Transform, POSES[i](share)))
    const [picture, expected] = [moving.frame(TICK / 4), resting.frame()]
    expect(expected.covered).toBeGreaterThan(300)
    expect(picture.differences(expected), `at ${share}`).toBeLessThan(6)
    const [picks, expectedPicks] = [moving, resting].map(({ view }) =>
      Array.from({ length: 256 }, (_, i) => pickAt(view, (i % 16) / 8 - 0.973, (i >> 4) / 8 - 0.961)?.entity),
    )
    expect(picks).toEqual(expectedPicks)
    movers.forEach((entity, i) => {
      const [box, expectedBox] = [new Box3(), new Box3()]
      boundsOf(moving.view, entity, box)
      boundsOf(resting.view, resters[i], expectedBox)
      // A child of a parent that turns gently is blended along a straight line, a fraction of a pixel from its arc.
      expect(box.min.distanceTo(expectedBox.min) + box.max.distanceTo(expectedBox.max)).toBeLessThan(0.05)
    })
  }
})

test.each([
  ['y', { y: -0.2 }, { y: 0.2 }],
  ['z', { z: 1 }, { z: -1 }],
])('sprites that cross in %s trade places when they are seen to, and not at a tick', async (_, from, to) => {
  const { world, frame, loaded } = await stage({ height: 2 })
  const look = { src: '/strip.png', grid: { columns: 4 }, sortY: true }
  const red = world.spawn([Sprite, { ...look, frame: 0 }], [Transform, { position: from }])
  world.spawn([Sprite, { ...look, frame: 1 }])
  await loaded()
  world.addSystem(() => Object.assign(world.get(red, Transform).position, to))
  const seen = [1.1, 0.3, 0.3, 0.4, 1].map((ticks) => letterOf(frame(ticks * TICK).centre))
  expect(seen.join('')).toBe('rrggg')
})

test.each([1, 100])(
  'with %i of 100 moving, a frame between two ticks uploads nothing and still moves',
  async (count) => {
    const { world, frame, loaded, renderer } = await stage({ height: 64 })
    const look = { src: '/strip.png', grid: { columns: 4 }, clips: { go: { first: 0, last: 3 } } }
    const crowd = Array.from({ length: 100 }, (_, i) =>
      world.spawn([Sprite, look], [Transform, { position: [-31.5, 31.5 - i, 0] }]),
    )
    await loaded()
    world.addSystem(() => crowd.slice(0, count).forEach((entity) => (world.get(entity, Transform).position.x += 4)))
    frame(TICK * 2)
    const upload = vi.spyOn(renderer.getContext(), 'bufferSubData')
    for (const x of [5, 6, 7]) expect(frame(TICK / 4).isCovered(x, 0)).toBe(true)
    expect(upload).not.toHaveBeenCalled()
  },
)

test('a crowd shows the frames that its times give, also when those are written between ticks', async () => {
  const { world, frame, loaded } = await stage({ height: 64 })
  const look = { src: '/strip.png', grid: { columns: 4 }, clips: { go: { frames: [0, 1, 2, 3], fps: 13 } } }
  const crowd = Array.from({ length: 512 }, (_, i) =>
    world.spawn(
      [Sprite, look],
      [Transform, { position: [(i % 64) - 31.5, 31.5 - (i >> 6), 0] }],
      [Animator, { time: world.random() * 0.3, speed: MathUtils.lerp(-1, 3, world.random()) }],
    ),
  )
  const expected = (entity: Entity) => 'rgbw'[Math.floor(world.get(entity, Animator).time * 13 + 1e-8) % 4]
  await loaded()
  for (let round = 0; round < 40; round++) {
    if (round % 5 === 1) world.get(crowd[round], Animator).time = world.random() * 0.3
    if (round > 30) world.query(Animator).columns(Animator).time[world.entities.indexOf(crowd[round])] = 0.2
    const picture = frame(TICK * 0.7)
    expect(crowd.map((_, i) => letterOf(picture.at(i % 64, i >> 6))).join('')).toBe(crowd.map(expected).join(''))
  }
})

test('the sprite that a pixel-perfect camera follows stands still on the screen', async () => {
  const { world, frame, loaded, lens } = await stage({ height: 16, pixelPerfect: true })
  const hero = world.spawn([Sprite, { src: '/a.png' }])
  world.add(lens, FollowCamera, { target: hero, damping: 0 })
  await loaded()
  world.addSystem(({ dt }) => (world.get(hero, Transform).position.x += 31.3 * dt))
  const first = frame(0.25)
  expect(first.covered).toBe(5 * 16)
  for (let i = 0; i < 30; i++) expect(frame(0.003 + (i % 5) * 0.0031).differences(first)).toBe(0)
})
