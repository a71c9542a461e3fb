import { grown } from '../../../engine.js'
import type { Agent } from './agent.js'

/** Finds the agents on the same storey near an agent, among those that avoid others. */
export class NearbyAgents {
  /** The result of `find`, up to `count`. */
  readonly found: Agent[] = []
  count = 0
  #agents: readonly Agent[] = []
  /** A hash table of squares on the ground: the first agent in each, and the next after each agent, or -1. */
  #heads = new Int32Array(1)
  #links: Int32Array = new Int32Array(0)
  #squareSize = 0.5

  /** Two agents are near within `range` times the sum of their radii. */
  constructor(private readonly range: number) {}

  fill(agents: readonly Agent[], count: number): void {
    if (count * 2 > this.#heads.length) this.#heads = new Int32Array(1 << (33 - Math.clz32(count)))
    if (count > this.#links.length) this.#links = grown(this.#links, count)
    this.#agents = agents
    this.#heads.fill(-1)
    let radius = 0
    for (let row = 0; row < count; row++) if (agents[row].avoids) radius = Math.max(radius, agents[row].radius)
    this.#squareSize = radius * 2 * this.range
    for (let row = 0; row < count; row++) {
      const { avoids, feet } = agents[row]
      if (!avoids) continue
      const slot = this.#slotOf(Math.floor(feet.x / this.#squareSize), Math.floor(feet.z / this.#squareSize))
      this.#links[row] = this.#heads[slot]
      this.#heads[slot] = row
    }
  }

  #slotOf(x: number, z: number): number {
    return (Math.imul(x, 73_856_093) ^ Math.imul(z, 19_349_663)) & (this.#heads.length - 1)
  }

  /** The order of the result does not depend on the size of the table, since each square gives only its own agents. */
  find(agent: Agent): void {
    const agents = this.#agents
    this.count = 0
    const size = this.#squareSize
    const { x, y, z } = agent.feet
    const middleX = Math.floor(x / size)
    const middleZ = Math.floor(z / size)
    for (let squareX = middleX - 1; squareX <= middleX + 1; squareX++) {
      for (let squareZ = middleZ - 1; squareZ <= middleZ + 1; squareZ++) {
        for (let row = this.#heads[this.#slotOf(squareX, squareZ)]; row >= 0; row = this.#links[row]) {
          const other = agents[row]
          const { feet } = other
          const range = (agent.radius + other.radius) * this.range
          if (other === agent || (feet.x - x) * (feet.x - x) + (feet.z - z) * (feet.z - z) > range * range) continue
          if (feet.y >= y + agent.height || y >= feet.y + other.height) continue
          if (Math.floor(feet.x / size) === squareX && Math.floor(feet.z / size) === squareZ)
            this.found[this.count++] = other
        }
      }
    }
  }
}
