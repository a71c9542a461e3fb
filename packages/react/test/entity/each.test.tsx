import { defineComponent, Each, Entity, Transform, useEntity, useSystem, useUpdate } from 'playset'
import { expect, test, vi } from 'vitest'
import { forbidConsoleErrors, play, xyz } from '../testing/harness.js'

forbidConsoleErrors()

const Enemy = defineComponent('Enemy')
const Glow = defineComponent('Glow', { power: 1 })
const badges = (
  <Each of={[Enemy]}>
    {() => (
      <>
        <Glow power={2} />
        <Entity>
          <Entity />
        </Entity>
      </>
    )}
  </Each>
)

test('adds tags and presentation-only children for as long as an entity matches', async () => {
  const { game, world } = await play(badges)
  const enemy = world.spawn(Enemy)
  await game.step(0)
  expect([world.get(enemy, Glow).power, world.children(enemy), world.children(-1)]).toEqual([2, [-1], [-2]])
  world.remove(enemy, Enemy)
  await game.step(0)
  expect([world.has(enemy, Glow), world.query(Transform).entities]).toEqual([false, [enemy]])
})

test('gives back a component that the entity already had as it found it', async () => {
  const { game, world } = await play(<Each of={[Enemy]}>{() => <Transform scale={5} />}</Each>)
  const enemy = world.spawn(Enemy, [Transform, { scale: 2 }])
  await game.step(0)
  const transform = world.get(enemy, Transform)
  expect(transform.scale.x).toBe(5)
  transform.position.x = 7
  world.remove(enemy, Enemy)
  await game.step(0)
  expect([xyz(transform.scale), transform.position.x]).toEqual([[2, 2, 2], 7])
})

test('never shifts the numbers or order of simulated entities', async () => {
  function Waves() {
    useSystem(({ world }) => {
      world.spawn(Enemy)
      for (const enemy of world.query(Enemy).entities) if (world.random() < 0.1) world.destroyLater(enemy)
    })
    return null
  }
  const history = async (presented: boolean) => {
    const { game, world } = await play(
      <>
        <Waves />
        {presented && badges}
      </>,
    )
    await game.step(80)
    return world.query(Enemy).entities
  }
  const bare = await history(false)
  expect(bare.length).toBeGreaterThan(3)
  expect(await history(true)).toEqual(bare)
})

test('renders only the newcomer, in which the entity hooks work', async () => {
  const updated: number[] = []
  function Behaviour() {
    const own = useEntity()
    useUpdate(({ entity }) => void updated.push(entity, own.current))
    return null
  }
  const render = vi.fn((_entity: Entity) => <Behaviour />)
  const { game, world } = await play(<Each of={[Enemy]}>{render}</Each>)
  for (let n = 0; n < 2; n++) {
    world.spawn(Enemy)
    await game.step()
  }
  expect([render.mock.calls.flat(), updated]).toEqual([
    [1, 2],
    [1, 1, 1, 1, 2, 2],
  ])
})
