import { ConstraintGraph, type Constrained } from '../../base/constraint-graph.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Entity } from '../ecs/entities.js'
import type { Faults } from '../loop/faults.js'

/** Follows a world from outside its systems. What a method throws pauses the game and reaches `onError`. */
export interface WorldObserver {
  /** A tick is about to start. */
  tickWillStart?(): void
  /** A tick's systems, listeners and destroys are over. What it writes is still part of the tick. Emit no event here. */
  tickWillEnd?(): void
  /** A tick has ended and its changes are collected. Do not write to the world here, so that others see it as it is. */
  tickEnded?(): void
  /** After every observer's `tickEnded`. It may write to the world. */
  betweenTicks?(): void
  /** A save was written over the world, and every service has followed. One restore may do that several times. */
  restored?(): void
  /** An entity is gone. `world.changes` tells the same later, for one component. */
  destroyed?(entity: Entity): void
  /** `world.reparent` has given an entity another parent, or none. */
  reparented?(entity: Entity): void
  /** A `<Scene>` has mounted, ahead of its entities. One that a restore mounts is followed by `restored`. */
  sceneStarted?(): void
  /** A `<Scene>` is unmounting, and its entities are gone. It may be told several times. */
  sceneEnded?(scope: number): void
  /** The last load that held the clock has ended. No tick has run since, and `world.ready()` has yet to resolve. */
  ready?(): void
  /** Something changed between ticks, so a host that sleeps should draw. The change may be under way: do not read. */
  woke?(): void
}

/** When an observer is told, among the others. By default they are told in the order they were added. */
export interface ObserverOptions {
  /** For errors, and for the `before` and `after` of others. */
  readonly name?: string
  /** The observers that it goes ahead of, by name. `'*'` is all that do not say the same. Absent ones are ignored. */
  readonly before?: string | readonly string[]
  /** The observers that it follows, in the same way. */
  readonly after?: string | readonly string[]
}

type Moment = keyof WorldObserver

const MOMENTS = [
  'tickWillStart',
  'tickWillEnd',
  'tickEnded',
  'betweenTicks',
  'restored',
  'destroyed',
  'reparented',
  'sceneStarted',
  'sceneEnded',
  'ready',
  'woke',
] as const

/** The keys that a `'*'` in `before` and in `after` stands for. Every observer that does not say the same has them. */
const NOT_FIRST = {}
const NOT_LAST = {}

interface Entry extends Constrained {
  readonly observer: WorldObserver
  readonly name: string
}

/** A `'*'` gives way where one of the two names the other. */
function mayPrecede(first: Entry, second: Entry): boolean {
  if (first.before.includes(second.name) || second.after.includes(first.name)) return true
  return !first.after.includes(second.name) && !second.before.includes(first.name)
}

function cycleError(cycle: readonly Entry[]): PlaysetError {
  const names = cycle.map(({ name }) => `"${name}"`).join(', ')
  return new PlaysetError('SYSTEM_CYCLE', `The observers ${names} form a cycle. Remove a "before" or "after" from one.`)
}

/** The observers of one world, in order. */
export class Observers {
  readonly #added = new Set<Entry>()
  readonly #graph = new ConstraintGraph<Entry>({ cycleError, mayPrecede })
  /**
   * Made when they are next told. Replaced, never mutated, so that observers may come and go while they are being told.
   */
  readonly #byMoment: Partial<Record<Moment, readonly Entry[] | undefined>> = {}

  constructor(private readonly faults: Faults) {}

  /** Gives a function that removes it. Throws, and changes nothing, if `before` and `after` cannot be met. */
  add(observer: WorldObserver, options: ObserverOptions = {}): () => void {
    const { name = 'observer' } = options
    const before = [options.before ?? []].flat().map((other) => (other === '*' ? NOT_FIRST : other))
    const after = [options.after ?? []].flat().map((other) => (other === '*' ? NOT_LAST : other))
    const keys = [name, ...[NOT_FIRST, NOT_LAST].filter((key) => !before.includes(key) && !after.includes(key))]
    const entry: Entry = { observer, name, keys, before, after }
    this.#graph.add(entry)
    this.#added.add(entry)
    this.#forgetOrder(entry)
    return () => this.#delete(entry)
  }

  clear(): void {
    for (const entry of this.#added) this.#delete(entry)
  }

  tell(moment: Exclude<Moment, 'destroyed'>, entityOrScope?: number): void {
    const entries = this.#byMoment[moment] ?? this.#sort(moment)
    for (let i = 0; i < entries.length; i++) {
      try {
        entries[i].observer[moment]!(entityOrScope!)
      } catch (thrown) {
        this.faults.record(thrown, `${entries[i].name}.${moment}`)
      }
    }
  }

  /** Apart from `tell`, since it runs for each of thousands of entities and looking a method up by name is slow. */
  tellDestroyed(entity: Entity): void {
    const entries = this.#byMoment.destroyed ?? this.#sort('destroyed')
    for (let i = 0; i < entries.length; i++) {
      try {
        entries[i].observer.destroyed!(entity)
      } catch (thrown) {
        this.faults.record(thrown, `${entries[i].name}.destroyed`, entity)
      }
    }
  }

  #delete(entry: Entry): void {
    if (!this.#added.delete(entry)) return
    this.#graph.delete(entry)
    this.#forgetOrder(entry)
  }

  /** A write between two adds tells `woke`, which must not sort them all each time. So only what can differ is dropped. */
  #forgetOrder(entry: Entry): void {
    const movesOthers = entry.before.length + entry.after.length > 0 || this.#graph.isReferred(entry.name)
    for (const moment of MOMENTS) if (movesOthers || entry.observer[moment]) this.#byMoment[moment] = undefined
  }

  #sort(moment: Moment): readonly Entry[] {
    const entries = this.#graph.sort([...this.#added]).filter(({ observer }) => observer[moment])
    this.#byMoment[moment] = entries
    return entries
  }
}
