import { Collider, CollisionEnter, CollisionExit, createWorld, RigidBody, Transform } from 'playset/core'
import { expect, onTestFinished } from 'vitest'

/** A world with Rapier's 2D build loaded, and a log of its collision events such as `+ball>floor`. */
export async function stage(options = {}) {
  const errors = []
  const world = createWorld({ capacity: 2048, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => world.dispose())
  world.destroy(world.spawn(Collider, RigidBody))
  await world.ready()

  const names = new Map()
  const log = []
  const enters = []
  world.on(CollisionEnter, (event) => {
    log.push(`+${names.get(event.entity)}>${names.get(event.other)}`)
    enters.push(event)
  })
  world.on(CollisionExit, ({ entity, other }) => log.push(`-${names.get(entity)}>${names.get(other)}`))

  function put(name, pose, collider, ...others) {
    const transform = Array.isArray(pose) ? { position: [...pose, 0].slice(0, 3) } : pose
    const entity = world.spawn([Transform, transform], [Collider, collider], ...others)
    names.set(entity, name)
    return entity
  }

  return {
    world,
    errors,
    enters,
    put,
    /** Its top is at 0. */
    floor: (width = 100) => put('floor', [0, -0.5], { size: [width, 1] }),
    at: (entity) => world.worldPosition(entity),
    body: (entity) => world.get(entity, RigidBody),
    /** Steps, and gives the events since it was last called. */
    run: (ticks = 1) => {
      world.step(ticks)
      return log.splice(0)
    },
  }
}

export const near = (x, y, z = 0, digits = 1) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
  z: expect.closeTo(z, digits),
})

export const BALL = { shape: 'circle', radius: 0.5 }
