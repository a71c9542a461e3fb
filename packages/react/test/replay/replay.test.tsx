import { defineComponent, Entity, record, type EntityTick, type PlaysetError } from 'playset'
import { checkDeterminism, renderGame, type RenderGameOptions, type TestGame } from 'playset/testing'
import { expect, onTestFinished, test } from 'vitest'
import { Diary, Garden, GARDEN_OPTIONS } from './garden.js'

const read = async () => new Uint8Array(1)

async function open(options?: RenderGameOptions) {
  const game = await renderGame(<Garden loads />, { ...GARDEN_OPTIONS, read, ...options })
  onTestFinished(() => game.unmount())
  return game
}

async function play(game: TestGame) {
  for (const key of ['KeyW', 'Space', 'MouseLeft', 'KeyA', 'Space']) {
    game.keyDown(key)
    game.hover('pumpkin')
    game.click('pumpkin')
    await game.step(5)
    game.keyUp(key)
    await game.step()
  }
}

test('a game with levels, picks and a camera replays, through a load, however slowly its files come', async () => {
  const first = await open({ seed: 3 })
  await first.step(3)
  const recording = record(first.world, { detailed: true })
  await play(first)
  const save = first.world.snapshot()
  await play(first)
  first.world.restore(save)
  await first.step(0)
  await play(first)
  const bytes = recording.stop()
  expect(first.world.resource(Diary)).toMatchObject({ level: 5, clicks: 10 })

  const slow = await open({ read: () => new Promise((resolve) => setTimeout(() => resolve(new Uint8Array(1)), 10)) })
  slow.keyDown('KeyS')
  await slow.replay(bytes)
  expect(slow.world.hash()).toBe(first.world.hash())
  await first.replay(bytes)
  expect(first.world.hash()).toBe(slow.world.hash())
})

test('game.replay rejects with a divergence, or a bad file', async () => {
  const game = await open()
  const recording = record(game.world, { detailed: true })
  await play(game)
  const bytes = recording.stop()
  game.world.addSystem(({ world }) => void (world.resource(Diary).aimed += Number(world.tick === 3)))
  await expect(game.replay(bytes)).rejects.toThrow('at tick 4: Diary.aimed of the world is 1, not 0')
  await expect(game.replay(bytes.slice(0, 99))).rejects.toMatchObject({ code: 'REPLAY_TRUNCATED' })
  await game.replay(bytes, { verify: false })
  expect(game.world.tick).toBe(30)
})

test('checkDeterminism passes a sound game', async () => {
  await expect(checkDeterminism(<Garden loads />, { ...GARDEN_OPTIONS, read, play })).resolves.toBeUndefined()
})

const Die = defineComponent('Die', { roll: 0 })
const dice = Math.random
const RolledInRender = () => <Die roll={dice()} />
let calls = 0

function roll({ world, entity }: EntityTick) {
  if (world.tick >= 6) world.set(entity, Die, { roll: Math.random() })
}

function vanish({ world, entity }: EntityTick) {
  if (++calls === 2) world.destroyLater(entity)
}

test.each([
  [{ onUpdate: roll, children: <Die /> }, 'tick 7: Die.roll of entity "die"'],
  [{ children: <RolledInRender /> }, 'tick 0: Die.roll of entity "die"'],
  [{ onUpdate: vanish }, 'tick 2: existence of entity "die" (1) is present, not absent'],
])('checkDeterminism names the first tick, entity and field: %#', async (props, where) => {
  const error = await checkDeterminism(<Entity name="die" {...props} />, { ticks: 10 }).catch((e: PlaysetError) => e)
  expect(error).toMatchObject({ code: 'NOT_DETERMINISTIC', entity: 1, message: expect.stringContaining(where) })
})
