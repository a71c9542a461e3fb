import {
  Area,
  Collider,
  CollisionEnter,
  CollisionExit,
  createWorld,
  KinematicBody,
  overlap,
  raycast,
  shapeCast,
  StaticBody,
  Transform,
  type Entity,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'
import { castDistance, gapBetween, overlaps, shifted, type Outline, type Xy } from './geometry.js'

const BODIES = [KinematicBody, Area, StaticBody]
const LAYERS = ['default', 'red', 'blue']
const MASKS = [null, null, null, ['red'], ['blue', 'default'], []]

interface Setup {
  seed: number
  plane: 'xy' | 'xz'
  /** The middle of the scene on both axes, and the length that its sizes are counted in. */
  centre: number
  unit: number
}

function createDice(seed: number) {
  const source = createWorld({ seed, capacity: 1 })
  const between = (from: number, to: number) => from + source.random() * (to - from)
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(source.random() * items.length)]
  return { between, pick, chance: (share: number) => source.random() < share }
}

/** Random things in a setup's plane and unit. */
function createMaker({ plane, centre, unit }: Setup, seed: number) {
  const dice = createDice(seed)
  const { between, pick, chance } = dice
  const lift = (x: number, y: number, across = 0) =>
    (plane === 'xy' ? [x, y, across] : [x, across, y]) as [number, number, number]
  const near = (reach: number, middle = 0) =>
    lift(middle + between(-reach, reach) * unit, middle + between(-reach, reach) * unit, between(-3, 3))

  /** Corners at any distance round a point: most such polygons are concave. */
  function star() {
    const count = Math.floor(between(4, 10))
    const points = Array.from({ length: count }, (_, i): Xy => {
      const [angle, reach] = [((i + between(0, 0.7)) / count) * Math.PI * 2, between(0.2, 2.2) * unit]
      return [Math.cos(angle) * reach, Math.sin(angle) * reach]
    })
    return chance(0.5) ? points : points.toReversed()
  }

  const shape = () => ({
    shape: pick(['rect', 'circle', 'polygon'] as const),
    size: { x: between(0.2, 3) * unit, y: between(0.2, 3) * unit, z: 1 },
    radius: between(0.1, 1.5) * unit,
    points: star(),
  })
  const collider = () => ({
    ...shape(),
    offset: chance(0.3) ? [between(-1, 1) * unit, between(-1, 1) * unit, 0] : [0, 0, 0],
    layer: pick(LAYERS),
    mask: pick(MASKS),
  })
  const rotation = () => lift(0, 0, chance(0.5) ? 0 : between(-4, 4))
  function scale() {
    const size = between(0.6, 1.4)
    return chance(0.5) ? lift(1, 1, 1) : lift(size * pick([1, -1]), chance(0.7) ? size : between(0.6, 1.4), 1)
  }
  return { ...dice, lift, near, anywhere: () => near(8, centre), shape, collider, rotation, scale }
}

type ShapeValues = ReturnType<ReturnType<typeof createMaker>['shape']>

/** Under the axes (a, b) and (c, d). A stretched circle is the 48-sided polygon that the manual promises. */
function outlineOf({ shape, size, radius, points }: ShapeValues, [a, b, c, d]: number[], [x, y]: Xy): Outline {
  const isRound = Math.abs(Math.hypot(a, b) - Math.hypot(c, d)) + Math.abs(a * c + b * d) < 1e-9
  if (shape === 'circle' && isRound) return { points: [[x, y]], radius: radius * Math.hypot(a, b) }
  const corners = {
    polygon: () => points,
    rect: () => [-1, 1, 1, -1].map((side, i) => [(side * size.x) / 2, (i < 2 ? -size.y : size.y) / 2]),
    circle: () =>
      Array.from({ length: 48 }, (_, i) => [
        Math.cos((i * Math.PI) / 24) * radius,
        Math.sin((i * Math.PI) / 24) * radius,
      ]),
  }[shape]()
  return { points: corners.map(([u, v]) => [x + a * u + c * v, y + b * u + d * v]), radius: 0 }
}

/** Every collider as the world's public state describes it, oldest first, relative to the scene's middle. */
function survey(world: World, { plane, centre }: Setup) {
  const up = plane === 'xy' ? 1 : 2
  return [...world.query(Collider).entities]
    .toSorted((a, b) => a - b)
    .map((entity) => {
      const values = world.get(entity, Collider)
      const { offset, layer, mask } = values
      const m = world.worldMatrix(entity)
      const [a, b, c, d] = [m[0], m[up], m[up * 4], m[up * 5]]
      const at: Xy = [m[12] - centre + a * offset.x + c * offset.y, m[12 + up] - centre + b * offset.x + d * offset.y]
      let body: Entity | undefined = entity
      while (body && !BODIES.some((kind) => world.has(body!, kind))) body = world.parent(body)
      const kind = BODIES.find((candidate) => body && world.has(body, candidate)) ?? StaticBody
      return {
        entity,
        body: body ?? entity,
        kind,
        layer,
        mask,
        outline: outlineOf(values as ShapeValues, [a, b, c, d], at),
      }
    })
}

function expectedContacts(world: World, setup: Setup) {
  const all = survey(world, setup)
  return all.flatMap((p) =>
    all
      .filter((q) => p.body !== q.body && (p.kind !== StaticBody || q.kind !== StaticBody))
      .filter((q) => (!p.mask || p.mask.includes(q.layer)) && overlaps(p.outline, q.outline))
      .map((q) => `${p.entity} ${q.entity}`),
  )
}

/** Gives a function that makes one random change to the world. */
function createChurn(world: World, setup: Setup, swept: boolean) {
  const make = createMaker(setup, setup.seed)
  const { pick, chance, near, anywhere } = make
  const place = (entity: Entity) => (world.parent(entity) ? near(2) : anywhere())
  const isBelow = (entity: Entity | undefined, top: Entity): boolean =>
    !!entity && (entity === top || isBelow(world.parent(entity), top))
  const addBody = (entity: Entity) => {
    const kind = pick([Area, Area, KinematicBody, StaticBody])
    world.add(entity, kind, kind === Area ? { swept } : {})
  }

  function spawn(parent?: Entity) {
    const entity = parent ? world.spawnChild(parent) : world.spawn()
    world.set(entity, Transform, { position: place(entity), rotation: make.rotation(), scale: make.scale() })
    if (chance(0.9)) world.add(entity, Collider, make.collider())
    if (chance(parent ? 0.3 : 0.8)) addBody(entity)
  }
  function nudge(entity: Entity) {
    const { position } = world.get(entity, Transform)
    const [x, y, z] = near(0.4)
    Object.assign(position, { x: position.x + x, y: position.y + y, z: position.z + z })
  }
  function driftAreas() {
    const areas = world.query(Transform, Area)
    const { position } = areas.columns(Transform)
    for (const index of areas.indices) position.x[index] += make.between(-0.2, 0.2) * setup.unit
  }
  const changes: ((entity: Entity) => unknown)[] = [
    nudge,
    nudge,
    nudge,
    driftAreas,
    (entity) => world.set(entity, Transform, { position: place(entity) }),
    (entity) => world.teleport(entity, place(entity)),
    (entity) => world.teleport(entity),
    (entity) => world.set(entity, Transform, { rotation: make.rotation() }),
    (entity) => world.set(entity, Transform, { scale: make.scale() }),
    (entity) => world.destroy(entity),
    (entity) => world.add(entity, Collider, make.collider()),
    (entity) => world.has(entity, Collider) && (world.get(entity, Collider).layer = pick(LAYERS)),
    (entity) => world.has(entity, Collider) && world.set(entity, Collider, { mask: pick(MASKS) }),
    (entity) => chance(0.5) && world.remove(entity, Collider),
    addBody,
    (entity) => world.remove(entity, pick(BODIES)),
    (entity) => {
      const parent = chance(0.5) ? pick(world.query(Transform).entities) : undefined
      if (!isBelow(parent, entity)) world.reparent(entity, parent)
    },
  ]
  return () => {
    const { entities } = world.query(Transform)
    if (entities.length < 30) spawn(entities.length > 0 && chance(0.25) ? pick(entities) : undefined)
    else pick(changes)(pick(entities))
  }
}

/** Gives a function that runs one random query of each kind and compares it. It says how many found something. */
function createQueryCheck(world: World, setup: Setup) {
  const make = createMaker(setup, setup.seed + 1000)
  const { plane, centre, unit } = setup
  const up = plane === 'xy' ? 'y' : 'z'
  const precision = unit * 1e-7 + Math.abs(centre) * 1e-13 + 1e-8
  return () => {
    const all = survey(world, setup)
    const filter = { mask: make.pick(MASKS), exclude: make.pick(all)?.body, areas: make.chance(0.8) }
    const allowed = all.filter(
      ({ entity, body, kind, layer }) =>
        (!filter.mask || filter.mask.includes(layer)) &&
        ![entity, body].includes(filter.exclude) &&
        (filter.areas || kind !== Area),
    )
    const origin = make.near(11, centre)
    const at: Xy = [origin[0] - centre, origin[plane === 'xy' ? 1 : 2] - centre]
    const [shape, turn, heading] = [make.shape(), make.between(-4, 4), make.pick([0, make.between(-4, 4)])]
    const outline = outlineOf(shape, [Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn)], at)
    const posed = { ...shape, ...filter, rotation: make.lift(0, 0, plane === 'xy' ? turn : -turn) }
    const inside = allowed.filter((other) => overlaps(outline, other.outline)).map(({ entity }) => entity)
    expect(overlap(world, { ...posed, position: origin })).toEqual(inside)

    const way: Xy = [Math.cos(heading), Math.sin(heading)]
    const ray = { origin, direction: make.lift(way[0] * 3, way[1] * 3), distance: make.pick([Infinity, 6 * unit]) }
    const casts = [
      [raycast(world, { ...ray, ...filter }), { points: [at], radius: 0 }, 0],
      [shapeCast(world, { ...ray, ...posed }), outline, 1e-5],
    ] as const
    let found = Math.sign(inside.length)
    for (const [hit, cast, slack] of casts) {
      const distances = allowed.map((other) => castDistance(cast, way, other.outline))
      const least = Math.min(...distances)
      expect(hit !== undefined).toBe(least < ray.distance)
      if (!hit) continue
      found++
      const struck = allowed.findIndex(({ entity }) => entity === hit.entity)
      // A shape may sink in by its slack before it meets something, which at a glancing angle takes some way.
      expect(Math.abs(hit.distance - least)).toBeLessThan(precision + slack * 50)
      expect(distances[struck] - least).toBeLessThan(precision + slack * 50)
      if (least === 0) continue
      const point = { points: [[hit.point.x - centre, hit.point[up] - centre] as const], radius: 0 }
      const [nx, ny] = [hit.normal.x, hit.normal[up]]
      const arrived = shifted(cast, way[0] * hit.distance, way[1] * hit.distance)
      expect(gapBetween(point, allowed[struck].outline)).toBeLessThan(precision + slack * 50)
      expect(gapBetween(point, arrived)).toBeLessThan(precision + slack * 50)
      expect(Math.hypot(nx, ny)).toBeCloseTo(1)
      expect(nx * way[0] + ny * way[1]).toBeLessThan(0)
    }
    return found
  }
}

const SETUPS: Setup[] = [
  { seed: 1, plane: 'xy', centre: 0, unit: 1 },
  { seed: 2, plane: 'xz', centre: 0, unit: 1 },
  { seed: 3, plane: 'xy', centre: 1e9, unit: 1 },
  { seed: 4, plane: 'xz', centre: -50, unit: 1e-2 },
  { seed: 5, plane: 'xy', centre: 0, unit: 1e6 },
]

test.each(SETUPS)('contacts and queries equal brute force under churn: %o', (setup) => {
  const world = createWorld({ collisionPlane: setup.plane, capacity: 256 })
  const churn = createChurn(world, setup, false)
  const checkQueries = createQueryCheck(world, setup)
  const heard: string[] = []
  world.on(CollisionEnter, ({ entity, other }) => heard.push(`+${entity} ${other}`))
  world.on(CollisionExit, ({ entity, other }) => heard.push(`-${entity} ${other}`))
  let seen: string[] = []
  let found = 0
  world.addSystem(() => {
    for (let i = 0; i < 8; i++) {
      churn()
      if (i === world.tick % 8) found += checkQueries()
    }
  })
  const keys = (sign: string, events: readonly { entity: Entity; other: Entity }[]) =>
    events.map(({ entity, other }) => `${sign}${entity} ${other}`)
  world.addSystem(
    () => void (seen = [...keys('+', world.events(CollisionEnter)), ...keys('-', world.events(CollisionExit))]),
    { phase: 'late' },
  )

  let before: string[] = []
  let eventCount = 0
  for (let tick = 0; tick < 120; tick++) {
    churn()
    world.step()
    const now = expectedContacts(world, setup)
    const enters = now.filter((key) => !before.includes(key)).map((key) => `+${key}`)
    const exits = before.filter((key) => !now.includes(key)).map((key) => `-${key}`)
    const rank = (key: string) =>
      key
        .slice(1)
        .split(' ')
        .reduce((sum, entity) => sum * 1e6 + Number(entity), 0)
    expect(seen).toEqual([...enters, ...exits])
    expect(heard.splice(0)).toEqual(seen.toSorted((a, b) => rank(a) - rank(b)))
    eventCount += seen.length
    before = now
  }
  expect(eventCount).toBeGreaterThan(200)
  expect(found).toBeGreaterThan(50)
})

/** Every event of a game with swept areas that changes in every phase, and in its listeners too. */
function play(seed: number, { queries = false, frameSeconds = 1 / 60 }) {
  const setup = { ...SETUPS[0], seed }
  const world = createWorld({ capacity: 256 })
  const churn = createChurn(world, setup, true)
  const look = () => queries && raycast(world, { origin: [0, 0, 0], direction: [1, 1, 0] })
  const history: string[] = []
  for (const type of [CollisionEnter, CollisionExit]) {
    world.on(type, ({ entity, other, normal }) => {
      history.push(`${world.tick} ${type.name} ${entity} ${other} ${normal.x} ${normal.y}`)
      if (history.length % 16 === 0) churn()
      look()
    })
  }
  for (const phase of ['update', 'late'] as const) {
    world.addSystem(
      () => {
        for (let i = 0; i < 12; i++) {
          churn()
          look()
        }
      },
      { phase },
    )
  }
  while (world.tick < 96) {
    world.advance(frameSeconds)
    look()
  }
  return history
}

test.each([1, 2, 3])('neither queries nor the frame rate change a game: seed %i', (seed) => {
  const plain = play(seed, {})
  expect(plain.length).toBeGreaterThan(500)
  expect(play(seed, { queries: true, frameSeconds: 1 / 144 })).toEqual(plain)
  expect(play(seed, { queries: true, frameSeconds: 1 / 15 })).toEqual(plain)
})
