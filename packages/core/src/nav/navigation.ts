import { defineService } from '../ecs/services.js'
import { Transform } from '../scene/transform.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { NavAgent } from './nav-agent.js'

class WorldNavigation {
  constructor(private readonly world: WorldInternals) {}

  step(dt: number): void {
    const { world } = this
    const up = world.givenOptions.collisionPlane === 'xz' ? 'z' : 'y'
    for (const entity of world.query(NavAgent).entities) {
      const agent = world.get(entity, NavAgent)
      const goal = world.resolve(agent.target)
      agent.reachable = goal !== undefined
      if (goal === undefined) continue
      const [from, to] = [world.get(entity, Transform).position, world.get(goal, Transform).position]
      const [x, y] = [to.x - from.x, to[up] - from[up]]
      agent.distance = Math.sqrt(x * x + y * y)
      agent.arrived = agent.distance <= agent.stopDistance
      const rate = agent.arrived ? 0 : agent.speed / agent.distance
      from.x += (agent.velocity.x = x * rate) * dt
      from[up] += (agent.velocity[up] = y * rate) * dt
    }
  }
}

export const Navigation = /* @__PURE__ */ defineService('playset/Navigation', {
  create: (world) => new WorldNavigation(internalsOf(world)),
})
