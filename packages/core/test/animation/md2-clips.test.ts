import { Animator, Md2Character } from 'playset/core'
import { expect, test } from 'vitest'
import { md2ClipSet } from '../../src/features/md2/md2-clips.js'
import { parseMd2 } from '../../src/formats/md2/parse-md2.js'
import { modelWith, numbered, worldWith } from './models.js'

/** Each clip as "first-last". */
function rangesOf(names: string[]) {
  const { byName } = md2ClipSet(parseMd2(modelWith(names)), {}, () => {})
  const clips = [...byName.values()] as unknown as Record<string, string>[]
  return Object.fromEntries(clips.map(({ name, first, last }) => [name, `${first}-${last}`]))
}

test('a model of 198 frames answers to the standard names, whatever it calls them', () => {
  expect(rangesOf(numbered('Frame ', 198))).toMatchObject({
    Frame: '0-197',
    stand: '0-39',
    run: '40-45',
    attack: '46-53',
    pain: '54-57',
    pain3: '62-65',
    jump: '66-71',
    crwalk: '154-159',
    death: '178-183',
    death3: '190-197',
  })
  expect(rangesOf(numbered('Frame ', 197))).toEqual({ Frame: '0-196' })
})

test.each([
  [['walk1', 'walk2', 'hop1', 'walk1'], { walk: '0-1', hop: '2-2', walk_2: '3-3' }],
  [['walk1', 'hop1', 'walk1', 'walk_2_1'], { walk: '0-0', hop: '1-1', walk_3: '2-2', walk_2: '3-3' }],
  [['', '', '7'], { frames: '0-2' }],
  [['constructor1', 'toString'], { constructor: '0-0', toString: '1-1' }],
  [['pain101', 'pain102', 'pain201'], { pain1: '0-1', pain2: '2-2', pain: '0-1' }],
])('the frames %j give the clips %j', (names, ranges) => {
  expect(Object.entries(rangesOf(names))).toEqual(Object.entries(ranges))
})

test('custom clips add ranges and change rates, for their own entity alone', async () => {
  const { world, errors } = worldWith()
  const clips = { lunge: { first: 16, last: 17, fps: 4 }, run: { fps: 20 }, stand: { last: 1 } }
  const custom = world.spawn([Md2Character, { src: '/hero.md2', clips }])
  const plain = world.spawn([Md2Character, { src: '/hero.md2' }], [Animator, { clip: 'run' }])
  await world.ready()
  const animator = world.get(custom, Animator)
  expect(['lunge', 'stand', 'run'].map((clip) => Object.assign(animator, { clip }).duration)).toEqual([0.5, 0.2, 0.3])
  expect(world.get(plain, Animator).duration).toBe(0.6)
  world.set(custom, Md2Character, { clips: {} })
  expect([animator.duration, errors]).toEqual([0.6, []])
})

test.each([
  [{ first: 3, last: 2 }],
  [{ first: -1 }],
  [{ last: 21 }],
  [{ first: 10.5 }],
  [{ fps: 0 }],
  [{ fps: '20' }],
  [{ start: 11 }],
  [[11, 12]],
  [20],
])('the custom clip %j is reported once and left out', async (run) => {
  const { world, errors } = worldWith()
  const values = { src: '/hero.md2', clips: { run: run as object } }
  const [entity] = [1, 2].map(() => world.spawn([Md2Character, values], [Animator, { clip: 'run' }]))
  await world.ready()
  world.step(2)
  expect(world.get(entity, Animator).duration).toBe(0.6)
  expect(errors).toMatchObject([{ code: 'INVALID_CLIP', message: expect.stringMatching(/"run".*0 to 20/) }])
})
