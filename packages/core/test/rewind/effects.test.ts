import { createWorld, defineComponent, keepHistory, Lifetime, Presentation, type Tick } from 'playset/core'
import { expect, test } from 'vitest'

const Scorch = defineComponent('Scorch', { bornAt: 0 })

/** Leaves two scorch marks in every tenth tick. */
function start(spawns: (tick: Tick) => boolean = () => true) {
  const world = createWorld()
  world.addSystem((tick) => {
    if (world.tick % 10 !== 0 || !spawns(tick)) return
    for (let i = 0; i < 2; i++) world.spawn(Presentation, [Scorch, { bornAt: world.tick }])
  })
  const births = () =>
    world
      .query(Scorch)
      .entities.map((entity) => world.get(entity, Scorch).bornAt)
      .toSorted((a, b) => a - b)
  return { world, births, history: keepHistory(world) }
}

test.each<[string, (tick: Tick) => boolean]>([
  ['in every run', () => true],
  ['only the first time', ({ rerun }) => !rerun],
])('going back and playing on leaves what playing straight would, for a system that spawns %s', async (_, spawns) => {
  const { world, births, history } = start(spawns)
  for (let round = 1; round <= 12; round++) {
    world.step(20 + ((round * 37) % 60))
    for (let seeks = 0; seeks < 3; seeks++) {
      await history.seek(world.tick - ((round * 7) % 13))
      expect(births()).toEqual(Array.from({ length: 2 * Math.ceil(world.tick / 10) }, (_, i) => 10 * (i >> 1)))
    }
  }
})

test('a restore takes away what later ticks spawned, and keeps what was spawned from outside', () => {
  const { world, births } = start()
  world.step(5)
  const save = world.snapshot()
  world.step(20)
  world.spawn(Presentation, [Scorch, { bornAt: -1 }])
  world.restore(save)
  expect(births()).toEqual([-1, 0, 0])
  world.step(10)
  expect(births()).toEqual([-1, 0, 0, 10, 10])
})

test('a system keeps a living entity, at its right age, and the one that it replaces leaves no debris', async () => {
  const onRemove = () => void world.spawn(Presentation, Scorch)
  const Flare = defineComponent('Flare', {}, { requires: [Lifetime], onRemove })
  const world = createWorld()
  world.use(Flare)
  let flare = 0
  world.addSystem(() => {
    if (world.tick === 10) flare = world.spawn(Presentation, Flare)
  })
  const history = keepHistory(world)
  world.step(45)
  await history.seek(40)
  expect([world.query(Flare).entities, world.query(Scorch).count]).toEqual([[flare], 0])
  expect(world.get(flare, Lifetime).seconds).toBeCloseTo(0.5)
})

test('a tick that once paused the game does not pause it again', async () => {
  const { world, history } = start()
  world.addSystem(() => void (world.paused ||= world.tick === 3))
  world.step(10)
  world.paused = false
  await history.seek(8)
  expect([world.tick, world.paused]).toEqual([8, false])
})
