import fc from 'fast-check'
import {
  AnimationFinish,
  Animator,
  ClipEvent,
  Md2Character,
  Playback,
  Sprite,
  type Given,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'
import { figureWorld } from '../gltf/figure-world.js'
import { worldWith } from './models.js'

function listen(world: World): string[] {
  const heard: string[] = []
  world.on(ClipEvent, ({ name }) => void heard.push(name))
  world.on(AnimationFinish, () => void heard.push('finish'))
  return heard
}

/** An MD2 character in a clip of one second. */
async function standing(animator: Given<typeof Animator.schema>) {
  const { world } = worldWith()
  const hero = world.spawn([Md2Character, { src: '/hero.md2' }], [Animator, { clip: 'stand', ...animator }])
  await world.ready()
  return { world, hero, heard: listen(world) }
}

test('a loop emits each event once for each pass, in order, at any speeds and in either direction', async () => {
  // Times are whole 64ths, which floats hold exactly, so the slow version can walk from one to the next.
  const times = fc.uniqueArray(fc.integer({ min: 0, max: 63 }), { minLength: 1, maxLength: 5 })
  const property = fc.asyncProperty(
    times,
    fc.array(fc.integer({ min: -200, max: 200 }), { maxLength: 30 }),
    async (marks, steps) => {
      const { world } = worldWith(undefined, { tickRate: 64 })
      const events = { stand: Object.fromEntries(marks.map((mark) => [`at ${mark}`, mark / 64])) }
      const hero = world.spawn([Md2Character, { src: '/hero.md2' }], [Animator, { clip: 'stand', events }])
      await world.ready()
      const heard = listen(world)
      const expected: string[] = []
      let place = 0
      for (const speed of steps) {
        world.set(hero, Animator, { speed })
        world.step()
        for (let i = 0; i < Math.abs(speed); i++) {
          if (marks.includes(place)) expected.push(`at ${place}`)
          place = (place + Math.sign(speed) + 64) % 64
        }
      }
      expect(heard).toEqual(expected)
    },
  )
  await fc.assert(property, { seed: 17, numRuns: 60 })
})

test.each([1, -1, 0.7, -3.3, 60, 90])('rounding neither doubles nor loses one, at a speed of %d', async (speed) => {
  const { world, heard } = await standing({
    speed,
    events: { stand: { tenth: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9] } },
  })
  world.step(601)
  expect(heard.length).toBe(Math.ceil(Math.abs(speed) * (601 / 6) - 1e-6))
})

test.each([
  [1, ['start', 'middle', 'end', 'finish']],
  [500, ['start', 'middle', 'end', 'finish']],
  [-1, ['end', 'middle', 'start', 'finish']],
])('a one-shot at a speed of %d emits those at both its ends', async (speed, expected) => {
  const { world, hero, heard } = await standing({
    speed,
    loop: false,
    events: { stand: { start: 0, middle: 0.5, end: 1 } },
  })
  world.step(90)
  expect(heard).toEqual(expected)
  world.set(hero, Animator, { speed: -speed })
  world.step(90)
  expect(heard.slice(4)).toEqual(['middle', expected[0], 'finish'].slice(0, speed === 500 ? 2 : 3))
})

test('a seek passes none, and a clip that fades out emits no more', async () => {
  const { world, hero, heard } = await standing({ fade: 1, events: { stand: { early: 0.2, late: 0.6 } } })
  world.set(hero, Animator, { time: 0.5 })
  world.step(3)
  world.set(hero, Animator, { clip: 'run' })
  world.step(60)
  expect(heard).toEqual([])
})

test('a sprite has events, and its blend shows the nearest clip', async () => {
  const { world } = worldWith()
  const clips = { left: { frames: [0, 1], fps: 2 }, right: { frames: [2, 3], fps: 2 } }
  const blends = { walk: { left: [-1, 0], right: [1, 0] } }
  const events = { left: { step: 0.5 }, right: { step: 0.5 } }
  const hero = world.spawn(
    [Sprite, { src: '/a.png', grid: { columns: 4 }, clips }],
    [Animator, { clip: 'walk', blends, events, blend: [-0.2, 1] }],
  )
  const heard = listen(world)
  const shown = () => world.service(Playback).clips[world.entities.indexOf(hero)]!.name
  world.step(20)
  expect(shown()).toBe('left')
  world.get(hero, Animator).blend.x = 0.2
  world.step(20)
  expect([shown(), heard]).toEqual(['right', ['step']])
})

test('the footsteps of a blend alternate, however its weights change', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.integer({ min: 1, max: 12 })), { minLength: 30 }),
    async (steps) => {
      const events = { Walk: { left: 0.1, right: 0.6 }, Run: { left: 0.15, right: 0.45 } }
      const { world, hero } = await figureWorld({
        clip: 'move',
        blends: { move: { Walk: 0, Run: 1 } },
        events,
        fade: 0,
      })
      const heard = listen(world)
      let cycles = 0
      for (const [blend, ticks] of steps) {
        world.set(hero, Animator, { blend })
        world.step(ticks)
        cycles += ticks / 60 / (1 - blend / 2)
      }
      expect(heard).toEqual(heard.map((_, i) => (i % 2 === 0 ? 'left' : 'right')))
      expect(Math.abs(heard.length - 2 * cycles)).toBeLessThanOrEqual(1)
    },
  )
  await fc.assert(property, { seed: 17, numRuns: 30 })
})

test('a layer emits its own, unless its weight is 0', async () => {
  const { world, part } = await figureWorld({ clip: 'Walk' })
  const events = { Swing: { hit: 0.2 } }
  const arm = part('arm', [Animator, { clip: 'Swing', events }])
  part('spine', [Animator, { clip: 'Swing', events, weight: 0 }])
  const heard: object[] = []
  world.on(ClipEvent, (event) => void heard.push({ ...event }))
  world.step(30)
  expect(heard).toEqual([{ entity: arm, clip: 'Swing', name: 'hit' }])
})

test("a layer with no events of its own emits its model's, as the model's", async () => {
  const { world, hero, part } = await figureWorld({ clip: 'Walk' })
  part('arm', [Animator, { clip: 'Swing' }])
  world.set(hero, Animator, { events: { Swing: { hit: 0.2 } } })
  const heard: object[] = []
  world.on(ClipEvent, (event) => heard.push({ ...event }))
  world.step(30)
  expect(heard).toEqual([{ entity: hero, clip: 'Swing', name: 'hit' }])
})
