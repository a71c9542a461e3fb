import {
  Area,
  CharacterBody,
  Collider,
  CollisionEnter,
  defineComponent,
  defineResource,
  Each,
  Entity,
  NavAgent,
  raycast,
  RigidBody,
  Transform,
  useSystem,
} from 'playset'
import type { ReactNode } from 'react'
import { expect, test, vi } from 'vitest'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()

const Marked = defineComponent('Marked')
const Halo = defineComponent('Halo', {}, { requires: [Collider] })
const Seen = defineResource('Seen', { total: 0 })

function Level({ shape, children }: { shape: 'rect' | 'box'; children?: ReactNode }) {
  useSystem(({ world }) => {
    const hit = raycast(world, { origin: [20, 0, 0], direction: [-1, 0, 0] })
    world.resource(Seen).total += world.events(CollisionEnter).length + (hit?.distance ?? 0)
  })
  return (
    <>
      <Entity name="hero">
        <CharacterBody velocity={[6, 0, 0]} />
        <Collider shape={shape} />
      </Entity>
      <Entity name="marker">
        <Transform position={[2, 0, 0]} />
      </Entity>
      <Entity name="wall">
        <Transform position={[5, 0, 0]} />
        <Entity>
          <Collider shape={shape} />
        </Entity>
      </Entity>
      <Entity name="walker">
        <Transform position={[2, -2, 0]} />
        <NavAgent destination={[2, 4]} />
      </Entity>
      {children}
    </>
  )
}

async function hashesOf(shape: 'rect' | 'box', marked: string, lent?: ReactNode): Promise<string[]> {
  const { game, world, errors } = await play(
    <Level shape={shape}>{lent && <Each of={[Marked]}>{() => lent}</Each>}</Level>,
  )
  const hashes: string[] = []
  world.add(world.find(marked)!, Marked)
  for (let round = 0; round < 6; round++) {
    await game.step(10)
    hashes.push(world.hash())
    if (round === 1) world.restore(world.snapshot())
    if (round === 4) world.remove(world.find(marked)!, Marked)
  }
  expect(errors).toEqual([])
  return hashes
}

test.each<[string, 'rect' | 'box', string, () => ReactNode]>([
  ['a 2D collider', 'rect', 'marker', () => <Collider />],
  ['a 3D collider', 'box', 'marker', () => <Collider shape="box" />],
  ['an area', 'rect', 'wall', () => <Area />],
  ['a character', 'rect', 'wall', () => <CharacterBody velocity={[0, 9, 0]} />],
  ['a rigid body', 'box', 'wall', () => <RigidBody />],
  ['an agent', 'rect', 'wall', () => <NavAgent destination={[9, 9]} />],
  ['an agent with a body', 'rect', 'walker', () => <CharacterBody />],
  [
    'a collider on a child',
    'rect',
    'hero',
    () => (
      <Entity>
        <Collider size={3} />
      </Entity>
    ),
  ],
  ['a prefab with a collider', 'rect', 'marker', () => <Halo />],
])('%s that <Each> adds leaves the game as it is', async (_, shape, marked, lent) => {
  expect(await hashesOf(shape, marked, lent())).toEqual(await hashesOf(shape, marked))
})

test.each(['rect', 'box'] as const)(
  'a %s that <Each> adds hears of simulated ones by its own listeners',
  async (shape) => {
    const [onEnter, onExit] = [vi.fn(), vi.fn()]
    await hashesOf(shape, 'marker', <Collider shape={shape} onEnter={onEnter} onExit={onExit} />)
    for (const listener of [onEnter, onExit]) {
      expect(listener.mock.calls.map(([{ entity, other }]) => [entity, other])).toEqual([[2, 1]])
    }
  },
)
