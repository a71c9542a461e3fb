import {
  Animator,
  Area,
  CharacterBody,
  Collider,
  defineComponent,
  defineResource,
  DirectionalLight,
  Entity,
  FollowCamera,
  KinematicBody,
  Md2Character,
  MeshRenderer,
  Scene,
  Transform,
  useResource,
  wasd,
  type EntityTick,
} from 'playset'
import { StrictMode } from 'react'
import { expect, test } from 'vitest'
import { FILES } from '../../../core/test/animation/models.js'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { readFrom } from '../support/files.js'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()

const Coin = defineComponent('Coin', { worth: 1 })
const Score = defineResource('Score', { points: 0 })

function run({ world, entity, input }: EntityTick) {
  const move = input.vector('move')
  const body = world.get(entity, CharacterBody)
  body.velocity.x = move.x * 5
  body.velocity.z = -move.y * 5
  world.get(entity, Animator).clip = move.x || move.y ? 'run' : 'stand'
}

test('a hero runs over a coin and scores it once', async () => {
  const shown = new Set<number>()
  const Hud = () => (shown.add(useResource(Score).points), null)
  const { read } = readFrom({ ...FILES, '/hero.pcx': buildPcx([[[0, 0, 0]]]) })
  const { game, world, errors, named } = await play(
    <StrictMode>
      <Hud />
      <Entity>
        <DirectionalLight direction={[-0.4, -1, -0.3]} />
      </Entity>
      <Entity>
        <FollowCamera target="hero" offset={[0, 6, 8]} />
      </Entity>
      <Scene>
        <Entity name="hero" onUpdate={run}>
          <Md2Character src="/hero.md2" skin="/hero.pcx" />
          <CharacterBody />
          <Collider shape="circle" radius={0.4} layer="player" />
        </Entity>
        <Entity groups={['coins']}>
          <Transform position={[3, 0.5, 0]} />
          <MeshRenderer shape="sphere" color="gold" />
          <Coin worth={5} />
          <Area />
          <Collider
            shape="circle"
            radius={0.5}
            mask={['player']}
            onEnter={({ world, entity }) => {
              world.resource(Score).points += world.get(entity, Coin).worth
              world.destroyLater(entity)
            }}
          />
        </Entity>
      </Scene>
    </StrictMode>,
    { actions: { move: wasd }, collisionPlane: 'xz', read },
  )
  game.keyDown('KeyD')
  await game.step(25)
  expect(world.resource(Score).points).toBe(0)
  await game.step(1)
  expect([world.resource(Score).points, world.group('coins')]).toEqual([5, []])
  await game.step(34)
  expect(world.get(named('hero'), Transform).position.x).toBeCloseTo(5)
  expect([[...shown], errors]).toEqual([[0, 5], []])
})

test('onEnter and onExit follow props, and the survivor hears of an unmount', async () => {
  const heard: string[] = []
  const scene = (label: string, crate?: { x: number; layer: string }) => (
    <StrictMode>
      <Entity>
        <Area />
        <Collider
          shape="polygon"
          points={[
            [-2, -2],
            [2, -2],
            [2, 2],
            [0, 1],
            [-2, 2],
          ]}
          mask={['crates']}
          onEnter={({ world, other, normal }) => heard.push(`${label}: enter ${world.nameOf(other)} ${normal.x}`)}
          onExit={({ world, other }) => heard.push(`${label}: exit ${world.isAlive(other) ? 'living' : 'gone'}`)}
        />
      </Entity>
      {crate && (
        <Entity name="crate">
          <Transform position={[crate.x, 0, 0]} />
          <Collider layer={crate.layer} onExit={() => heard.push('crate: exit')} />
          <KinematicBody />
        </Entity>
      )}
    </StrictMode>
  )
  const { game, errors } = await play(scene('start'))
  async function show(...props: Parameters<typeof scene>) {
    await game.rerender(scene(...props))
    await game.step(2)
    return heard.splice(0)
  }
  expect(await show('a', { x: 2.4, layer: 'crates' })).toEqual(['a: enter crate -1'])
  expect(await show('b', { x: 2.4, layer: 'crates' })).toEqual([])
  expect(await show('c', { x: 9, layer: 'crates' })).toEqual(['c: exit living', 'crate: exit'])
  expect(await show('d', { x: -2.4, layer: 'ghosts' })).toEqual([])
  expect(await show('e', { x: -2.4, layer: 'crates' })).toEqual(['e: enter crate 1'])
  expect(await show('f')).toEqual(['f: exit gone'])
  expect(errors).toEqual([])
})
