import {
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  entityRef,
  Freeze,
  object,
  playSequence,
  Presentation,
  SequenceFinish,
  skipToEnd,
  Step,
  Transform,
  type PlaysetError,
} from 'playset/core'
import { expect, test } from 'vitest'
import { codeOf } from '../world/code-of.js'

const Say = defineEvent('StepSay', { line: '', data: object<unknown>(null) })
const Next = defineEvent('StepNext', { entity: entityRef(), choice: 0 })
const Story = defineResource('StepStory', { chapter: 0, fade: 0 })
const Door = defineComponent('StepDoor', { open: 0 })

function setUp() {
  const errors: PlaysetError[] = []
  const world = createWorld({ capacity: 16, tickRate: 10, onError: (error) => errors.push(error) })
  const hero = world.spawn()
  world.setName(hero, 'hero')
  const log: string[] = []
  world.on(Say, ({ line }) => log.push(`${world.tick} ${line}`))
  world.on(SequenceFinish, () => log.push(`${world.tick} end`))
  return { world, hero, log, errors, x: () => world.get(hero, Transform).position.x }
}

const say = (line: string) => Step.emit(Say, { line })
const walk = (x: number, duration: number) => Step.tween('hero', Transform, { position: { x } }, { duration })

const CUTSCENE = [
  say('start'),
  walk(2, 0.2),
  Step.together([Step.wait(0.1), say('inner')], Step.tween(Story, { fade: 1 }, { duration: 0.3 })),
  Step.waitFor(Next, { entity: 'hero', choice: 2 }),
  Step.emit(Say, { line: 'bang' }, { whenSkipped: false }),
  walk(0, 0.2),
  Step.set(Story, { chapter: 2 }),
]

test('steps follow with no gap, and a save holds them at every tick', () => {
  const { world, hero, log, x } = setUp()
  playSequence(world, CUTSCENE)
  const xs: number[] = []
  for (let tick = 0; tick < 12; tick++) {
    const other = createWorld({ capacity: 16, tickRate: 10 })
    if (tick === 7 || tick === 8) world.emit(Next, { entity: hero, choice: tick - 6 })
    other.restore(world.snapshot())
    other.step()
    world.step()
    expect(other.hash()).toBe(world.hash())
    if (tick === 6) expect(world.needsTick).toBe(false)
    xs.push(x())
  }
  expect(xs).toEqual([1, 2, 2, 2, 2, 2, 2, 2, 2, 1, 0, 0])
  expect(log).toEqual(['0 start', '2 inner', '8 bang', '10 end'])
})

test.each([0, 1, 3, 6])('a skip after %d ticks leaves the game as the whole would', (ticks) => {
  const { world, log, x } = setUp()
  const id = playSequence(world, CUTSCENE)
  world.step(ticks)
  expect([skipToEnd(world, id), skipToEnd(world, id)]).toEqual([true, false])
  expect([x(), { ...world.resource(Story) }]).toEqual([0, { chapter: 2, fade: 1 }])
  world.step()
  expect(log.map((line) => line.split(' ')[1])).toEqual(['start', 'inner', 'end'])
})

test('a skip does the plays that are left, but only this one of an endless sequence', () => {
  const { world, x } = setUp()
  const step = Step.tween('hero', Transform, { position: { x: 1 } }, { relative: true })
  skipToEnd(world, playSequence(world, [step], { repeat: 2 }))
  skipToEnd(world, playSequence(world, [step], { repeat: Infinity }))
  expect(x()).toBe(4)
})

test('cancelling stops its tweens where they are, and so does the end of its owner', () => {
  const { world, log, x } = setUp()
  const owner = world.spawn()
  const id = playSequence(world, [walk(10, 1), say('late')])
  const owned = playSequence(world, [Step.wait(0.5), say('late')], { owner })
  world.step(3)
  world.cancel(id)
  world.destroy(owner)
  expect(world.isPending(owned)).toBe(false)
  world.step(20)
  expect([x(), log, world.needsTick]).toEqual([3, [], false])
})

test('the event that starts a dialogue does not end its first line, and each ends one', () => {
  const { world, log } = setUp()
  let id = 0
  world.addSystem(() => {
    if (id === 0 && world.events(Next).length > 0)
      id = playSequence(
        world,
        ['a', 'b'].map((line) => [say(line), Step.waitFor(Next, {}, { timeout: 1 })]),
      )
  })
  for (let i = 0; i < 2; i++) {
    world.emit(Next)
    world.step(3)
  }
  world.step(20)
  expect(log).toEqual(['0 a', '3 b', '13 end'])
})

test('it stands still in a freeze, unless it says otherwise', () => {
  const { world, log, x } = setUp()
  playSequence(world, [Step.wait(0.1), say('after')])
  const freeze = (active: boolean) => Step.set(Freeze, { active })
  playSequence(world, [freeze(true), walk(1, 0.5), freeze(false)], { whileFrozen: true })
  world.step(7)
  expect([x(), log]).toEqual([1, ['4 end', '5 after', '5 end']])
})

test('one that repeats cannot hang a tick, and ends with its entities', () => {
  const { world, hero, log } = setUp()
  const id = playSequence(world, [Step.set(hero, Transform, { scale: 2 }), say('again')], { repeat: -1 })
  world.step(2)
  world.destroy(hero)
  world.step(5)
  expect([log, world.isPending(id)]).toEqual([['0 again', '0 again', '1 again', '2 end'], false])
})

test('a step that cannot be done is reported once, and takes its time', () => {
  const { world, log, errors } = setUp()
  for (let i = 0; i < 2; i++) playSequence(world, [Step.tween('hero', Door, { open: 1 }), Step.destroy('hero')])
  const warn = console.warn
  console.warn = () => {}
  world.step(10)
  console.warn = warn
  expect([errors.map(({ code }) => code), log, world.find('hero')]).toEqual([
    ['MISSING_COMPONENT'],
    ['9 end', '9 end'],
    undefined,
  ])
})

test('its values keep what JSON cannot', () => {
  const { world } = setUp()
  const data = [Infinity, -0, new Float32Array([0.5, -0]), new Uint8Array(0)]
  playSequence(world, [Step.wait(0.1), Step.emit(Say, { data })])
  world.restore(world.snapshot())
  world.step()
  expect(world.events(Say)[0].data).toEqual(data)
})

test('one for a presentation-only entity is no part of the state, and a saved one needs its name', () => {
  const { world } = setUp()
  const spark = world.spawn(Presentation)
  const grow = Step.tween(spark, Transform, { scale: 2 }, { duration: 0.2 })
  expect(codeOf(() => playSequence(world, [grow, say('done')]))).toBe('INVALID_VALUE')
  expect(playSequence(world, [grow, Step.destroy(spark)])).toBeLessThan(0)
  const plain = setUp().world
  for (let tick = 0; tick < 3; tick++) {
    expect(world.hash()).toBe(plain.hash())
    for (const each of [world, plain]) each.step()
  }
  expect(world.isAlive(spark)).toBe(false)
  const title = world.spawn(Presentation)
  world.setName(title, 'title')
  playSequence(world, [Step.tween(title, Transform, { scale: 2 }), say('done')])
  world.step(10)
  expect(world.get(title, Transform).scale.x).toBe(2)
})

test('all steps are checked before the first is done', () => {
  const { world } = setUp()
  const before = world.hash()
  const cyclic: Step[] = []
  cyclic.push(cyclic)
  const bad = [
    Step.wait(-1),
    (() => {}) as never,
    cyclic,
    Step.tween(Story, { fade: NaN }),
    Step.emit(Say, { line: 3 as never }),
  ]
  const codes = bad.map((step) => codeOf(() => playSequence(world, [Step.set(Story, { chapter: 1 }), step])))
  expect([codes, world.hash()]).toEqual([['INVALID_OPTION', ...Array(4).fill('INVALID_VALUE')], before])
})
