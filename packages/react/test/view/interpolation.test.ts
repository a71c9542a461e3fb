import fc from 'fast-check'
import { Transform, type Entity } from 'playset'
import { Matrix4, Quaternion, Vector3, Vector4 } from 'three'
import { expect, test } from 'vitest'
import { createView, newWorld } from '../support/headless-view.js'

/** Ten ticks a second, each of which moves `runner` by 1. Starts half way from its first tick to its second. */
function setUp() {
  const { world, view } = createView(newWorld({ tickRate: 10 }))
  const runner = world.spawn()
  const stop = world.addSystem(() => void (world.get(runner, Transform).position.x += 1))
  function matrix(entity: Entity) {
    const drawn = new Matrix4()
    view.poses.copyMatrix(world.entities.indexOf(entity), drawn.elements)
    return drawn
  }
  const x = (entity = runner) => Math.round(matrix(entity).elements[12] * 1e6) / 1e6
  function inNextTick(work: () => void) {
    const remove = world.addSystem(work)
    view.update(0.1)
    remove()
  }
  view.update(0.15)
  return { world, view, runner, stop, matrix, x, inNextTick }
}

test.each([24, 60, 144])('steady motion is drawn steady at %i frames a second, one tick behind', (rate) => {
  const { view, x } = setUp()
  for (let frame = 1; frame <= rate; frame++) {
    view.update(1 / rate)
    expect(x()).toBeCloseTo(0.5 + (10 * frame) / rate, 4)
  }
})

test('what stops comes to rest on its last pose, and then needs no frame', () => {
  const { view, stop, x } = setUp()
  stop()
  expect([x(), view.needsFrame]).toEqual([0.5, true])
  view.update(0.1)
  expect([x(), view.needsFrame]).toEqual([1, false])
})

test('a stopped clock holds the picture, and needs no frame', () => {
  const { world, view, x } = setUp()
  world.paused = true
  view.update(0.03)
  expect([x(), view.needsFrame]).toEqual([0.5, false])
  world.paused = false
  world.timeScale = 0
  view.update(0.03)
  expect([x(), view.needsFrame]).toEqual([0.5, false])
})

test('a child glides with its parent', () => {
  const { world, view, runner, x } = setUp()
  const child = world.spawnChild(runner, [Transform, { position: [10, 0, 0] }])
  view.update(0.025)
  expect(x(child)).toBe(10.75)
})

test('a turn takes the short way and keeps its size', () => {
  const { world, view, matrix, inNextTick } = setUp()
  const entity = world.spawn([Transform, { rotation: [0, 2.5, 0] }])
  view.update(0)
  inNextTick(() => (world.get(entity, Transform).rotation.y = -2.5))
  const [turn, scale] = [new Quaternion(), new Vector3()]
  matrix(entity).decompose(new Vector3(), turn, scale)
  expect(turn.angleTo(new Quaternion(0, 1, 0, 0))).toBeCloseTo(0)
  expect(scale.distanceTo(new Vector3(1, 1, 1))).toBeCloseTo(0)
})

test('a spawn is not smeared, not even from the last user of its index', () => {
  const { world, view, x, inNextTick } = setUp()
  let entity = world.spawn([Transform, { position: [-50, 0, 0] }])
  view.update(0)
  for (const place of [20, 40, 60]) {
    inNextTick(() => {
      world.destroy(entity)
      entity = world.spawn()
      world.get(entity, Transform).position.x = place
    })
    expect(x(entity)).toBe(place)
  }
})

test('a teleport is not smeared, and the glide goes on from there', () => {
  const { world, view, runner, x, inNextTick } = setUp()
  inNextTick(() => world.teleport(runner, [100, 0, 0]))
  expect(x()).toBe(100)
  view.update(0.1)
  expect(x()).toBe(100.5)
  world.teleport(runner)
  view.update(0)
  expect(x()).toBe(101)
})

test('a write between ticks shows at once, and leaves the rest of the pose gliding', () => {
  const { world, view, runner, matrix, x } = setUp()
  world.set(runner, Transform, { scale: 3 })
  view.update(0.01)
  expect([x(), matrix(runner).elements[0]]).toEqual([0.6, 3])
  world.get(runner, Transform).position.x = 50
  view.update(0.01)
  expect(x()).toBe(50)
  world.get(runner, Transform).position.x = 80
  view.update(0.08)
  expect(x()).toBe(80.5)
})

test('a change of parent is not smeared', () => {
  const { world, view, x, inNextTick } = setUp()
  const [entity, parent] = [world.spawn(), world.spawn([Transform, { position: [100, 0, 0] }])]
  view.update(0)
  inNextTick(() => world.reparent(entity, parent))
  expect(x(entity)).toBe(0)
})

test('a second view of a world draws the same poses and does not run its clock again', () => {
  const { world, view, runner, x } = setUp()
  const second = createView(world).view
  for (const each of [view, second]) each.update(0.1)
  const drawn: number[] = []
  second.poses.copyMatrix(world.entities.indexOf(runner), drawn)
  expect([world.tick, x()]).toEqual([2, 1.5])
  expect(drawn[12]).toBeCloseTo(1.5)
})

test('a flip shows at once, and does not squash the entity on its way', () => {
  const { world, runner, matrix, inNextTick } = setUp()
  inNextTick(() => (world.get(runner, Transform).scale.x = -1))
  expect(matrix(runner).elements[0]).toBe(-1)
})

test('any tree is drawn where blending each local pose, and then multiplying them, puts it', () => {
  const number = (min: number, max: number) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100)
  const vector = (min: number, max: number) => fc.tuple(number(min, max), number(min, max), number(min, max))
  const scale = fc.oneof(number(0.5, 2), vector(0.5, 2))
  const turn = fc.oneof(fc.constant([0, 0, 0]), vector(-0.05, 0.05), vector(-3, 3))
  const node = fc.record({
    parent: fc.nat(),
    isMirrored: fc.boolean(),
    start: fc.record({ position: vector(-3, 3), rotation: vector(-3, 3), scale }),
    shift: fc.option(vector(-0.1, 0.1)),
    turn,
    growth: fc.oneof(fc.constant([1, 1, 1]), fc.constant([1.02, 1.02, 1.02]), vector(0.5, 2)),
  })
  fc.assert(
    fc.property(fc.array(node, { minLength: 1, maxLength: 5 }), (nodes) => {
      const { world, view } = createView(newWorld({ tickRate: 10, capacity: 64 }))
      const entities: Entity[] = []
      for (const [i, { parent, start, isMirrored }] of nodes.entries()) {
        const above = entities[parent % (i + 1)]
        entities.push(above ? world.spawnChild(above, [Transform, start]) : world.spawn([Transform, start]))
        if (isMirrored) world.get(entities[i], Transform).scale.x *= -1
      }
      const poses = () =>
        entities.map((entity) => {
          const { position, quaternion, scale: size } = world.get(entity, Transform)
          const { x, y, z, w } = quaternion
          return {
            position: new Vector3().copy(position),
            turn: new Vector4(x, y, z, w),
            size: new Vector3().copy(size),
          }
        })
      const before = poses()
      world.addSystem(() => {
        for (const [i, { shift, turn: angles, growth }] of nodes.entries()) {
          const { position, rotation, scale: size } = world.get(entities[i], Transform)
          for (const [n, axis] of (['x', 'y', 'z'] as const).entries()) {
            if (shift) position[axis] += shift[n]
            if (angles[n] !== 0) rotation[axis] += angles[n]
            if (growth[n] !== 1) size[axis] *= growth[n]
          }
        }
      })
      view.update(0.1)
      const after = poses()
      for (const alpha of [0.03, 0.33, 0.63, 0.93]) {
        view.update(alpha < 0.1 ? 0.003 : 0.03)
        const expected = (entity: Entity | undefined): Matrix4 => {
          if (entity === undefined) return new Matrix4()
          const [from, to] = [before[entities.indexOf(entity)], after[entities.indexOf(entity)]]
          const nearer = from.turn.clone().multiplyScalar(from.turn.dot(to.turn) < 0 ? -1 : 1)
          const local = new Matrix4().compose(
            from.position.clone().lerp(to.position, alpha),
            new Quaternion(...nearer.lerp(to.turn, alpha).normalize().toArray()),
            from.size.clone().lerp(to.size, alpha),
          )
          return local.premultiply(expected(world.parent(entity)))
        }
        for (const entity of entities) {
          const drawn: number[] = []
          view.poses.copyMatrix(world.entities.indexOf(entity), drawn)
          const wanted = expected(entity).elements
          const error = Math.max(...drawn.map((value, i) => Math.abs(value - wanted[i])))
          // Under a parent that turns gently, a child takes the straight way between its two poses.
          expect(error).toBeLessThan((world.parent(entity) ? 0.02 : 1e-5) * Math.max(...wanted.map(Math.abs)))
        }
      }
    }),
    { seed: 11, numRuns: 300 },
  )
})

test('a child of a parent that turns sharply keeps its distance', () => {
  const { world, view, matrix, inNextTick } = setUp()
  const parent = world.spawn()
  const child = world.spawnChild(parent, [Transform, { position: [2, 0, 0] }])
  view.update(0)
  inNextTick(() => (world.get(parent, Transform).rotation.y = 3))
  for (let frame = 0; frame < 4; frame++) {
    expect(new Vector3().setFromMatrixPosition(matrix(child)).length()).toBeCloseTo(2, 6)
    view.update(0.01)
  }
})
