import { savedRows, type Component, type Entity, type SavedRows, type World } from '../../engine.js'
import { AgentGroup } from './agent-group.js'
import type { SavedSearch } from './first-search.js'
import type { AgentSchema } from './nav-agent.js'

/** Moves the agents of one world: the simulated ones, as if there were no others, and then those that are for show. */
export class WorldNavigation {
  readonly #simulated: AgentGroup
  /** Made for the first presentation-only agent. */
  #presentation: AgentGroup | undefined
  readonly #savedAgents: SavedRows
  /** The entity indices of each group, where there are agents that are not simulated. */
  readonly #simulatedIndices: number[] = []
  readonly #presentationIndices: number[] = []
  /** The world's revision after a step that changed nothing. */
  #restedAt = -1
  readonly #stopObserving: () => void

  constructor(
    private readonly world: World,
    private readonly component: Component<AgentSchema>,
  ) {
    this.#simulated = new AgentGroup(world, component, false)
    this.#savedAgents = savedRows(world, component)
    // A level that has just loaded is mapped while the game still waits.
    const ready = (): void => this.#simulated.prepare(world.query(component).indices)
    this.#stopObserving = world.observe({ ready }, { name: 'playset/navigation', after: '*' })
  }

  /** Whether every agent stands and nothing else has changed, so that a host may sleep. */
  get isAtRest(): boolean {
    return this.world.store(this.component).count === 0 || this.#restedAt === this.world.revision
  }

  /** Notes that an entity has become an agent, or is about to stop being one. */
  note(entity: Entity): void {
    this.#simulated.note(entity)
    this.#presentation?.note(entity)
  }

  save(): SavedSearch[] | undefined {
    return this.#simulated.firstSearch.save()
  }

  /** Walls that an update of the game has changed need nothing here, since physics tells of them. */
  restore(saved: SavedSearch[] | undefined): void {
    this.#simulated.firstSearch.restore(saved)
    this.#simulated.restore()
    this.#presentation?.restore()
    this.#restedAt = -1
  }

  dispose(): void {
    this.#stopObserving()
    this.#simulated.dispose()
    this.#presentation?.dispose()
  }

  step(dt: number): void {
    const { indices } = this.world.query(this.component)
    const hasWritten = this.#areSimulated(indices) ? this.#simulated.step(dt, indices) : this.#stepBoth(dt, indices)
    this.#restedAt = hasWritten || indices.length === 0 ? -1 : this.world.revision
  }

  #areSimulated(indices: ArrayLike<number>): boolean {
    for (let i = 0; i < indices.length; i++) if (!this.#savedAgents.has(indices[i])) return false
    return true
  }

  /** An agent that `<Each>` put on a simulated entity is in neither group, since it must not move that entity. */
  #stepBoth(dt: number, indices: ArrayLike<number>): boolean {
    const simulated = this.#simulatedIndices
    const presentation = this.#presentationIndices
    simulated.length = 0
    presentation.length = 0
    for (let i = 0; i < indices.length; i++) {
      if (this.#savedAgents.has(indices[i])) simulated.push(indices[i])
      else if (this.world.entities.at[indices[i]] < 0) presentation.push(indices[i])
    }
    const hasWritten = this.#simulated.step(dt, simulated)
    if (presentation.length === 0) return hasWritten
    this.#presentation ??= new AgentGroup(this.world, this.component, true)
    return this.#presentation.step(dt, presentation, this.#simulated) || hasWritten
  }
}
