import { CharacterBody, Collider, NavAgent, Transform, type World } from 'playset/core'
import type { Scene } from './collision-runs.js'
import { listen } from './collision-scene.js'

const somewhere = (world: World) => [world.random() * 20, world.random() * 20, 0]

function spawnOne(world: World, kind: number): void {
  const pose = [Transform, { position: somewhere(world) }] as const
  const agent = [NavAgent, { destination: somewhere(world), speed: 8, turnSpeed: kind * 3 }] as const
  if (kind === 0) world.spawn(pose, agent)
  else if (kind === 1) world.spawn(pose, agent, [Collider, { shape: 'circle' }], [CharacterBody, { topDown: true }])
  else world.spawn(pose, [Collider, { size: kind === 2 ? [5, 1] : [1, 4] }])
}

/** Agents with and without bodies, among walls that come, go, move and start to walk. */
export const town: Scene = {
  use(world) {
    listen(world)
    world.use(NavAgent)
  },
  build(world) {
    for (let i = 0; i < 32; i++) spawnOne(world, i % 4)
  },
  meddle(world) {
    const entities = world.query(Transform).entities.filter((each) => each > 0)
    const entity = entities[Math.floor(world.random() * entities.length)]
    const choice = Math.floor(world.random() * 40)
    if (choice < 2) spawnOne(world, Math.floor(world.random() * 4))
    else if (choice === 2) world.destroy(entity)
    else if (choice === 3) world.teleport(entity, somewhere(world))
    else if (choice < 6 && world.has(entity, NavAgent)) world.remove(entity, NavAgent)
    else if (choice < 6) world.add(entity, NavAgent)
    else if (choice < 14 && world.has(entity, NavAgent)) world.set(entity, NavAgent, { target: entities[choice] })
    else if (choice === 14 && world.has(entity, NavAgent)) world.get(entity, NavAgent).knockback.x = 9
  },
}
