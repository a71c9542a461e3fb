// Capsules that walk in rows across a level floor, under gravity.

import RAPIER from '@dimforge/rapier3d-deterministic-compat'
import { CharacterBody, Collider, createWorld, Transform, type Vec3 } from 'playset/core'
import { times } from './cube-field.js'
import type { Contender } from './measure.js'

const COUNT = 100
const RADIUS = 0.4
const HEIGHT = 1.8
const FLOOR = 100
const SPEED = 3
const GRAVITY = 20
const DT = 1 / 60

export interface Walkers3D extends Contender {
  /** How far they have walked, in all. */
  walked(): number
}

const startOf = (n: number): Vec3 => ({ x: (n % 10) * 3 - 40, y: HEIGHT / 2 + 0.02, z: Math.floor(n / 10) * 3 })
const walkedTo = (positions: Vec3[]): number => positions.reduce((sum, { x }, n) => sum + x - startOf(n).x, 0)

export async function playsetWalkers3D(): Promise<Walkers3D> {
  const world = createWorld()
  world.spawn([Transform, { position: [0, -0.5, 0] }], [Collider, { shape: 'box', size: [FLOOR, 1, FLOOR] }])
  const walkers = times(COUNT, (n) =>
    world.spawn([Transform, { position: startOf(n) }], CharacterBody, [
      Collider,
      { shape: 'capsule', radius: RADIUS, height: HEIGHT },
    ]),
  )
  world.addSystem(({ dt }) =>
    world.query(CharacterBody).each((_, { velocity }) => {
      velocity.x = SPEED
      velocity.y -= GRAVITY * dt
    }),
  )
  await world.ready()
  return { run: () => world.step(), walked: () => walkedTo(walkers.map((walker) => world.worldPosition(walker))) }
}

/** Call it after `playsetWalkers3D`, which starts Rapier. It steps up and snaps down as a `CharacterBody` does. */
export function rapierWalkers3D(): Walkers3D {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 })
  world.createCollider(RAPIER.ColliderDesc.cuboid(FLOOR / 2, 0.5, FLOOR / 2).setTranslation(0, -0.5, 0))
  const controller = world.createCharacterController(0.01)
  controller.enableAutostep(0.3, 0.1, false)
  controller.enableSnapToGround(0.3)
  const walkers = times(COUNT, startOf).map(({ x, y, z }) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z))
    return { body, capsule: world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS), body) }
  })
  const wanted = { x: SPEED * DT, y: -GRAVITY * DT * DT, z: 0 }
  return {
    run() {
      for (const { body, capsule } of walkers) {
        controller.computeColliderMovement(capsule, wanted)
        const from = body.translation()
        const step = controller.computedMovement()
        body.setNextKinematicTranslation({ x: from.x + step.x, y: from.y + step.y, z: from.z + step.z })
      }
      world.step()
    },
    walked: () => walkedTo(walkers.map(({ body }) => body.translation())),
  }
}
