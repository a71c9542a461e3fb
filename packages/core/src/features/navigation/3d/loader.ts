import {
  loadError,
  savedRows,
  type Changes,
  type Component,
  type Entity,
  type SavedRows,
  type Vec3,
  type World,
} from '../../../engine.js'
import { Collider } from '../../collision/index.js'
import type { AgentSchema } from '../nav-agent.js'
import type { NavQueries } from '../query-types.js'
import type { MeshNavigation, SavedNavigation } from './navigation-3d.js'

const FLAT_SHAPES: ReadonlySet<string> = new Set(['rect', 'circle', 'polygon'])

/** Tells whether a world navigates in 3D, and if so loads the rest of this folder. No other file of it is in a 2D game. */
export class Loader3D {
  #navigation: MeshNavigation | undefined
  /**
   * Whether the simulation has asked for the code, and whether it has got it. It waits for a load of its own, even if
   * something that is only for show has had one, so that every run sees the same ticks.
   */
  #isWanted = false
  #isReady = false
  #isLoading = false
  /** What a restore brought, until the code has loaded, and physics has followed the restore. */
  #saved: SavedNavigation | undefined
  /** Whether the last step was one in 3D. */
  #hasStepped = false
  readonly #colliderChanges: Changes
  readonly #colliders: SavedRows
  readonly #agents: SavedRows
  /** By entity index, 2 or 3 for a simulated collider; and by that number, how many there are. */
  readonly #dimensions: Uint8Array
  readonly #counts = [0, 0, 0, 0]
  readonly #stopObserving: () => void

  constructor(
    private readonly world: World,
    private readonly component: Component<AgentSchema>,
  ) {
    this.#colliderChanges = world.changes(Collider)
    this.#colliders = savedRows(world, Collider)
    this.#agents = savedRows(world, component)
    this.#dimensions = new Uint8Array(world.capacity)
    const catchUp = (): void => this.#catchUp()
    this.#stopObserving = world.observe(
      { ready: catchUp, betweenTicks: catchUp, restored: catchUp },
      { name: 'playset/navigation-3d' },
    )
  }

  /** Whether a host may sleep, or `undefined` if that is for the 2D side to say. */
  get isAtRest(): boolean | undefined {
    if (!this.#hasStepped || this.world.store(this.component).count === 0) return undefined
    return this.#navigation?.isAtRest ?? false
  }

  /** Whether the simulation has 3D colliders, and no 2D ones. */
  isIn3D(): boolean {
    const changed = this.#colliderChanges.take()
    const { shape } = this.world.store(Collider).columns
    for (let i = 0; i < changed.size; i++) {
      const index = changed.items[i]
      this.#counts[this.#dimensions[index]]--
      this.#dimensions[index] = !this.#colliders.has(index) ? 0 : FLAT_SHAPES.has(shape[index]) ? 2 : 3
      this.#counts[this.#dimensions[index]]++
    }
    return this.#counts[3] > 0 && this.#counts[2] === 0
  }

  /** Notes that an entity has become an agent, or is about to stop being one. */
  note(entity: Entity): void {
    this.#navigation?.note(entity)
    if (!this.#isWanted && this.isIn3D()) this.#load(this.#agents.has(this.world.entities.indexOf(entity)))
  }

  /** Moves the agents, or gives false if that is for the 2D side to do. */
  step(dt: number): boolean {
    this.#catchUp()
    this.#finishRestore()
    if (!this.isIn3D()) {
      if (this.#hasStepped || this.#isReady) this.#navigation?.stop()
      this.#hasStepped = false
    } else {
      // Agents stand while the code loads.
      const isWaiting = this.#isWanted && !this.#isReady
      this.#hasStepped = isWaiting || (this.#navigation?.step(dt) ?? true)
    }
    return this.#hasStepped
  }

  /** `undefined` while the code loads. */
  queries(): NavQueries | undefined {
    const { ticking, held } = this.world
    this.#load(ticking, true)
    if (ticking ? !this.#isReady : held && this.#saved) return undefined
    this.#finishRestore()
    return this.#navigation?.queries()
  }

  outline(draw: (from: Vec3, to: Vec3, isBorder: boolean) => void): void {
    this.#navigation?.outline(draw)
  }

  save(): SavedNavigation | undefined {
    if (!this.#isWanted) return undefined
    return this.#saved ?? this.#navigation?.save() ?? { crossings: [] }
  }

  /** The level is left out, since it follows from the colliders of this tick and of those before. */
  hash(): unknown {
    const { crossings, ticksLeft = 0 } = this.#saved ?? this.#navigation?.saveProgress() ?? { crossings: [] }
    return crossings.length > 0 || ticksLeft > 0 ? [crossings, ticksLeft] : undefined
  }

  restore(saved: SavedNavigation | undefined): void {
    this.#saved = saved
    this.#hasStepped = false
    if (saved) {
      this.#isReady = this.#navigation !== undefined
      this.#load(true)
    } else {
      this.#isWanted = this.#isReady = false
      this.#navigation?.restore({ crossings: [] })
    }
  }

  dispose(): void {
    this.#stopObserving()
    this.#colliderChanges.dispose()
    this.#navigation?.dispose()
  }

  #catchUp(): void {
    const { world } = this
    if (!world.held) this.#finishRestore()
    if (this.#isWanted || world.store(this.component).count === 0 || !this.isIn3D()) return
    this.#load(world.query(this.component).indices.some((index) => this.#agents.has(index)))
  }

  #finishRestore(): void {
    if (!this.#saved || !this.#navigation) return
    const saved = this.#saved
    this.#saved = undefined
    this.#navigation.restore(saved)
  }

  /** An agent that is only for show holds no tick. A query does, so that `world.ready()` can be awaited for its answer. */
  #load(isForSimulation: boolean, holdsClock: boolean = isForSimulation): void {
    const { world } = this
    const isNew = isForSimulation && !this.#isWanted && !this.#isReady
    this.#isWanted ||= isForSimulation
    if (!isNew && (this.#navigation || (this.#isLoading && !holdsClock))) return
    this.#isLoading = true
    const loaded = import('./navigation-3d.js').then(({ MeshNavigation }) => {
      if (world.disposed) return
      this.#navigation ??= new MeshNavigation(world, this.component)
      this.#isReady = this.#isWanted
    })
    if (holdsClock) world.hold(loaded, 'the navigation mesh')
    else
      loaded
        .then(() => world.wake())
        .catch((cause: unknown) => world.report(loadError('code of', 'the navigation mesh', cause)))
  }
}
