import { Animator, getClips, Entity, Scene, Sprite, type PlaysetError } from 'playset'
import { createWorld, Animator as CoreAnimator, Sprite as CoreSprite } from 'playset/core'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test } from 'vitest'
import { readFrom } from '../support/files.js'
import { stripSheet } from './art.js'

const PNG = Uint8Array.from(atob('iVBORw0KGgoAAAANSUhEUgAAAAQAAAAB'), (letter) => letter.charCodeAt(0))
const files = {
  '/hero.json': stripSheet(
    [100, 200, 300, 50],
    [
      { name: 'idle', from: 0, to: 1 },
      { name: 'hit', from: 1, to: 3, direction: 'pingpong', repeat: '2' },
      { name: 'idle', from: 3, to: 3 },
    ],
  ),
  '/untagged.json': stripSheet([100, 200]),
  '/atlas.json': JSON.stringify({ frames: { a: { frame: { x: 0, y: 0, w: 1, h: 1 } } } }),
  '/strip.png': PNG,
  '/atlas.png': PNG,
}

async function start(tags: ReactNode) {
  const errors: PlaysetError[] = []
  const { read, asked } = readFrom(files)
  const scene = (key: number, inside: ReactNode) => <Scene key={key}>{inside}</Scene>
  const game = await renderGame(scene(0, <Entity name="it">{tags}</Entity>), { read, onError: (e) => errors.push(e) })
  onTestFinished(() => game.unmount())
  await game.step(0)
  const entity = game.world.find('it')!
  const step = (ticks?: number) => game.step(ticks)
  const rerender = (next: ReactNode) => game.rerender(next)
  return { world: game.world, step, rerender, scene, errors, asked, entity, animator: game.world.get(entity, Animator) }
}

test('a sheet plays its first tag unasked, and numbers a repeated name', async () => {
  const { world, step, animator } = await start(<Sprite src="/hero.json" />)
  await step(6)
  expect(getClips(world, 'it')).toEqual(['idle', 'hit', 'idle_2'])
  expect(animator.duration).toBeCloseTo(0.3)
  expect(animator.time).toBeCloseTo(0.1)
})

test('a one-shot lasts as long as its frames, with direction and repeats', async () => {
  const { step, animator } = await start([
    <Sprite key={0} src="/hero.json" />,
    <Animator key={1} clip="hit" loop={false} />,
  ])
  await step(62)
  expect(animator.finished).toBe(false)
  await step(1)
  expect(animator.finished).toBe(true)
  expect(animator.duration).toBeCloseTo(0.2 + 0.3 + 0.05 + 0.3 + 0.2)
})

test('a sprite with a frame rests until the frame is dropped', async () => {
  const { world, step, animator, entity } = await start(<Sprite src="/hero.json" frame={2} />)
  await step(3)
  expect([animator.time, world.needsTick]).toEqual([0, false])
  world.get(entity, Sprite).frame = null
  await step(3)
  expect(animator.time).toBeCloseTo(0.05)
})

test.each([
  ['/untagged.json', 0.3],
  ['/atlas.json', 0],
  ['/strip.png', 0],
])('%s with no clips plays for %s seconds', async (src, duration) => {
  const { step, animator, errors } = await start(<Sprite src={src} />)
  await step()
  expect(animator.duration).toBeCloseTo(duration)
  expect(errors).toEqual([])
})

test.each([
  [{ first: 3, last: 0, fps: 8 }, 0.5],
  [{ frames: ['f2', 0] }, 0.4],
  [{ fps: 4 }, 0.5],
])('the custom clip %j lasts %s seconds', async (idle, duration) => {
  const { animator } = await start(<Sprite src="/hero.json" clips={{ idle }} />)
  expect(animator.duration).toBeCloseTo(duration)
})

test.each([{ first: 0, last: 4 }, { frames: ['nope'] }, { frames: [] }, { first: 0, last: 1e12 }, { from: 0 }, 3])(
  'the custom clip %j is refused, and the others play',
  async (bad) => {
    const { world, errors } = await start(<Sprite src="/hero.json" clips={{ bad } as never} />)
    expect(errors.map(({ code }) => code)).toEqual(['INVALID_CLIP'])
    expect(getClips(world, 'it')).toEqual(['idle', 'hit', 'idle_2'])
  },
)

test.each([
  ['/strip.png', 'UNKNOWN_CLIP'],
  ['/hero.json', 'UNKNOWN_CLIP'],
  ['/gone.json', 'ASSET_FAILED'],
])('a missing clip of %s finishes, with one %s', async (src, code) => {
  const { step, animator, errors } = await start([<Sprite key={0} src={src} />, <Animator key={1} clip="fly" />])
  await step(2)
  expect(errors.map((error) => error.code)).toEqual([code])
  expect(animator.finished).toBe(true)
})

test('files stay loaded between bullets, and go with their scene', async () => {
  const { world, step, asked, entity, rerender, scene } = await start(<Sprite src="/hero.json" />)
  const shoot = async () => {
    const bullet = world.spawn([Sprite, { src: '/hero.json' }])
    await step(2)
    world.destroy(bullet)
    await step(2)
  }
  world.destroy(entity)
  await shoot()
  await shoot()
  expect(asked).toEqual(['/hero.json', '/strip.png'])
  await rerender(scene(1, null))
  await step(2)
  await shoot()
  expect(asked).toHaveLength(4)
})

test('a sprite spawned in a tick starts on the same tick whether or not its sheet was loaded', async () => {
  async function timeAfterSpawn(isLoaded: boolean) {
    const world = createWorld({ read: readFrom(files).read })
    if (isLoaded) world.spawn([CoreSprite, { src: '/hero.json' }])
    let spawned = 0
    world.addSystem(() => void (spawned ||= world.spawn([CoreSprite, { src: '/hero.json' }])))
    for (let tick = 0; tick < 4; tick++) await world.ready().then(() => world.step())
    return world.get(spawned, CoreAnimator).time
  }
  expect(await timeAfterSpawn(true)).toBeCloseTo(3 / 60)
  expect(await timeAfterSpawn(false)).toBe(await timeAfterSpawn(true))
})

/** As much of a PNG as gives its size: 40 by 16 pixels. */
const HEADER = Uint8Array.from([...PNG.subarray(0, 16), 0, 0, 0, 40, 0, 0, 0, 16])

function gridWorld() {
  const { read, asked } = readFrom({ '/grid.png': HEADER })
  const errors: PlaysetError[] = []
  const world = createWorld({ read, onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  return { world, asked, errors }
}

test.each([
  [{ columns: 3, rows: 2 }, 6, []],
  [{ columns: 4, height: 8, rows: 1 }, 4, []],
  [{ width: 8, height: 8 }, 10, ['/grid.png']],
  [{ width: 8, spacing: 2, margin: 1 }, 4, ['/grid.png']],
])('the grid %j has an "all" clip of %i frames, which waits to be asked', async (grid, count, reads) => {
  const { world, asked, errors } = gridWorld()
  const entity = world.spawn([CoreSprite, { src: '/grid.png', grid }])
  world.step()
  expect([getClips(world, entity), world.get(entity, CoreAnimator).time, asked]).toEqual([['all'], 0, []])
  world.get(entity, CoreAnimator).clip = 'all'
  await world.ready()
  world.step()
  expect(world.get(entity, CoreAnimator).duration).toBeCloseTo(count / 10)
  expect([asked, errors]).toEqual([reads, []])
})

test('a grid that starts "all" in a tick plays the same whether or not its image was read, and after a restore', async () => {
  const look = { src: '/grid.png', grid: { width: 8 } }
  async function play(isRead: boolean) {
    const { world } = gridWorld()
    const other = world.spawn([CoreSprite, { ...look, clips: isRead ? { all: { fps: 20 } } : {} }])
    const entity = world.spawn([CoreSprite, look])
    world.addSystem(() => void (world.get(entity, CoreAnimator).clip = 'all'))
    for (let tick = 0; tick < 4; tick++) await world.ready().then(() => world.step())
    expect(world.get(other, CoreAnimator).duration).toBeCloseTo(isRead ? 0.25 : 0)
    return { world, entity, time: world.get(entity, CoreAnimator).time }
  }
  const { world, entity, time } = await play(false)
  expect([time > 0, (await play(true)).time]).toEqual([true, time])
  const restored = gridWorld().world
  restored.restore(world.snapshot())
  await restored.ready()
  for (const each of [world, restored]) each.step(40)
  expect(restored.get(entity, CoreAnimator).time).toBe(world.get(entity, CoreAnimator).time)
})

test('separate images are frames and clips, with no file read', () => {
  const { world, asked, errors } = gridWorld()
  const images = ['/a.png', { src: '/b.png', normalMap: '/n.png' }, '/c.png']
  const clips = { walk: { frames: ['/b.png', 0], fps: 4 }, hit: { images: ['/d.png', '/a.png'] }, bad: { frames: [4] } }
  const entities = [world.spawn([CoreSprite, { images }]), world.spawn([CoreSprite, { images, clips }])]
  world.step()
  expect(entities.map((entity) => getClips(world, entity))).toEqual([['all'], ['walk', 'hit']])
  expect(entities.map((entity) => world.get(entity, CoreAnimator).duration)).toEqual([expect.closeTo(0.3), 0.5])
  expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/a\.png \(and 3 more\).*"bad".*0 to 3/)])
  expect(asked).toEqual([])
})

test.each([{ images: '/a.png' }, { images: [{ url: '/a.png' }] }, { borders: -1 }, { borders: [1, 2] }])(
  '%j is refused',
  (values) => {
    expect(() => gridWorld().world.spawn([CoreSprite, values as never])).toThrow(/Give (a list|pixels)/)
  },
)
