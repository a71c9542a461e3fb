import {
  applyImpulse,
  Area,
  CharacterBody,
  Collider,
  CollisionEnter,
  CollisionExit,
  createWorld,
  Joint,
  keepHistory,
  KinematicBody,
  overlap,
  RigidBody,
  sin,
  Transform,
} from 'playset/core'
import { expect, onTestFinished, test } from 'vitest'

/** A game that spawns, destroys, kicks and reshapes bodies as it runs, and logs what it hears. */
function game() {
  const world = createWorld({ capacity: 512, seed: 7 })
  onTestFinished(() => world.dispose())
  const log = []
  world.use(Collider, RigidBody, Joint, Area, KinematicBody, CharacterBody)
  world.on(CollisionEnter, ({ entity, other, point, impulse }) => log.push([entity, other, point, impulse]))
  world.on(CollisionExit, ({ entity, other }) => log.push([entity, other]))
  world.addSystem(({ dt }) => {
    const { tick } = world
    const bodies = world.query(RigidBody).entities
    const chosen = bodies[(tick * 7) % bodies.length]
    if (tick % 5 === 0) spawnBody(world, tick)
    if (tick % 17 === 0) world.destroy(chosen)
    else if (tick % 11 === 0) applyImpulse(world, chosen, [1, 3, 0], [0, 1, 0])
    else if (tick % 13 === 0) world.set(chosen, Collider, { size: 0.7, radius: 0.5 })
    world.query(Transform, KinematicBody).each((_entity, { rotation }) => void (rotation.z += dt))
    world.query(CharacterBody).each((_entity, { velocity }) => {
      velocity.x = 3 * sin(tick / 30)
      velocity.y -= 20 * dt
    })
  })
  return { world, log }
}

function spawnBody(world, n) {
  const position = [((n * 0.37) % 6) - 3, 2 + (n % 3), 0]
  const shape = n % 2 ? 'circle' : 'rect'
  const parts = [
    [Transform, { position }],
    [Collider, { shape }],
    [RigidBody, { restitution: 0.2 }],
  ]
  return n % 4 ? world.spawn(...parts) : world.spawnChild(world.spawn([Transform, { rotation: [0, 0, 0.1] }]), ...parts)
}

function build(world, isWatched) {
  for (let x = -6; x <= 6; x++) world.spawn([Transform, { position: [x, -0.5, 0] }], Collider)
  world.spawn([Transform, { position: [2, 1.5, 0] }], [Collider, { size: [3, 0.1], oneWay: true }])
  world.spawn([Transform, { position: [-3, 1, 0] }], [Collider, { size: [2, 0.2] }], KinematicBody)
  for (let n = 0; n < 8; n++) spawnBody(world, n)
  world.add(spawnBody(world, 9), Joint, { type: 'hinge', anchor: [1, 0, 0], breakForce: 60 })
  if (!isWatched) return
  world.spawn([Transform, { position: [0, 1, 0] }], [Collider, { size: 2 }], Area)
  world.spawn([Transform, { position: [0, 7, 0] }], Collider, CharacterBody)
}

test.each([false, true])(
  'a restore goes on exactly, here or in a new world (areas and characters: %s)',
  async (has) => {
    const { world, log } = game()
    build(world, has)
    await world.ready()
    const saves = []
    for (let part = 0; part < 6; part++) {
      saves.push([world.snapshot(), log.length])
      world.step(31)
      // Writes between ticks are in the next save, although Rapier has yet to get them.
      if (part === 5) break
      const [first, second] = world.query(RigidBody).entities
      world.destroy(first)
      world.get(second, Transform).position.y += 1
    }
    const [expected, events] = [world.hash(), [...log]]
    for (const [from, [bytes, heard]] of saves.entries()) {
      const copy = from % 2 ? game() : { world, log }
      copy.world.restore(bytes)
      if (from === 3) copy.world.restore(copy.world.snapshot())
      await copy.world.ready()
      copy.log.length = 0
      for (let part = from; part < 6; part++) {
        for (let tick = 0; tick < 31; tick++) {
          copy.world.step()
          if (tick % 4 === from) overlap(copy.world, { shape: 'rect', size: 9 })
        }
        if (part === 5) break
        const [first, second] = copy.world.query(RigidBody).entities
        copy.world.destroy(first)
        copy.world.get(second, Transform).position.y += 1
      }
      expect(copy.log, `from ${from}`).toEqual(events.slice(heard))
      expect(copy.world.hash(), `from ${from}`).toBe(expected)
    }
  },
)

test('a sleeping pile stays asleep through a restore, and queries leave no trace in a save', async () => {
  const saves = []
  for (const asks of [false, true]) {
    const world = createWorld({ capacity: 64 })
    onTestFinished(() => world.dispose())
    world.spawn([Collider, { size: [9, 1] }])
    for (let y = 1; y < 4; y++) world.spawn([Transform, { position: [0, y * 1.2, 0] }], Collider, RigidBody)
    await world.ready()
    for (let tick = 0; tick < 150; tick++) {
      world.step()
      if (asks) overlap(world, { shape: 'rect' })
    }
    saves.push(world.snapshot())
    const hash = world.hash()
    world.restore(saves.at(-1))
    expect(world.hash()).toBe(hash)
    world.step()
    expect(world.needsTick).toBe(false)
  }
  expect(saves[1]).toEqual(saves[0])
})

test('a rewind goes back to each state as it was, and play goes on the same from there', async () => {
  const { world } = game()
  build(world, true)
  await world.ready()
  const history = keepHistory(world)
  const hashes = Array.from({ length: 90 }, () => {
    world.step()
    return world.hash()
  })
  for (const tick of [77, 41, 8]) {
    await history.seek(tick)
    expect(world.hash()).toBe(hashes[tick - 1])
  }
  world.step(82)
  expect(world.hash()).toBe(hashes[89])
})
