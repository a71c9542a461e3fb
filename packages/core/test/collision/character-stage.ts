import { CharacterBody, Collider, createWorld, KinematicBody, Transform } from 'playset/core'
import { describe } from 'vitest'

// Each is 1 wide and 1 high. The polygon stands on a point, which is what catches on seams.
const HEROES = {
  rect: (unit) => ({ shape: 'rect', size: [unit, unit, 1] }),
  circle: (unit) => ({ shape: 'circle', radius: unit / 2 }),
  polygon: (unit) => ({
    shape: 'polygon',
    points: [
      [0, -0.5],
      [0.5, 0],
      [0.3, 0.5],
      [-0.3, 0.5],
      [-0.5, 0],
    ].map(([x, y]) => [x * unit, y * unit]),
  }),
}

const SCALES = [
  { name: 'metres', unit: 1, gravity: 20, origin: 0 },
  { name: 'pixels', unit: 16, gravity: 1000 / 16, origin: 0 },
  { name: 'inexact tiles far away', unit: 0.7, gravity: 30, origin: 1_000_000.1 },
]

/** A world in which a test speaks in tiles, whatever their size and wherever they are. */
function createStage(shape, { unit, gravity, origin }, options) {
  const world = createWorld({ capacity: 1024, ...options })
  const place = (x, y) => [origin + x * unit, origin + y * unit, 0]
  const actors = []
  const platforms = []
  const stage = {
    world,
    unit,
    gravity,
    place,
    /** From its lower left corner. */
    box: (x, y, width = 1, height = 1, values = {}) =>
      world.spawn(
        [Transform, { position: place(x + width / 2, y + height / 2) }],
        [Collider, { size: [width * unit, height * unit, 1], ...values }],
      ),
    polygon: (x, y, points, values = {}) =>
      world.spawn(
        [Transform, { position: place(x, y) }],
        [Collider, { shape: 'polygon', points: points.map((point) => point.map((n) => n * unit)), ...values }],
      ),
    disc: (x, y, radius) =>
      world.spawn([Transform, { position: place(x, y) }], [Collider, { shape: 'circle', radius: radius * unit }]),
    tiles(x, y, columns, rows, values = {}) {
      for (let i = 0; i < columns * rows; i++) stage.box(x + (i % columns), y + Math.floor(i / columns), 1, 1, values)
    },
    /** Makes a collider a platform with this velocity. */
    drive(entity, x, y, spin = 0) {
      world.add(entity, KinematicBody)
      const platform = { entity, x, y, spin }
      platforms.push(platform)
      return platform
    },
    /** With its feet at `y`. It keeps to the speed `run`, and to `climb` if it has one, else it falls. */
    hero(x, y, values = {}, collider = {}) {
      const entity = world.spawn(
        [Transform, { position: place(x, y + 0.5) }],
        [CharacterBody, values],
        [Collider, { ...HEROES[shape](unit), ...collider }],
      )
      const actor = {
        entity,
        run: 0,
        climb: undefined,
        get body() {
          return world.get(entity, CharacterBody)
        },
        get x() {
          return (world.worldPosition(entity).x - origin) / unit
        },
        get y() {
          return (world.worldPosition(entity).y - origin) / unit - 0.5
        },
        jump: (speed) => (actor.body.velocity.y = speed * unit),
      }
      actors.push(actor)
      return actor
    },
    play(ticks, afterEach) {
      for (let tick = 0; tick < ticks; tick++) {
        world.step()
        afterEach?.(tick)
      }
    },
  }
  world.addSystem(({ dt }) => {
    for (const { body, run, climb } of actors) {
      body.velocity.x = run * unit
      body.velocity.y = climb === undefined ? body.velocity.y - gravity * unit * dt : climb * unit
    }
    for (const { entity, x, y, spin } of platforms) {
      const { position, rotation } = world.get(entity, Transform)
      position.x += x * unit * dt
      position.y += y * unit * dt
      if (spin) rotation.z += spin * dt
    }
  })
  return stage
}

/** Runs a suite for each shape of character at each scale. */
export function describeStages(suite) {
  for (const shape of Object.keys(HEROES)) {
    for (const scale of SCALES) {
      describe(`a ${shape} in ${scale.name}`, () => {
        suite((options) => createStage(shape, scale, options), shape)
      })
    }
  }
}
