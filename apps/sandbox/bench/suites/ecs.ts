import { createWorld } from 'playset/core'
import { times } from '../harness/cube-field.js'
import { bitecsEcs, kootaEcs, playsetEcs, type Ecs } from '../harness/ecs-contenders.js'
import { race, type Contender } from '../harness/measure.js'
import { plainCodeRows } from '../harness/plain-code.js'
import { checkEqual, type Row } from '../harness/row.js'

// Two rows sit on their targets, and either side can come up in a run. Moving through fresh columns is the same loop
// over typed arrays as in bitecs. Each spawn writes a whole Transform of 20 numbers, where the bitecs entity has 3.

const MOVING = 100_000
const CHURNED = 10_000

const speedOf = (n: number): number => 1 + (n % 9)

function each<Name extends string, From, To>(from: Record<Name, From>, make: (item: From) => To): Record<Name, To> {
  return Object.fromEntries(Object.entries<From>(from).map(([name, item]) => [name, make(item)])) as Record<Name, To>
}

/** What long play leaves: twice the entities, of which a random half move, having started to in random order. */
function populateChurned(ecs: Ecs): void {
  const dice = createWorld({ capacity: 1 })
  const shuffled = times(MOVING * 2, () => ({ entity: ecs.spawn(0), key: dice.random() })).toSorted(
    (a, b) => a.key - b.key,
  )
  shuffled.slice(0, MOVING).forEach(({ entity }, n) => ecs.addVelocity(entity, speedOf(n)))
}

async function move(work: string, populate: (ecs: Ecs) => void): Promise<Row[]> {
  const all = { playset: playsetEcs(), bitecs: bitecsEcs(), koota: kootaEcs() }
  Object.values(all).forEach(populate)
  const ms = await race(
    each(all, (ecs): Contender => ({ run: () => ecs.move() })),
    { warmUp: 100, samples: 61, runsPerSample: 10 },
  )
  checkEqual(
    'positions',
    each(all, (ecs) => ecs.checksum()),
  )
  const peers = ['bitecs', 'koota'] as const
  return peers.map((peer) => ({ work, unit: 'ms', playset: ms.playset, against: peer, value: ms[peer], atLeast: 1 }))
}

/** `cycle` gives the number of moving entities at its peak. koota sits out, as its removals are quadratic. */
async function churn(work: string, cycle: typeof addAndRemove): Promise<Row> {
  const all = each({ playset: playsetEcs(), bitecs: bitecsEcs() }, (ecs) => {
    const entities = times(CHURNED, () => ecs.spawn(0))
    const contender = { peak: 0, run: () => (contender.peak = cycle(ecs, entities) - ecs.settle()) }
    return contender
  })
  const ms = await race(all, { warmUp: 10, runsPerSample: 2 })
  checkEqual('entities that came and went', { expected: CHURNED, ...each(all, ({ peak }) => peak) })
  return { work, unit: 'ms', playset: ms.playset, against: 'bitecs', value: ms.bitecs, atLeast: 3 }
}

function addAndRemove(ecs: Ecs, entities: number[]): number {
  for (const entity of entities) ecs.addVelocity(entity, 2.5)
  const peak = ecs.settle()
  for (const entity of entities) ecs.removeVelocity(entity)
  return peak
}

function spawnAndDestroy(ecs: Ecs, entities: number[]): number {
  for (let n = 0; n < entities.length; n++) entities[n] = ecs.spawn(2.5)
  const peak = ecs.settle()
  for (const entity of entities) ecs.destroy(entity)
  return peak
}

export default async function ecs(): Promise<Row[]> {
  return [
    ...(await plainCodeRows()),
    ...(await move('Move 100k through columns, fresh', (fresh) => times(MOVING, (n) => fresh.spawn(speedOf(n))))),
    ...(await move('Move 100k through columns, after churn', populateChurned)),
    await churn('Add a component with values to 10k entities, and remove it', addAndRemove),
    await churn('Spawn 10k entities with values, and destroy them', spawnAndDestroy),
  ]
}
