import { defineResource, Freeze, getHistory, Rewind, Scene, useResource, useSystem, type Tick } from 'playset'
import { expect, test } from 'vitest'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()

const Run = defineResource('Run', { attempt: 1 })
const Walk = defineResource('Walk', { steps: 0 })

function menus({ world, input }: Tick) {
  const freeze = world.resource(Freeze)
  if (input.pressed('Escape')) freeze.active = !freeze.active
  if (input.pressed('KeyN')) world.resource(Run).attempt++
  if (input.pressed('KeyH')) Object.assign(freeze, { active: true, seconds: 0.1 })
}

/** `where` is where the tag is mounted. */
function Level({ where }: { where: 'outside' | 'in the scene' | 'unless paused' | 'nowhere' }) {
  useSystem(menus)
  useSystem(({ world }) => world.resource(Walk).steps++, { whileFrozen: false })
  const isFrozen = useResource(Freeze, ({ active }) => active)
  const rewind = <Rewind action="KeyR" seconds={1} />
  return (
    <>
      {(where === 'outside' || (where === 'unless paused' && !isFrozen)) && rewind}
      <Scene key={useResource(Run).attempt} resets={[Walk]}>
        {where === 'in the scene' && rewind}
      </Scene>
    </>
  )
}

async function start(where: Parameters<typeof Level>[0]['where']) {
  const { game, world } = await play(<Level where={where} />)
  async function press(key: string, ticksAfter: number) {
    game.keyDown(key)
    await game.step()
    game.keyUp(key)
    await game.step(ticksAfter)
  }
  await game.step(30)
  return { game, world, press, steps: () => world.resource(Walk).steps }
}

const PLACES = ['outside', 'in the scene', 'unless paused'] as const

test.each(PLACES)('a rewind stops at a restart, time and again (mounted %s)', async (where) => {
  const { game, world, press, steps } = await start(where)
  await press('KeyN', 10)
  for (let round = 0; round < 2; round++) {
    game.keyDown('KeyR')
    await game.step(20)
    expect([world.resource(Run).attempt, steps()]).toEqual([2, 0])
    game.keyUp('KeyR')
    await game.step(10)
  }
})

test.each(PLACES)('a rewind leaps over a pause that is longer than its history (mounted %s)', async (where) => {
  const { game, world, press, steps } = await start(where)
  await press('Escape', 400)
  await press('Escape', 10)
  game.keyDown('KeyR')
  await game.step(2)
  for (let frame = 0; frame < 15; frame++) {
    const before = steps()
    await game.step()
    expect(world.resource(Freeze).active).toBe(false)
    expect(steps()).toBeLessThan(before)
  }
  expect(steps()).toBeLessThan(10)
})

test('a hit-stop is no pause, and the history ends once the game is played without the tag', async () => {
  const { game, world, press } = await start('outside')
  await press('KeyH', 20)
  expect(getHistory(world).ticksAgo(30)).toBe(world.tick - 30)
  await game.rerender(<Level where="nowhere" />)
  await game.step(2)
  expect(getHistory(world).bytes).toBe(0)
})
