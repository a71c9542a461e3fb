import {
  CharacterBody,
  Collider,
  createWorld,
  NavAgent,
  Transform,
  type Entity,
  type Point,
  type World,
  type WorldOptions,
} from 'playset/core'
import { onTestFinished } from 'vitest'

export const CAPSULE = [Collider, { shape: 'capsule', radius: 0.4, height: 1.8, offset: [0, 0.9, 0] }] as const

export function addGravity(world: World): void {
  world.addSystem(function fall({ dt }) {
    for (const body of world.query(CharacterBody).entities) world.get(body, CharacterBody).velocity.y -= 20 * dt
  })
}

export function box(world: World, position: number[], size: number[], rotation: number[] = [0, 0, 0]): Entity {
  return world.spawn([Transform, { position, rotation }], [Collider, { shape: 'box', size }])
}

/** A wall along x = 0, with a doorway at z = 0. */
export function wallWithDoorway(world: World, width: number): void {
  for (const side of [1, -1]) box(world, [0, 1.5, side * (6 + width / 2)], [1, 3, 12])
}

/** A world with gravity for characters, and ground whose top is at 0, unless its size is 0. */
export function stage(ground: number = 22, options: WorldOptions = {}) {
  const errors: Error[] = []
  const world = createWorld({ capacity: 1024, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => world.dispose())
  addGravity(world)
  if (ground > 0) box(world, [0, -0.5, 0], [ground, 1, ground])
  return {
    world,
    errors,
    agent: (position: number[], destination: Point | null, values: object = {}, hasBody: boolean = false): Entity =>
      world.spawn(
        [Transform, { position }],
        [NavAgent, { destination, speed: 5, ...values }],
        ...(hasBody ? [CharacterBody, CAPSULE] : []),
      ),
    /** Steps until the agents have all arrived, and gives the count of ticks, or `Infinity`. */
    arrive: async (agents: Entity[], most: number = 600, eachTick?: () => void): Promise<number> => {
      await world.ready()
      for (let tick = 1; tick <= most; tick++) {
        world.step()
        eachTick?.()
        if (agents.every((agent) => world.get(agent, NavAgent).arrived)) return tick
      }
      return Infinity
    },
  }
}
