import {
  Camera2D,
  defineResource,
  Entity,
  FollowCamera,
  playSequence,
  Scene,
  skipToEnd,
  Step,
  useResource,
} from 'playset'
import type { World } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test } from 'vitest'

const Stage = defineResource('CutsceneStage', { level: 0, height: 180 })

const CUTSCENE = [
  Step.set('eye', FollowCamera, { target: 'boss' }),
  Step.together(
    Step.tween('eye', Camera2D, { height: 100 }),
    Step.tween('eye', FollowCamera, { lookOffset: { x: 40 } }),
  ),
  Step.wait(1),
  Step.set('eye', FollowCamera, { target: 'hero' }),
]

function Level() {
  const { level, height } = useResource(Stage)
  return (
    <Scene key={level}>
      <Entity name="hero" />
      <Entity name="boss" />
      <Entity name="eye">
        <Camera2D height={height} />
        <FollowCamera target="hero" />
      </Entity>
    </Scene>
  )
}

async function start() {
  const game = await renderGame(<Level />, { tickRate: 10 })
  onTestFinished(() => game.unmount())
  return game
}

const lensOf = (world: World) => world.get(world.find('eye')!, Camera2D)

function shotOf(world: World) {
  const { target, lookOffset } = world.get(world.find('eye')!, FollowCamera)
  return [lensOf(world).height, lookOffset.x, target]
}

test("a restore to any tick of a cutscene gives that tick's camera, from any other", async () => {
  const { world, step } = await start()
  const moments = [{ save: world.snapshot(), shot: shotOf(world) }]
  playSequence(world, CUTSCENE)
  for (let i = 0; i < 4; i++) {
    await step(7)
    moments.push({ save: world.snapshot(), shot: shotOf(world) })
  }
  expect([0, 2, 4].map((at) => moments[at].shot)).toEqual([
    [180, 0, 'hero'],
    [100, 40, 'boss'],
    [100, 40, 'hero'],
  ])
  for (const from of moments) {
    for (const { save, shot } of moments) {
      world.restore(from.save)
      world.restore(save)
      expect(shotOf(world)).toEqual(shot)
    }
  }
})

test('it does so in another session, where the camera has another number or is not mounted yet', async () => {
  const first = await start()
  first.world.resource(Stage).level = 1
  await first.step()
  const before = first.world.snapshot()
  playSequence(first.world, CUTSCENE)
  await first.step(14)
  const { world } = await start()
  world.restore(first.world.snapshot())
  expect(shotOf(world)).toEqual([100, 40, 'boss'])
  expect(world.hash()).toBe(first.world.hash())
  world.restore(before)
  expect(shotOf(world)).toEqual([180, 0, 'hero'])
})

test('what the player or a prop has written since is left alone, and no camera write is hashed', async () => {
  const { world, step } = await start()
  const save = world.snapshot()
  const stop = world.addSystem(() => void Object.assign(lensOf(world), { zoom: 2, height: 90 }))
  await step()
  stop()
  const hash = world.hash()
  lensOf(world).zoom = 3
  expect(world.hash()).toBe(hash)
  world.resource(Stage).height = 240
  await step()
  world.restore(save)
  expect(lensOf(world)).toMatchObject({ zoom: 3, height: 180 })
})

test('a cutscene that is started and skipped between ticks is undone too', async () => {
  const { world } = await start()
  const save = world.snapshot()
  skipToEnd(world, playSequence(world, CUTSCENE))
  expect(shotOf(world)).toEqual([100, 40, 'hero'])
  world.restore(save)
  expect(shotOf(world)).toEqual([180, 0, 'hero'])
})
