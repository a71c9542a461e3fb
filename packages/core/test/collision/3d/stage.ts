import { Collider, CollisionEnter, CollisionExit, createWorld, Transform } from 'playset/core'
import { expect, onTestFinished } from 'vitest'

/** A world with Rapier loaded, and a log of its collision events such as `+coin>player`. */
export async function stage(options = {}) {
  const errors = []
  const world = createWorld({ capacity: 4096, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => world.dispose())
  world.destroy(world.spawn([Collider, { shape: 'box' }]))
  await world.ready()

  const names = new Map()
  const log = []
  world.on(CollisionEnter, ({ entity, other }) => log.push(`+${names.get(entity)}>${names.get(other)}`))
  world.on(CollisionExit, ({ entity, other }) => log.push(`-${names.get(entity)}>${names.get(other)}`))

  function put(name, pose, collider, ...others) {
    const transform = Array.isArray(pose) ? { position: pose } : pose
    const entity = world.spawn([Transform, transform], [Collider, { shape: 'box', ...collider }], ...others)
    names.set(entity, name)
    return entity
  }

  return {
    world,
    errors,
    put,
    /** Its top is at 0. */
    floor: (width = 100) => put('floor', [0, -0.5, 0], { size: [width, 1, width] }),
    at: (entity) => world.worldPosition(entity),
    move: (entity, position) => world.set(entity, Transform, { position }),
    /** Steps, and gives the events since it was last called. */
    run: (ticks = 1) => {
      world.step(ticks)
      return log.splice(0)
    },
  }
}

export const near = (x, y, z, digits = 2) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
  z: expect.closeTo(z, digits),
})
