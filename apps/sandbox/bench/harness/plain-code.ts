import * as bitecs from 'bitecs'
import { createWorld, defineComponent, Transform, vec3 } from 'playset/core'
import { times } from './cube-field.js'
import { race } from './measure.js'
import { checkEqual, type Row } from './row.js'

// Loops as people first write them, with nothing hoisted on either side.

const COUNT = 100_000
const ROUNDS = { warmUp: 100, samples: 61, runsPerSample: 5 }

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0)

async function moveByEach(): Promise<Row> {
  const Flight = defineComponent('Flight', { velocity: vec3() })
  const world = createWorld()
  const seconds = 1 / world.tickRate
  const objects = times(COUNT, (n) => ({
    position: { x: n + 0.5, y: 0.5, z: 0.5 },
    velocity: { x: 1.5, y: (n % 9) + 0.5, z: -0.5 },
  }))
  const entities = objects.map(({ position, velocity }) =>
    world.spawn([Transform, { position }], [Flight, { velocity }]),
  )
  world.addSystem(({ dt }) => {
    world.query(Transform, Flight).each((_, { position }, { velocity }) => {
      position.x += velocity.x * dt
      position.y += velocity.y * dt
      position.z += velocity.z * dt
    })
  })
  const moveObjects = (): void => {
    objects.forEach(({ position, velocity }) => {
      position.x += velocity.x * seconds
      position.y += velocity.y * seconds
      position.z += velocity.z * seconds
    })
  }
  const ms = await race({ playset: { run: () => world.step() }, plain: { run: moveObjects } }, ROUNDS)
  checkEqual('positions', {
    playset: sum(entities.map((entity) => world.worldPosition(entity)).map(({ x, y, z }) => x + y + z)),
    plain: sum(objects.map(({ position: { x, y, z } }) => x + y + z)),
  })
  const work = 'Move 100k by each, as a whole tick'
  return { work, unit: 'ms', playset: ms.playset, against: 'a loop over plain objects', value: ms.plain, atMost: 1 }
}

async function moveByNamedColumns(): Promise<Row> {
  const Place = defineComponent('Place', { x: 0, y: 0 })
  const Pace = defineComponent('Pace', { x: 0, y: 0 })
  const world = createWorld()
  const peerWorld = bitecs.createWorld()
  // bitecs numbers its entities from 1.
  const PeerPlace = { x: new Float64Array(COUNT + 1), y: new Float64Array(COUNT + 1) }
  const PeerPace = { x: new Float64Array(COUNT + 1), y: new Float64Array(COUNT + 1) }
  for (let n = 0; n < COUNT; n++) {
    world.spawn(Place, [Pace, { x: n % 9, y: 2 }])
    const entity = bitecs.addEntity(peerWorld)
    bitecs.addComponents(peerWorld, entity, [PeerPlace, PeerPace])
    PeerPace.x[entity] = n % 9
    PeerPace.y[entity] = 2
  }
  const move = (): void => {
    const moving = world.query(Place, Pace)
    const place = moving.columns(Place)
    const pace = moving.columns(Pace)
    for (let n = 0; n < moving.count; n++) {
      const i = moving.indices[n]
      place.x[i] += pace.x[i]
      place.y[i] += pace.y[i]
    }
  }
  const movePeer = (): void => {
    const moving = bitecs.query(peerWorld, [PeerPlace, PeerPace])
    for (let n = 0; n < moving.length; n++) {
      const i = moving[n]
      PeerPlace.x[i] += PeerPace.x[i]
      PeerPlace.y[i] += PeerPace.y[i]
    }
  }
  const ms = await race({ playset: { run: move }, bitecs: { run: movePeer } }, ROUNDS)
  const { x, y } = world.store(Place).columns
  checkEqual('positions', { playset: sum(x) + sum(y), bitecs: sum(PeerPlace.x) + sum(PeerPlace.y) })
  const work = 'Move 100k through columns, with the fields named in the loop'
  return { work, unit: 'ms', playset: ms.playset, against: 'bitecs', value: ms.bitecs, atMost: 1.15 }
}

export async function plainCodeRows(): Promise<Row[]> {
  return [await moveByEach(), await moveByNamedColumns()]
}
