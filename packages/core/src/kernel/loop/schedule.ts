import { ConstraintGraph, type Constrained } from '../../base/constraint-graph.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import { RankedSet } from '../../base/ranked-set.js'
import type { Input } from '../input/input.js'
import type { World } from '../world/world-api.js'
import type { MissedRange } from './missed-events.js'

/** What a system gets. */
export interface Tick {
  readonly world: World
  readonly input: Input
  /** The length of a tick in seconds, `1 / tickRate`. It never varies. */
  readonly dt: number
  /** Whether this tick has run before, as when a rewind goes over it again. Effects outside the world should then rest. */
  readonly rerun: boolean
}

/** A function that runs once per tick. */
export type System = (tick: Tick) => void

/**
 * The parts of a tick, in the order they run. Each is followed by the listeners of its events, and the last also by the
 * destroys that `destroyLater` put off.
 */
export type Phase = 'update' | 'physics' | 'late'

export const PHASES: readonly Phase[] = ['update', 'physics', 'late']

/** Another system of the same phase, by name or as its function. One that is absent is ignored. */
export type SystemRef = string | System

/**
 * Where a system runs. Within a phase, `before` and `after` decide first. Then come the systems that components and
 * services bring, by the name of what brings them, and then the game's own: those added before React had the world,
 * those of `useSystem` by their place in the JSX, and those added since.
 */
export interface SystemOptions {
  /** For errors, the inspector, `before` and `after`. Default: the function's name. */
  readonly name?: string
  /** Default `'update'`. */
  readonly phase?: Phase
  /**
   * The systems that it has to run before, as names or functions. One that is absent or in another phase is ignored. A
   * cycle throws `SYSTEM_CYCLE`.
   */
  readonly before?: SystemRef | readonly SystemRef[]
  /** The systems that it has to run after, given as for `before`. */
  readonly after?: SystemRef | readonly SystemRef[]
  /**
   * Says that a tick would give the system nothing to do. While all systems say so, an `<Embed>` or a canvas that draws
   * on demand sleeps. It does not keep the system from running. Default: never, or for a system that a component
   * brings, while no entity has the component.
   */
  readonly idle?: (world: World) => boolean
  /**
   * `false` makes the system rest, and count as idle, whenever its turn comes during a `Freeze`. It misses no event:
   * its next run gets all that were emitted since its last. Default `true`.
   */
  readonly whileFrozen?: boolean
}

/** A system that a component or a service brings, alone or with its options. */
export type SystemEntry = System | readonly [System, SystemOptions]

/** `before` and `after` know it by its `keys`: its name, and the function that was given. */
export interface ScheduledSystem extends Constrained {
  readonly run: System
  readonly name: string
  /** A position in `PHASES`. */
  readonly phase: number
  /** The name of the component or service that brought it; none for the game's own. */
  readonly owner: string | undefined
  readonly idle: SystemOptions['idle']
  readonly whileFrozen: boolean
  /** Whether it has been given its `startedAt` and `lastTick`. */
  hasTurn: boolean
  /** The serial of the next event when it last started. */
  startedAt: number
  /** The number of the last tick in which it had its turn. */
  lastTick: number
  /** The events that it has rested through. See `MissedEvents`. */
  missed: MissedRange[]
  isRemoved: boolean
}

export function scheduledSystem(run: System, options: SystemOptions, owner?: string): ScheduledSystem {
  const name = options.name ?? (run?.name || owner || 'anonymous')
  const phase = PHASES.indexOf(options.phase ?? 'update')
  if (typeof run !== 'function' || phase < 0) {
    throw new PlaysetError(
      'INVALID_SYSTEM',
      `System "${name}" cannot be added. Give a function, and as its phase one of: ${PHASES.join(', ')}.`,
    )
  }
  const before = [options.before ?? []].flat()
  const after = [options.after ?? []].flat()
  const { idle, whileFrozen = true } = options
  const state = { hasTurn: false, startedAt: 0, lastTick: 0, missed: [], isRemoved: false }
  return { run, name, phase, keys: [name, run], before, after, owner, idle, whileFrozen, ...state }
}

/** Lets a system go on where an earlier version of it stopped, so that it sees each event once. */
export function takeOver(system: ScheduledSystem, earlier: ScheduledSystem): void {
  system.hasTurn = earlier.hasTurn
  system.startedAt = earlier.startedAt
  system.lastTick = earlier.lastTick
  system.missed = earlier.missed.splice(0)
}

/** The systems of a world, in an order that depends only on which they are. They are sorted when they are next needed. */
export class Schedule {
  /** The serial of the next event when the last system of a tick had run. */
  endedAt = 0
  /** Where in their phase the systems may belong that have come since `takeNewcomers`. */
  #newcomers: 'none' | 'atEnd' | 'anywhere' = 'none'
  /** Those that components and services brought. A function that several bring is here once for each. */
  #brought: readonly ScheduledSystem[] = []
  /** Those of them that run: one for each function, by the name of what brought it. */
  #distinct: readonly ScheduledSystem[] = []
  readonly #own = new RankedSet<ScheduledSystem>()
  readonly #graphs = PHASES.map(() => new ConstraintGraph<ScheduledSystem>({ cycleError }))
  #sorted: readonly ScheduledSystem[] | undefined

  /** In running order. Replaced, never mutated. */
  get systems(): readonly ScheduledSystem[] {
    this.#sorted ??= this.#sort()
    return this.#sorted
  }

  /**
   * Whether a tick has to look at `systems` again, for those added since it last did. Most belong at the end of a phase,
   * so they wait for that, and each of many systems can add another without a sort for each.
   */
  takeNewcomers(isAtEdgeOfPhase: boolean): boolean {
    if (this.#newcomers === 'none' || (this.#newcomers === 'atEnd' && !isAtEdgeOfPhase)) return false
    this.#newcomers = 'none'
    return true
  }

  /** Whether a tick would give any of them something to do. */
  hasWork(world: World, isFrozen: boolean): boolean {
    const isBusy = (system: ScheduledSystem): boolean => (system.whileFrozen || !isFrozen) && !system.idle?.(world)
    return this.#brought.some(isBusy) || this.#own.items.some(isBusy)
  }

  /**
   * Adds one of the game's own, and gives a function that removes it. Throws, and changes nothing, if `before` and
   * `after` cannot be met.
   */
  add(system: ScheduledSystem, rank: number): () => void {
    const graph = this.#graphs[system.phase]
    graph.add(system)
    this.setRank(system, rank)
    if (system.before.length > 0 || system.keys.some((key) => graph.isReferred(key))) this.#newcomers = 'anywhere'
    else if (this.#newcomers === 'none') this.#newcomers = 'atEnd'
    return () => this.#remove(system)
  }

  setRank(system: ScheduledSystem, rank: number): void {
    if (!system.isRemoved && this.#own.set(system, rank)) this.#sorted = undefined
  }

  /** Adds the systems that a component or service brings, in place of those of its earlier version. Throws as `add` does. */
  install(owner: string, entries: readonly SystemEntry[] = [], defaultIdle?: SystemOptions['idle']): void {
    const systems = entries.map((entry) => {
      const [run, options] = typeof entry === 'function' ? [entry, {}] : entry
      return scheduledSystem(run, { idle: defaultIdle, ...options }, owner)
    })
    if (systems.length === 0 && !this.#brought.some((system) => system.owner === owner)) return
    this.#replaceBrought([...this.#brought.filter((system) => system.owner !== owner), ...systems])
  }

  clear(): void {
    for (const system of this.#own.items) this.#remove(system)
    this.#replaceBrought([])
  }

  #remove(system: ScheduledSystem): void {
    if (!this.#own.delete(system)) return
    this.#graphs[system.phase].delete(system)
    system.isRemoved = true
    this.#sorted = undefined
  }

  #replaceBrought(brought: readonly ScheduledSystem[]): void {
    const byFunction = new Map<System, ScheduledSystem>()
    for (const system of brought.toSorted(byOwner)) if (!byFunction.has(system.run)) byFunction.set(system.run, system)
    const earlier = new Set(this.#distinct)
    const distinct = [...byFunction.values()]
    const newcomers = distinct.filter((system) => !earlier.has(system))
    const replaced = this.#distinct.filter((system) => byFunction.get(system.run) !== system)
    try {
      this.#swap(replaced, newcomers)
    } catch (thrown) {
      this.#swap(newcomers, replaced)
      throw thrown
    }
    for (const system of newcomers) {
      const version =
        replaced.find(({ run }) => run === system.run) ?? replaced.find(({ name }) => name === system.name)
      system.hasTurn = false
      if (version) takeOver(system, version)
    }
    this.#brought = brought
    this.#distinct = distinct
    this.#sorted = undefined
    this.#newcomers = 'anywhere'
  }

  #swap(leaving: readonly ScheduledSystem[], coming: readonly ScheduledSystem[]): void {
    for (const system of leaving) {
      this.#graphs[system.phase].delete(system)
      system.isRemoved = true
    }
    for (const system of coming) {
      this.#graphs[system.phase].add(system)
      system.isRemoved = false
    }
  }

  #sort(): ScheduledSystem[] {
    const all = [...this.#distinct, ...this.#own.items]
    const systems = this.#graphs.flatMap((graph, phase) => graph.sort(all.filter((system) => system.phase === phase)))
    // Each new system gets the turn and the events that it would have had, had it always been there.
    let lastTick = 0
    for (let i = systems.length - 1; i >= 0; i--) {
      const system = systems[i]
      if (!system.hasTurn) {
        system.startedAt = systems[i + 1]?.startedAt ?? this.endedAt
        system.lastTick = lastTick
        system.hasTurn = true
      }
      lastTick = Math.max(lastTick, system.lastTick)
    }
    return systems
  }
}

function byOwner({ owner: a }: ScheduledSystem, { owner: b }: ScheduledSystem): number {
  if (a === b) return 0
  return a! < b! ? -1 : 1
}

function cycleError(cycle: readonly ScheduledSystem[]): PlaysetError {
  const names = cycle.map(({ name }) => `"${name}"`).join(', ')
  return new PlaysetError('SYSTEM_CYCLE', `The systems ${names} form a cycle. Remove a "before" or "after" from one.`)
}
