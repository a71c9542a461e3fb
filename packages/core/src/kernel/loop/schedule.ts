import { PlaysetError } from '../../base/errors/playset-error.js'
import { topologicalSort } from '../../base/topological-sort.js'
import type { Input } from '../input/input.js'
import type { World } from '../world/world-api.js'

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
 * services bring, by the name of what brings them, and then the game's own, as they were added.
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
}

/** A system that a component or a service brings, alone or with its options. */
export type SystemEntry = System | readonly [System, SystemOptions]

export interface ScheduledSystem {
  readonly run: System
  /** The function that `before` and `after` know it by. */
  readonly knownAs: System
  readonly name: string
  /** A position in `PHASES`. */
  readonly phase: number
  readonly before: readonly SystemRef[]
  readonly after: readonly SystemRef[]
  /** The name of the component or service that brought it; none for the game's own. */
  readonly owner: string | undefined
  /** The serial of the next event when it last started. */
  startedAt: number
  /** The number of the last tick in which it had its turn. */
  lastTick: number
  readonly idle: SystemOptions['idle']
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
  return { run, knownAs: run, name, phase, before, after, owner, idle: options.idle, startedAt: 0, lastTick: 0 }
}

/** The systems of a world, in an order that depends only on which they are. */
export class Schedule {
  /** In running order. Replaced, never mutated. */
  systems: readonly ScheduledSystem[] = []
  /** The serial of the next event when the last system of a tick had run. */
  endedAt = 0
  /** As they were added. A function that several components bring is here once for each, but runs once. */
  added: readonly ScheduledSystem[] = []

  /** Gives a function that removes it. */
  add(system: ScheduledSystem): () => void {
    this.replace(() => false, [system])
    return () => this.replace((other) => other === system, [])
  }

  /** Adds the systems that a component or service brings, in place of those of its earlier version. */
  install(owner: string, entries: readonly SystemEntry[] = [], defaultIdle?: SystemOptions['idle']): void {
    const systems = entries.map((entry) => {
      const [run, options] = typeof entry === 'function' ? [entry, {}] : entry
      return scheduledSystem(run, { idle: defaultIdle, ...options }, owner)
    })
    if (systems.length === 0 && !this.added.some((system) => system.owner === owner)) return
    this.replace((system) => system.owner === owner, systems)
  }

  /** Throws, and changes nothing, if `before` and `after` cannot be met. */
  replace(isRemoved: (system: ScheduledSystem) => boolean, newcomers: readonly ScheduledSystem[]): void {
    const added = [...this.added.filter((system) => !isRemoved(system)), ...newcomers]
    const distinct = added
      .toSorted(byOwner)
      .filter((system, _, all) => !system.owner || all.find(({ run }) => run === system.run) === system)
    const systems = inRunningOrder(distinct.toSorted((a, b) => a.phase - b.phase))
    this.#placeNewcomers(systems)
    this.systems = systems
    this.added = added
  }

  /** Gives each new system the turn and the events that it would have had, had it always been there. */
  #placeNewcomers(systems: readonly ScheduledSystem[]): void {
    const known = new Set(this.systems)
    const current = new Set(systems)
    const replaced = this.systems.filter((system) => !current.has(system))
    let lastTick = 0
    for (let i = systems.length - 1; i >= 0; i--) {
      const system = systems[i]
      if (!known.has(system)) {
        const earlier =
          replaced.find(({ run }) => run === system.run) ?? replaced.find(({ name }) => name === system.name)
        system.startedAt = (earlier ?? systems[i + 1])?.startedAt ?? this.endedAt
        system.lastTick = earlier?.lastTick ?? lastTick
      }
      lastTick = Math.max(lastTick, system.lastTick)
    }
  }
}

/** Those that components brought, by name, then the game's own. */
function byOwner({ owner: a }: ScheduledSystem, { owner: b }: ScheduledSystem): number {
  if (a === b) return 0
  if (a === undefined) return 1
  return b === undefined || a < b ? -1 : 1
}

const refersTo = (refs: readonly SystemRef[], system: ScheduledSystem): boolean =>
  refs.includes(system.name) || refs.includes(system.knownAs)

/** The given order, with each system's predecessors pulled ahead of it. */
function inRunningOrder(systems: readonly ScheduledSystem[]): ScheduledSystem[] {
  const constrained = systems.filter((system) => system.before.length > 0)
  const predecessorsOf = (system: ScheduledSystem): ScheduledSystem[] =>
    (system.after.length > 0 ? systems : constrained).filter(
      (other) => other.phase === system.phase && (refersTo(system.after, other) || refersTo(other.before, system)),
    )
  return topologicalSort(systems, predecessorsOf, (cycle) => {
    const names = cycle.map(({ name }) => `"${name}"`).join(', ')
    return new PlaysetError('SYSTEM_CYCLE', `The systems ${names} form a cycle. Remove a "before" or "after" from one.`)
  })
}
