import {
  AnimationFinish,
  Animator,
  defineComponent,
  defineResource,
  Each,
  Entity,
  FollowCamera,
  MeshRenderer,
  Scene,
  Sprite,
  Transform,
  useResource,
  type EntityTick,
} from 'playset'
import { expect, test, vi } from 'vitest'
import { start } from './start.js'

const Progress = defineResource('Progress', { level: 1 })
const Coin = defineComponent('Coin', { worth: 1 })
const Gem = defineComponent('Gem')
const Spark = defineComponent('Spark')

function walk({ world, entity }: EntityTick) {
  const { x } = world.get(entity, Transform).position
  world.get(entity, Transform).position.x++
  for (const coin of world.query(Coin).entities)
    if (world.get(coin, Transform).position.x === x) world.destroyLater(coin)
  if (x % 4 === 0) world.spawn(Spark)
  if (x === 10) world.resource(Progress).level++
}

function Levels({ onDestroy, preload }: { onDestroy?: () => void; preload?: boolean }) {
  const { level } = useResource(Progress)
  return (
    <>
      <Entity name="camera">
        <FollowCamera target="hero" />
      </Entity>
      <Scene key={level} preload={preload ? [`/level-${level}`] : []}>
        <Entity name="hero" onUpdate={walk}>
          {level > 1 && <Gem />}
        </Entity>
        {[2, 6, 8].slice(level - 1).map((x) => (
          <Entity key={x} onDestroy={onDestroy}>
            <Transform position={[x, 0, 0]} />
            <Coin worth={x} />
            <Entity name="glint" />
          </Entity>
        ))}
        <Each of={[Spark]}>{() => <MeshRenderer />}</Each>
      </Scene>
    </>
  )
}

test('a coin collected after the snapshot comes back, and one collected before stays gone', async () => {
  const onDestroy = vi.fn()
  const game = await start(<Levels onDestroy={onDestroy} />)
  const { world } = game
  await game.step(4)
  const bytes = world.snapshot()
  const expected = await game.hashes(5)
  for (const each of [game, await start(<Levels onDestroy={onDestroy} />)]) {
    onDestroy.mockClear()
    each.world.restore(bytes)
    expect(each.world.query(Coin).entities.map((coin) => each.world.get(coin, Coin).worth)).toEqual([6, 8])
    expect(each.world.query(Spark, MeshRenderer).count).toBe(1)
    expect(await each.hashes(5)).toEqual(expected)
    expect(onDestroy).toHaveBeenCalledTimes(2)
  }
})

test.each([false, true])('saves open their own level, forwards and back (preload: %s)', async (preload) => {
  const game = await start(<Levels preload={preload} />)
  await game.step(5)
  const first = { bytes: game.world.snapshot(), hashes: await game.hashes(13) }
  const second = { bytes: game.world.snapshot(), hashes: await game.hashes(9) }
  const reloaded = await start(<Levels preload={preload} />)
  for (const { bytes, hashes } of [second, first, second]) {
    reloaded.world.restore(bytes)
    await reloaded.world.ready()
    expect(await reloaded.hashes(hashes.length - 1)).toEqual(hashes)
    expect(reloaded.world.has(reloaded.world.find('camera')!, FollowCamera)).toBe(true)
  }
})

test('a level that is not mounted is named, and the game goes on as it was', async () => {
  const bytes = (await start(<Entity name="castle" />)).world.snapshot()
  const game = await start(<Levels />)
  await game.step(12)
  const hash = game.world.hash()
  expect(() => game.world.restore(bytes)).toThrow(/\/castle.*React state/)
  expect(game.world.hash()).toBe(hash)
  await game.step()
  expect(game.world.get(game.world.find('hero')!, Transform).position.x).toBe(2)
})

test('the clips that <Each> plays are no part of the hash', async () => {
  const clips = { pop: { first: 0, last: 0, fps: 60 } }
  const popping = () => [<Sprite key={0} src="" clips={clips} />, <Animator key={1} loop={false} />]
  const [plain, shown] = [await start(null), await start(<Each of={[Spark]}>{popping}</Each>)]
  const finished = vi.fn()
  shown.world.on(AnimationFinish, finished)
  for (const { world } of [plain, shown]) world.spawn(Spark)
  expect(await shown.hashes(4)).toEqual(await plain.hashes(4))
  expect(finished).toHaveBeenCalledOnce()
})
