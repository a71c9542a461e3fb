import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly, type Vec3 } from 'navcat'
import { crowd, generateTiledNavMesh } from 'navcat/blocks'
import { Collider, createWorld, NavAgent, Transform, type Entity, type World } from 'playset/core'
import { BoxGeometry } from 'three'
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js'
import { median, race, type Contender } from '../harness/measure.js'
import { checkEqual, type Row } from '../harness/row.js'

const COUNT = 500
const GOALS = 20
const [RADIUS, HEIGHT, SPEED] = [0.4, 1.8, 2]
/** Each storey has ROOMS × ROOMS rooms. In units: the side of a room, a storey's height, and a doorway's width. */
const [ROOMS, ROOM, STOREY, DOORWAY] = [6, 12, 4, 2.4]
const SIDE = ROOMS * ROOM

interface Block {
  readonly position: Vec3
  readonly size: Vec3
  /** About z. */
  readonly tilt?: number
}

/** Rooms with a pillar and a doorway in each inner wall. In four of them a ramp leads up through the ceiling. */
function dungeon(): Block[] {
  const blocks: Block[] = [{ position: [SIDE / 2, -0.25, SIDE / 2], size: [SIDE, 0.5, SIDE] }]
  const length = (ROOM - DOORWAY) / 2
  for (let room = 0; room < ROOMS * ROOMS; room++) {
    const [column, row] = [room % ROOMS, Math.floor(room / ROOMS)]
    const [x, z] = [column * ROOM, row * ROOM]
    const hasRamp = column % 3 === 1 && row % 3 === 1
    const depth = hasRamp ? ROOM - 4 : ROOM
    blocks.push({ position: [x + ROOM / 2, STOREY - 0.15, z + ROOM - depth / 2], size: [ROOM, 0.3, depth] })
    if (hasRamp) {
      blocks.push({
        position: [x + 5.5, 1.85, z + 2.2],
        size: [Math.hypot(7, STOREY), 0.3, 3],
        tilt: Math.atan2(STOREY, 7),
      })
      blocks.push({ position: [x + 10.45, STOREY - 0.15, z + 2], size: [3.1, 0.3, 4] })
    }
    for (const y of [1.85, STOREY + 1.85]) {
      blocks.push({ position: [x + 4, y, z + 8], size: [1, 3.7, 1] })
      for (const along of [length / 2, ROOM - length / 2]) {
        if (column > 0) blocks.push({ position: [x, y, z + along], size: [0.6, 3.7, length] })
        if (row > 0) blocks.push({ position: [x + along, y, z], size: [length, 3.7, 0.6] })
      }
    }
  }
  return blocks
}

/** A free place in one of the rooms of both storeys. */
function placeIn(room: number, slot: number): Vec3 {
  const [column, row, storey] = [room % ROOMS, Math.floor(room / ROOMS) % ROOMS, Math.floor(room / ROOMS ** 2) % 2]
  return [column * ROOM + 6 + (slot % 3) * 1.5, storey * STOREY, row * ROOM + 6 + Math.floor(slot / 3) * 1.5]
}

const starts = Array.from({ length: COUNT }, (_, n) => placeIn(n, Math.floor(n / (2 * ROOMS ** 2))))
const goalOf = (n: number): Vec3 => placeIn((n % GOALS) * 25 + 3, 8)

/** The mean distance of the agents from their starts. */
function spread(places: readonly Vec3[]): number {
  return places.reduce((sum, place, n) => sum + Math.hypot(...place.map((v, i) => v - starts[n][i])), 0) / COUNT
}

async function playset(): Promise<Contender & { world: World; agents: Entity[]; spread(): number }> {
  const world = createWorld()
  for (const { position, size, tilt = 0 } of dungeon()) {
    world.spawn([Transform, { position, rotation: [0, 0, tilt] }], [Collider, { shape: 'box', size }])
  }
  const agents = starts.map((position, n) =>
    world.spawn(
      [Transform, { position }],
      [NavAgent, { destination: goalOf(n), radius: RADIUS, height: HEIGHT, speed: SPEED }],
    ),
  )
  await world.ready()
  const placeOf = (agent: Entity): Vec3 => {
    const { x, y, z } = world.worldPosition(agent)
    return [x, y, z]
  }
  return { world, agents, run: () => world.step(), spread: () => spread(agents.map(placeOf)) }
}

/** navcat's own crowd, with avoidance, on a mesh of the same cells and tiles. */
function navcat(): Contender & { spread(): number } {
  const boxes = dungeon().map(({ position, size, tilt = 0 }) =>
    new BoxGeometry(...size).rotateZ(tilt).translate(...position),
  )
  const { attributes, index } = mergeGeometries(boxes)
  const [cellSize, cellHeight] = [RADIUS / 4, RADIUS / 8]
  const { navMesh } = generateTiledNavMesh(
    { positions: attributes.position.array, indices: index!.array },
    {
      cellSize,
      cellHeight,
      tileSizeVoxels: 48,
      tileSizeWorld: 48 * cellSize,
      borderSize: 7,
      walkableRadiusVoxels: 4,
      walkableRadiusWorld: RADIUS,
      walkableClimbVoxels: 8,
      walkableClimbWorld: RADIUS,
      walkableHeightVoxels: Math.round(HEIGHT / cellHeight),
      walkableHeightWorld: HEIGHT,
      walkableSlopeAngleDegrees: 45,
      minRegionArea: 4,
      mergeRegionArea: 400,
      maxSimplificationError: 1.1,
      maxEdgeLength: 0,
      maxVerticesPerPoly: 6,
      detailSampleDistance: cellSize * 4,
      detailSampleMaxError: cellSize / 2,
    },
  )
  const { ANTICIPATE_TURNS, OBSTACLE_AVOIDANCE, SEPARATION } = crowd.CrowdUpdateFlags
  const group = crowd.create(RADIUS)
  const ids = starts.map((start, n) => {
    const id = crowd.addAgent(group, navMesh, [...start], {
      radius: RADIUS,
      height: HEIGHT,
      maxSpeed: SPEED,
      maxAcceleration: 40,
      collisionQueryRange: RADIUS * 6,
      separationWeight: 0.5,
      updateFlags: ANTICIPATE_TURNS | OBSTACLE_AVOIDANCE | SEPARATION,
      queryFilter: DEFAULT_QUERY_FILTER,
    })
    const goal = findNearestPoly(createFindNearestPolyResult(), navMesh, goalOf(n), [1, 1, 1], DEFAULT_QUERY_FILTER)
    crowd.requestMoveTarget(group, id, goal.nodeRef, goal.position)
    return id
  })
  // By default it plans for only a few agents in each tick, and most would stand about while they are timed.
  const { maxIterationsPerUpdate, maxIterationsPerAgent } = group
  group.maxIterationsPerUpdate = group.maxIterationsPerAgent = 1e9
  for (let tick = 0; tick < 2; tick++) crowd.update(group, navMesh, 1e-6)
  Object.assign(group, { maxIterationsPerUpdate, maxIterationsPerAgent })
  return {
    run: () => crowd.update(group, navMesh, 1 / 60),
    spread: () => spread(ids.map((id) => group.agents[id].position)),
  }
}

async function crowds(): Promise<Row> {
  const [ours, theirs] = [await playset(), navcat()]
  const ms = await race({ ours, theirs }, { warmUp: 60, samples: 21, runsPerSample: 4 })
  checkEqual('how far the agents got', { playset: ours.spread(), navcat: theirs.spread() }, 0.15)
  const work = 'Tick of 500 agents in a two-storey dungeon'
  return { work, unit: 'ms', playset: ms.ours, against: "navcat's crowd", value: ms.theirs, atMost: 1 }
}

/** Each tick after it opens is timed several times, and the worst median counts. */
async function door(): Promise<Row> {
  const { world, agents } = await playset()
  const position = [2 * ROOM, 1.85, 2.5 * ROOM]
  const leaf = world.spawn([Transform, { position }], [Collider, { shape: 'box', size: [0.3, 3.7, DOORWAY] }])
  const scout = world.spawn(
    [Transform, { position: [position[0] - 2, 0, position[2]] }],
    [
      NavAgent,
      { destination: [position[0] + 2, 0, position[2]], radius: RADIUS, height: HEIGHT, speed: 0, avoidOthers: false },
    ],
  )
  const timeTicks = (): number[] =>
    Array.from({ length: 24 }, () => {
      const start = performance.now()
      world.step()
      return performance.now() - start
    })
  const wayLength = (): number => world.get(scout, NavAgent).remainingDistance
  world.step(60)
  const usual: number[] = []
  const openings = Array.from({ length: 7 }, () => {
    usual.push(...timeTicks())
    if (wayLength() < ROOM) throw new Error('The closed door is no obstacle.')
    world.set(leaf, Transform, {
      position: [position[0] + 1.5, 1.85, position[2] + 1.35],
      rotation: [0, Math.PI / 2, 0],
    })
    const times = timeTicks()
    checkEqual('the way through the open door', { wanted: 4, playset: wayLength() }, 0.01)
    world.set(leaf, Transform, { position, rotation: [0, 0, 0] })
    world.step(20)
    return times
  })
  checkEqual('agents with a path', {
    wanted: COUNT,
    playset: agents.filter((each) => world.get(each, NavAgent).reachable).length,
  })
  const worst = Math.max(...openings[0].map((_, tick) => median(openings.map((times) => times[tick]))))
  return {
    work: 'Opening a door there: the worst tick',
    unit: 'ms',
    playset: worst,
    against: 'a usual tick',
    value: median(usual),
    atMost: 4,
  }
}

export default async function navigation3D(): Promise<Row[]> {
  return [await crowds(), await door()]
}
