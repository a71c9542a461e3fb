import {
  cellCenter,
  Collider,
  createWorld,
  getTile,
  NavAgent,
  setTile,
  TileMap,
  Transform,
  type World,
} from 'playset/core'
import { times } from '../harness/cube-field.js'
import { median, race, type Contender } from '../harness/measure.js'
import { checkEqual, type Row } from '../harness/row.js'

const COUNT = 2000
/** In tiles. */
const MAP_SIDE = 200
/** The first search is spread over at most 130 ticks. These include the first that uses its result. */
const SEARCH_TICKS = 131

/** A crowd among pillars, after a target that circles the middle of its square. */
function chase(size: number): Contender & { chasing(): number } {
  const world = createWorld()
  const side = Math.sqrt(size * 3)
  const anywhere = (): number[] => [world.random() * side, world.random() * side]
  times(size / 20, () => world.spawn([Transform, { position: anywhere() }], [Collider, { shape: 'circle' }]))
  const target = world.spawn(Transform)
  world.addSystem(() => {
    const { position } = world.get(target, Transform)
    position.x = 0.5 * side + Math.cos(world.tick / 300) * 20
    position.y = 0.5 * side + Math.sin(world.tick / 300) * 20
  })
  const values = { target, speed: 2, radius: 0.4, turnSpeed: 9 }
  const agents = times(size, () => world.spawn([Transform, { position: anywhere() }], [NavAgent, values]))
  return {
    run: () => world.step(),
    chasing: () => agents.filter((agent) => world.get(agent, NavAgent).remainingDistance > 0).length,
  }
}

/** In the larger crowd each agent has more work, as few can see the target. */
async function tenfold(): Promise<Row> {
  const [few, many] = [chase(COUNT), chase(COUNT * 10)]
  const ms = await race({ few, many }, { warmUp: 20, samples: 11, runsPerSample: 3 })
  checkEqual('agents that chase', { wanted: COUNT * 10, few: few.chasing() * 10, many: many.chasing() }, 0.01)
  const work = 'Tick of 20,000 nav agents after one target, at the same density'
  return { work, unit: 'ms', playset: ms.many, against: '2,000', value: ms.few, atMost: 15 }
}

/** A map in which a quarter of the tiles, at random, are solid: about as many walls as a map of its size can have. */
async function rubble(): Promise<World> {
  const dice = createWorld({ capacity: 1 })
  const isOpenEdge = (n: number): boolean => (n + 3) % MAP_SIDE < 6
  const data = times(MAP_SIDE ** 2, (n) => (!isOpenEdge(n) && dice.random() < 0.25 ? 1 : 0))
  const [size, tile] = [
    { width: MAP_SIDE, height: MAP_SIDE },
    { tilewidth: 16, tileheight: 16 },
  ]
  const tilesets = [{ firstgid: 1, name: 'rock', image: 'rock.png', tilecount: 1, columns: 1, ...tile }]
  const map = { type: 'map', ...size, ...tile, tilesets, layers: [{ type: 'tilelayer', name: 'Walls', ...size, data }] }
  const world = createWorld({ read: () => new TextEncoder().encode(JSON.stringify(map)) })
  world.setName(world.spawn([TileMap, { src: '/rubble.tmj', collide: { Walls: 'solid' } }]), 'map')
  await world.ready()
  world.step()
  return world
}

function timeOf(run: () => void): number {
  const start = performance.now()
  run()
  return performance.now() - start
}

function timeEdits(world: World): number[] {
  return times(41, (n) =>
    timeOf(() => {
      const [x, y] = [5 + ((n * 73) % 190), 5 + ((n * 41) % 190)]
      setTile(world, 'map', 'Walls', x, y, getTile(world, 'map', 'Walls', x, y) ? 0 : 1)
      world.step()
    }),
  )
}

/** The agent joins a running game, so nothing can be done for it at load, and none of the code has run before. */
async function acrossAMap(): Promise<Row[]> {
  const world = await rubble()
  const [position, destination] = [MAP_SIDE - 2, 1].map((cell) => cellCenter(world, 'map', cell, cell))
  const agent = world.spawn([Transform, { position }], [NavAgent, { destination, speed: 60, radius: 7 }])
  let walked = 0
  const timeTick = (): number => {
    const ms = timeOf(() => world.step())
    const { x, y } = world.get(agent, NavAgent).velocity
    walked += Math.sqrt(x * x + y * y) / 60
    return ms
  }
  const searching = times(SEARCH_TICKS, timeTick)
  checkEqual('the way walked during the search', { wanted: SEARCH_TICKS, walked }, 0.05)
  const usual = median(times(101, timeTick))
  const edits = timeEdits(world)
  if (!world.get(agent, NavAgent).reachable) throw new Error('The agent found no way across the map.')
  const work = 'A way across a 200 × 200 tile map of rubble'
  const target = { unit: 'ms', against: 'a usual tick', value: usual, atMost: 4 }
  return [
    { work: `${work}: the worst tick of the first search`, playset: Math.max(...searching), ...target },
    { work: `${work}: the median tick of that search`, playset: median(searching), ...target },
    { work: `${work}: a tick with a setTile`, playset: median(edits), ...target },
    { work: `${work}: the worst tick with a setTile`, playset: Math.max(...edits), ...target },
  ]
}

export default async function navigation(): Promise<Row[]> {
  return [...(await acrossAMap()), await tenfold()]
}
