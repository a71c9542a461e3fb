// Navigation among 3D colliders. `loader.ts` loads the rest of this folder, and the library navcat, on first use.
//
// `ObstacleReader` turns the colliders into triangles, and `Level` follows them with a fixed lag. For each size of agent,
// a `TileStore` has navcat make tiles of polygons, and a `NavMesh` joins them by portals. A `Planner` searches those
// from each goal, and pulls an agent's path tight. In each tick, `AgentGroup3D` reads the agents, plans a step for
// each, lets `Avoidance` keep them apart, and moves them.
//
// Only the level's lag and the agents on links are saved. Meshes and searches are caches, whose answers do not depend on
// what was built or asked before. That is why navcat's own searches and crowd are not used: they keep state that does,
// and call `Math.sin`.

import {
  byAge,
  savedRows,
  type Component,
  type Entity,
  type SavedRows,
  type Vec3,
  type World,
} from '../../../engine.js'
import type { AgentSchema } from '../nav-agent.js'
import type { NavQueries } from '../query-types.js'
import { AgentGroup3D } from './agent-group-3d.js'
import type { Crossing } from './crossing.js'
import { Level } from './level.js'
import { LinkReader } from './links.js'
import { MeshQueries } from './mesh-queries.js'
import { ObstacleReader } from './obstacle-reader.js'
import { outlineMesh } from './outline-mesh.js'
import { Planners } from './planners.js'
import { readLevel, saveLevel, type SavedLevel } from './saved-level.js'

/** The part of a save. Its fields are a file format. */
export interface SavedNavigation {
  readonly crossings: readonly Crossing[]
  /** These two are there while simulated agents walk. */
  readonly level?: SavedLevel
  readonly ticksLeft?: number
}

/** Moves the agents of one world: the simulated ones, as if there were no others, and then those that are for show. */
export class MeshNavigation {
  readonly #savedAgents: SavedRows
  readonly #reader: ObstacleReader
  readonly #level: Level
  readonly #planners: Planners
  readonly #queries: MeshQueries
  readonly #simulated: AgentGroup3D
  /** Made for the first presentation-only agent. */
  #presentation: AgentGroup3D | undefined
  readonly #simulatedIndices: number[] = []
  readonly #presentationIndices: number[] = []
  /** The world's revision after a step that changed nothing. */
  #restedAt = -1

  constructor(
    private readonly world: World,
    private readonly component: Component<AgentSchema>,
  ) {
    this.#savedAgents = savedRows(world, component)
    this.#reader = new ObstacleReader(world, this.#savedAgents)
    this.#planners = new Planners(new LinkReader(world))
    this.#level = new Level(this.#reader, this.#planners)
    this.#planners.level = this.#level
    this.#simulated = new AgentGroup3D(world, component, this.#planners, false)
    this.#queries = new MeshQueries(world, this.#planners, this.#simulated.input.shape)
  }

  get isAtRest(): boolean {
    return this.#restedAt === this.world.revision
  }

  note(entity: Entity): void {
    this.#reader.noteAgent(this.world.entities.indexOf(entity))
    this.#simulated.note(entity)
    this.#presentation?.note(entity)
  }

  /** Moves the agents. It gives false and leaves them alone if there is nothing to walk on, such as only areas. */
  step(dt: number): boolean {
    const level = this.#level
    const simulated = this.#simulatedIndices
    const presentation = this.#presentationIndices
    this.#sortAgents()
    if (simulated.length > 0) level.step()
    else {
      level.isRunning = false
      if (presentation.length > 0) level.catchUp()
    }
    if (level.obstacles.size === 0 && simulated.length + presentation.length > 0) return false
    this.#planners.beginStep()
    if (level.isRunning) this.#planners.advanceRebuilds()
    let hasWritten = this.#simulated.step(dt, simulated)
    if (presentation.length > 0) {
      this.#presentation ??= new AgentGroup3D(this.world, this.component, this.#planners, true)
      hasWritten = this.#presentation.step(dt, presentation, this.#simulated) || hasWritten
    }
    const isBusy = hasWritten || (level.isRunning && (level.ticksLeft > 0 || this.#reader.changed.size > 0))
    this.#restedAt = isBusy ? -1 : this.world.revision
    return true
  }

  /** The world has ceased to navigate in 3D. */
  stop(): void {
    this.#level.isRunning = false
    this.#simulated.crossings.clear()
  }

  /** They see the level that the agents do, and the links as they are now. */
  queries(): NavQueries {
    if (this.#level.isRunning) this.#simulated.input.colliders.sync()
    else this.#level.catchUp()
    this.#planners.beginQuery()
    return this.#queries
  }

  outline(draw: (from: Vec3, to: Vec3, isBorder: boolean) => void): void {
    for (const { planner } of this.#planners.recent) outlineMesh(planner.mesh, draw)
  }

  /** All of a save but the level. */
  saveProgress(): SavedNavigation {
    const crossings = [...this.#simulated.crossings.values()].sort((a, b) => byAge(a.agent, b.agent))
    return {
      crossings: crossings.map((crossing) => ({ ...crossing })),
      ticksLeft: this.#level.isRunning ? this.#level.ticksLeft : 0,
    }
  }

  save(): SavedNavigation {
    if (!this.#level.isRunning) return this.saveProgress()
    this.#reader.update()
    return { ...this.saveProgress(), level: saveLevel(this.#level, this.#reader.present) }
  }

  /** The colliders have to be restored and loaded, unless the save has no level. */
  restore({ crossings, level, ticksLeft = 0 }: SavedNavigation): void {
    this.stop()
    this.#restedAt = -1
    this.#reader.noteRestore()
    for (const crossing of crossings) this.#simulated.crossings.set(crossing.agent, { ...crossing })
    if (!level) return
    this.#reader.update()
    const { obstacles, coming } = readLevel(level, this.#reader.present)
    this.#level.restore(obstacles, coming, ticksLeft)
  }

  dispose(): void {
    this.#reader.dispose()
  }

  /** An agent that `<Each>` put on a simulated entity is in neither group, since it must not move that entity. */
  #sortAgents(): void {
    const { indices } = this.world.query(this.component)
    this.#simulatedIndices.length = this.#presentationIndices.length = 0
    for (let i = 0; i < indices.length; i++) {
      if (this.#savedAgents.has(indices[i])) this.#simulatedIndices.push(indices[i])
      else if (this.world.entities.at[indices[i]] < 0) this.#presentationIndices.push(indices[i])
    }
  }
}
