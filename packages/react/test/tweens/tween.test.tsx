import {
  defineComponent,
  defineEvent,
  defineResource,
  Each,
  Entity,
  Material,
  playSequence,
  Scene,
  Step,
  Transform,
  Tween,
  tween,
  useResource,
  type PlaysetError,
  type World,
} from 'playset'
import { expect, test } from 'vitest'
import { internalsOf } from '#core/kernel/world/world.js'
import { writeJsx } from '../../src/devtools/export/write-jsx.js'
import { start } from '../save/start.js'

const Bar = defineComponent('TweenBar', { fill: 0, label: '' })
const Level = defineResource('TweenLevel', { isOpen: false, attempt: 0, fade: 0 })
const Done = defineEvent('TweenDone')
const OPTIONS = { tickRate: 10 }

const poseOf = (world: World) => world.get(world.find('box')!, Transform)

test('several tags play on one entity, from their start before any tick', async () => {
  const finished: number[] = []
  const game = await start(
    <Entity name="box">
      <Tween from={{ scale: 0 }} duration={0.2} onFinish={({ entity }) => finished.push(entity)} />
      <Tween component={Bar} to={{ fill: 8 }} duration={0.4} />
      <Tween resource={Level} to={{ fade: 1 }} />
      <Transform scale={2} />
      <Bar />
    </Entity>,
    OPTIONS,
  )
  const { world } = game
  const box = world.find('box')!
  expect(poseOf(world).scale.x).toBe(0)
  await game.step(2)
  expect([poseOf(world).scale.x, world.get(box, Bar).fill, world.resource(Level).fade]).toEqual([2, 4, 0.2])
  await game.step(10)
  expect([finished, world.needsTick]).toEqual([[box], false])
})

function Door({ height = 4 }) {
  const { isOpen } = useResource(Level)
  return (
    <Entity name="box">
      <Tween to={{ position: { y: isOpen ? height : 0 } }} duration={0.4} />
    </Entity>
  )
}

test('a changed prop starts it again, and a fresh page goes on from a save', async () => {
  const game = await start(<Door />, OPTIONS)
  game.world.resource(Level).isOpen = true
  await game.step(2)
  expect(poseOf(game.world).position.y).toBe(2)
  const saved = game.world.snapshot()
  const other = await start(<Door />, OPTIONS)
  other.world.restore(saved)
  expect(await other.hashes(1)).toEqual(await game.hashes(1))
  game.world.resource(Level).isOpen = false
  await game.step(2)
  expect(poseOf(game.world).position.y).toBe(1.5)

  const nextRelease = await start(<Door height={10} />, OPTIONS)
  nextRelease.world.restore(saved)
  await nextRelease.step(6)
  expect(poseOf(nextRelease.world).position.y).toBe(10)
})

test('a scene ends its timers, sequences and tweens of resources, also after a restore', async () => {
  const Restartable = () => <Scene key={useResource(Level).attempt} />
  const first = await start(<Restartable />, OPTIONS)
  const begin = (world: World) => [
    world.emit(Done, {}, { interval: 1 }),
    tween(world, Level, { fade: 1 }),
    playSequence(world, [Step.wait(9)]),
    playSequence(world, [Step.wait(9)], { owner: null }),
  ]
  first.world.resource(Level).attempt++
  await first.step()
  const ids = begin(first.world)
  const second = await start(<Restartable />, OPTIONS)
  second.world.restore(first.world.snapshot())
  for (const game of [first, second]) {
    expect(ids.map((id) => game.world.isPending(id))).toEqual([true, true, true, true])
    game.world.resource(Level).attempt++
    await game.step()
    expect(ids.map((id) => game.world.isPending(id))).toEqual([false, false, false, true])
  }
})

test('in <Each> it changes what is only for show, and is refused the rest, once for all', async () => {
  const errors: PlaysetError[] = []
  const game = await start(
    <Each of={[Bar]}>
      {() => (
        <>
          <Material />
          <Tween component={Material} to={{ opacity: 0 }} />
          <Tween to={{ scale: 2 }} />
        </>
      )}
    </Each>,
    { ...OPTIONS, onError: (error) => errors.push(error) },
  )
  const plain = await start(null, OPTIONS)
  const [bar] = [game, game, plain, plain].map(({ world }) => world.spawn(Bar))
  expect(await game.hashes(10)).toEqual(await plain.hashes(10))
  expect([game.world.get(bar, Material).opacity, errors.map(({ code }) => code)]).toEqual([0, ['INVALID_VALUE']])
})

test('it is copied as the tag that it was', async () => {
  const game = await start(
    <Entity>
      <Bar />
      <Tween component="TweenBar" to={{ fill: 1 }} yoyo />
    </Entity>,
  )
  expect(writeJsx(internalsOf(game.world))).toContain(
    '<TweenBar />\n      <Tween component="TweenBar" to={{ fill: 1 }} yoyo />\n',
  )
})

test('types and checks catch a wrong field, and the game goes on', async () => {
  const errors: PlaysetError[] = []
  const game = await start(
    <Entity>
      <Bar />
      {/* @ts-expect-error A Transform has no such field. */}
      <Tween to={{ fill: 1 }} />
      {/* @ts-expect-error A text is not tweened. */}
      <Tween component={Bar} to={{ label: 'a' }} />
    </Entity>,
    { onError: (error) => errors.push(error) },
  )
  await game.step(2)
  expect([errors.map(({ code }) => code), game.world.paused]).toEqual([['UNKNOWN_FIELD', 'INVALID_VALUE'], false])
})
