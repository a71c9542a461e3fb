import * as bitecs from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { createWorld, defineComponent, TileMap, Transform, vec3, type World } from 'playset'
import { race } from '../harness/measure.js'
import { checkEqual, type Row } from '../harness/row.js'

// Each entity has a whole Transform and a velocity: 16 numbers.

const Motion = defineComponent('Motion', { velocity: vec3() })

function crowd(count: number): World {
  const world = createWorld()
  for (let n = 0; n < count; n++) world.spawn([Transform, { position: [n, 1, 2] }], [Motion, { velocity: [3, n, 4] }])
  return world
}

function contenders(world: World): Record<'snapshot' | 'restore', { run(): void }> {
  const bytes = world.snapshot()
  return { snapshot: { run: () => void world.snapshot() }, restore: { run: () => world.restore(bytes) } }
}

/** A world with a map from an array, which is one large value that never changes. */
async function mapRows(): Promise<Row[]> {
  const world = createWorld()
  const tiles = Array.from({ length: 1024 }, (_row, y) => Array.from({ length: 1024 }, (_cell, x) => (x * y) % 7))
  world.spawn([TileMap, { tiles }])
  await world.ready()
  world.step()
  const bytes = world.snapshot()
  const all = { ...contenders(world), hash: { run: () => void world.hash() }, copy: { run: () => void bytes.slice() } }
  const ms = await race(all, { warmUp: 5, samples: 11, runsPerSample: 3 })
  const work = 'a map of 1,024 × 1,024 tiles from an array'
  const against = { unit: 'ms', against: 'a copy of its bytes', value: ms.copy }
  return [
    { work: `Snapshot ${work}`, playset: ms.snapshot, ...against },
    { work: `Restore ${work}`, playset: ms.restore, ...against },
    { work: `Hash ${work}`, playset: ms.hash, ...against },
  ]
}

export default async function saves(): Promise<Row[]> {
  const COUNT = 10_000
  const world = crowd(COUNT)
  const bytes = world.snapshot()

  const columns = Object.fromEntries(Array.from({ length: 16 }, (_, i) => [`n${i}`, new Float64Array(COUNT + 1)]))
  const [source, target] = [bitecs.createWorld(), bitecs.createWorld()]
  for (let n = 0; n < COUNT; n++) {
    const entity = bitecs.addEntity(source)
    bitecs.addComponent(source, entity, columns)
    columns.n0[entity] = n
  }
  const serialize = createSnapshotSerializer(source, [columns])
  const deserialize = createSnapshotDeserializer(target, [columns])
  const packet = serialize()
  const ids = deserialize(packet)

  const large = contenders(crowd(COUNT * 10))
  const ms = await race({
    ...contenders(world),
    copy: { run: () => void bytes.slice() },
    serialize: { run: () => void serialize() },
    deserialize: { run: () => void deserialize(packet, ids) },
    largeSnapshot: large.snapshot,
    largeRestore: large.restore,
  })
  checkEqual('restored positions', {
    playset: world.query(Motion).entities.reduce((sum, entity) => sum + world.get(entity, Transform).position.x, 0),
    bitecs: [...ids.values()].reduce((sum, entity) => sum + columns.n0[entity], 0),
  })

  const rows = (work: string, playset: number, theirs: number, tenfold: number): Row[] => [
    { work: `${work} 10k entities`, unit: 'ms', playset, against: 'a copy of its bytes', value: ms.copy, atMost: 5 },
    { work: `${work} 10k entities`, unit: 'ms', playset, against: 'bitecs', value: theirs, atLeast: 1 },
    { work: `${work} 100k entities`, unit: 'ms', playset: tenfold, against: '10k', value: playset, atMost: 12 },
  ]
  return [
    ...rows('Snapshot', ms.snapshot, ms.serialize, ms.largeSnapshot),
    ...rows('Restore', ms.restore, ms.deserialize, ms.largeRestore),
    ...(await mapRows()),
  ]
}
