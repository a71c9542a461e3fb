import {
  Animator,
  CharacterBody,
  Collider,
  createWorld,
  Freeze,
  Lifetime,
  NavAgent,
  Sprite,
  Transform,
} from 'playset/core'
import { expect, test } from 'vitest'

function stateAfter(frozenTicks: number) {
  const world = createWorld()
  const runner = world.spawn([CharacterBody, { velocity: [3, 0, 0] }], Collider, [Lifetime, { seconds: 0.5 }])
  const chaser = world.spawn(
    [Transform, { position: [0, 9, 0] }],
    [NavAgent, { target: runner }],
    [Sprite, { src: 'a.png', clips: { walk: { first: 0, last: 9 } } }],
  )
  world.step(10)
  world.resource(Freeze).active = true
  world.step(frozenTicks)
  world.resource(Freeze).active = false
  world.step(10)
  const { seconds } = world.get(runner, Lifetime)
  return [world.worldPosition(runner), world.worldPosition(chaser), world.get(chaser, Animator).time, seconds]
}

test('after a freeze, bodies, agents, clips and lifetimes go on as if there had been none', () => {
  const [runner, , time] = stateAfter(0)
  expect([runner, time]).toEqual([{ x: expect.closeTo(1), y: 0, z: 0 }, expect.closeTo(1 / 3)])
  expect(stateAfter(100)).toEqual(stateAfter(0))
})
