import type { Entity, Vec3, World } from '../../../engine.js'
import type { Agent } from './agent.js'
import type { Profile } from './grid.js'

/** The seconds for which a goal has to stay out of reach. A hero who jumps, or a door that swings, takes less. */
const WAIT_SECONDS = 5

/** The same in ticks for the end of a link. A new floor takes up to 32 to reach the mesh. */
const LINK_WAIT_TICKS = 40

/** The first and last tick of a row in which something was so. */
interface Streak {
  readonly first: number
  last: number
}

/** Warns in development of what keeps agents from their goals. A crowd shares its mistakes, so each is told once. */
export class AgentWarnings {
  /** By agent. */
  readonly #unreached = new Map<Entity, Streak>()
  #hasWarnedOfGoal = false
  /** By link. */
  readonly #loose = new Map<Entity, Streak>()
  #hasWarnedOfLink = false

  constructor(private readonly world: World) {}

  forget(agent: Entity): void {
    this.#unreached.delete(agent)
  }

  /** Call it in each tick for each agent that has planned its step. */
  check(agent: Agent, profile: Readonly<Profile>): void {
    this.#checkLinks(agent)
    this.#checkGoal(agent, profile)
  }

  #checkLinks({ entity, planner, height }: Agent): void {
    // An agent that is off the level has a mesh of its own, which says nothing about the links.
    if (this.#hasWarnedOfLink || !planner || planner.profile.ground !== undefined) return
    const { world } = this
    const links = planner.mesh.looseLinks
    for (let i = 0; i < links.length; i++) {
      if (this.#extend(this.#loose, links[i].entity) < LINK_WAIT_TICKS) continue
      this.#hasWarnedOfLink = true
      return console.warn(
        `Playset: The NavLink of ${world.describe(links[i].entity)} has an end at ${format(links[i].end)}, with no floor ` +
          `within ${round(height)} that ${world.describe(entity)} can stand on, so that agent does without it. Move the ` +
          `end onto a floor. It starts at its entity, and \`to\` is measured from there.`,
      )
    }
  }

  #checkGoal(agent: Agent, profile: Readonly<Profile>): void {
    if (this.#hasWarnedOfGoal || !agent.hasGoal || agent.reachable) return
    if (this.#extend(this.#unreached, agent.entity) < WAIT_SECONDS * this.world.tickRate) return
    this.#hasWarnedOfGoal = true
    this.#unreached.clear()
    const { stepHeight, maxSlope, radius, height } = profile
    const owner = agent.hasBody ? 'CharacterBody' : 'NavAgent'
    console.warn(
      `Playset: The NavAgent of ${this.world.describe(agent.entity)} has found no way to ${format(agent.goal)} for ` +
        `${WAIT_SECONDS} seconds. Unless that is meant, look for a step above its stepHeight of ${round(stepHeight)} ` +
        `(raise that on its ${owner}), a slope above its maxSlope of ${round(maxSlope)} radians, a gap under ` +
        `${round(radius * 3)} for its radius of ${round(radius)}, a ceiling below its height of ${round(height)}, or a ` +
        `floor with no Collider. A NavLink joins floors that no walk does.`,
    )
  }

  /** Counts this tick, and gives the ticks since the streak began. */
  #extend(streaks: Map<Entity, Streak>, entity: Entity): number {
    const { tick } = this.world
    let streak = streaks.get(entity)
    if (!streak || streak.last < tick - 1 || streak.last > tick) {
      streak = { first: tick, last: tick }
      streaks.set(entity, streak)
    }
    streak.last = tick
    return tick - streak.first
  }
}

const round = (value: number): number => Math.round(value * 100) / 100

const format = ({ x, y, z }: Vec3): string => `(${round(x)}, ${round(y)}, ${round(z)})`
