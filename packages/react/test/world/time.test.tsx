import {
  defineComponent,
  defineEvent,
  defineResource,
  Entity,
  Lifetime,
  Scene,
  Transform,
  useEvent,
  useResource,
  useSystem,
  type EntityTick,
} from 'playset'
import { useState } from 'react'
import { expect, test } from 'vitest'
import { deferred, forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()

const Level = defineResource('Level', { number: 0 })
const Next = defineEvent('Next')
const Marker = defineComponent('Marker', { n: 0 })

const marker = (n: number) => (
  <Entity key={n}>
    <Marker n={n} />
  </Entity>
)
const ByResource = () => marker(useResource(Level).number)
function ByState() {
  const [n, setN] = useState(0)
  useEvent(Next, () => setN(n + 1))
  return marker(n)
}

type Played = Awaited<ReturnType<typeof play>>
const ways: [string, (played: Played) => unknown][] = [
  ['game.step', ({ game }) => game.step(5)],
  ['one long frame', ({ game }) => game.frame(5 / 60)],
  ['world.step', ({ world }) => world.step(5)],
  ['world.advance', ({ world }) => world.advance(5 / 60)],
]

for (const Subject of [ByResource, ByState]) {
  test.each(ways)(`${Subject.name}: React commits before the next tick, through %s`, async (_, runFiveTicks) => {
    const played = await play(<Subject />)
    const seen: number[] = []
    played.world.addSystem(({ world }) => {
      world.query(Marker).each((_entity, { n }) => seen.push(n))
      world.resource(Level).number++
      world.emit(Next)
    })
    await runFiveTicks(played)
    expect(seen).toEqual([0, 1, 2, 3, 4])
  })
}

test.each(ways)('a write just before %s is committed ahead of the first tick', async (_, runFiveTicks) => {
  const played = await play(<ByResource />)
  const seen: number[] = []
  played.world.addSystem(({ world }) => world.query(Marker).each((_entity, { n }) => seen.push(n)))
  played.world.resource(Level).number = 7
  await runFiveTicks(played)
  expect(seen).toEqual([7, 7, 7, 7, 7])
})

test('no tick runs when that commit starts a load that holds the clock', async () => {
  const Levels = () => useResource(Level).number > 0 && <Scene preload={['/map.bin']} />
  const [stepped, advanced] = await Promise.all(
    [0, 1].map(() => play(<Levels />, { read: () => deferred<Uint8Array>().promise })),
  )
  stepped.world.resource(Level).number = advanced.world.resource(Level).number = 1
  expect(() => stepped.world.step()).toThrow(expect.objectContaining({ code: 'WORLD_LOADING' }))
  expect([advanced.world.advance(0.1), stepped.world.tick]).toEqual([0, 0])
})

test('30, 60 and 144 frames a second give the same state', async () => {
  const wander = ({ world, entity }: EntityTick) => void (world.get(entity, Transform).position.x += world.random())
  function Respawning() {
    const [life, setLife] = useState(0)
    return (
      <Entity key={life} onUpdate={wander} onDestroy={() => setLife(life + 1)}>
        <Lifetime seconds={0.11} />
      </Entity>
    )
  }
  function Waves() {
    useSystem(({ world }) => void (world.resource(Level).number += Number(world.random() < 0.2)))
    const { number } = useResource(Level)
    return Array.from({ length: number }, (_, n) => <Respawning key={n} />)
  }
  const states = []
  for (const rate of [30, 60, 144]) {
    const { game, world } = await play(<Waves />, { seed: 3 })
    for (let frame = 0; frame < rate; frame++) await game.frame(1 / rate)
    const entities = world.query(Transform).entities.map((entity) => [entity, world.get(entity, Transform).position.x])
    states.push({ tick: world.tick, entities, random: world.random() })
  }
  expect([states[0].tick, states[0].entities.length > 5]).toEqual([60, true])
  expect(states).toEqual([states[0], states[0], states[0]])
})
