import { PlaysetError } from '../../base/errors/playset-error.js'
import { topologicalSort } from '../../base/topological-sort.js'
import type { Entity } from '../ecs/entities.js'
import type { Faults } from '../loop/faults.js'

/** Follows a world from outside its systems. What a method throws pauses the game and reaches `onError`. */
export interface WorldObserver {
  /** A tick is about to start. */
  tickWillStart?(): void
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
  'tickEnded',
  'betweenTicks',
  'restored',
  'destroyed',
  'reparented',
  'ready',
  'woke',
] as const

interface Entry {
  readonly observer: WorldObserver
  readonly name: string
  readonly before: readonly string[]
  readonly after: readonly string[]
}

function precedes(first: Entry, second: Entry): boolean {
  if (first.before.includes(second.name) || second.after.includes(first.name)) return true
  if (first.after.includes(second.name) || second.before.includes(first.name)) return false
  const isAheadOfAll = first.before.includes('*') && !second.before.includes('*')
  return isAheadOfAll || (second.after.includes('*') && !first.after.includes('*'))
}

/** The observers of one world, in order. */
export class Observers {
  #added: readonly Entry[] = []
  /** Replaced, never mutated, so that observers may come and go while they are being told. */
  #byMoment!: Readonly<Record<Moment, readonly Entry[]>>

  constructor(private readonly faults: Faults) {
    this.clear()
  }

  /** Gives a function that removes it. */
  add(observer: WorldObserver, { name = 'observer', before = [], after = [] }: ObserverOptions = {}): () => void {
    const entry: Entry = { observer, name, before: [before].flat(), after: [after].flat() }
    this.#replace([...this.#added, entry])
    return () => this.#replace(this.#added.filter((other) => other !== entry))
  }

  clear(): void {
    this.#replace([])
  }

  tell(moment: Exclude<Moment, 'destroyed'>, entity?: Entity): void {
    const entries = this.#byMoment[moment]
    for (let i = 0; i < entries.length; i++) {
      try {
        entries[i].observer[moment]!(entity!)
      } catch (thrown) {
        this.faults.record(thrown, `${entries[i].name}.${moment}`)
      }
    }
  }

  /** Apart from `tell`, since it runs for each of thousands of entities and looking a method up by name is slow. */
  tellDestroyed(entity: Entity): void {
    const entries = this.#byMoment.destroyed
    for (let i = 0; i < entries.length; i++) {
      try {
        entries[i].observer.destroyed!(entity)
      } catch (thrown) {
        this.faults.record(thrown, `${entries[i].name}.destroyed`, entity)
      }
    }
  }

  /** Throws, and changes nothing, if `before` and `after` cannot be met. */
  #replace(added: readonly Entry[]): void {
    const predecessorsOf = (entry: Entry): Entry[] => added.filter((other) => precedes(other, entry))
    const sorted = topologicalSort(added, predecessorsOf, (cycle) => {
      const names = cycle.map(({ name }) => `"${name}"`).join(', ')
      const message = `The observers ${names} form a cycle. Remove a "before" or "after" from one.`
      return new PlaysetError('SYSTEM_CYCLE', message)
    })
    const byMoment = MOMENTS.map((moment) => [moment, sorted.filter(({ observer }) => observer[moment])])
    this.#byMoment = Object.fromEntries(byMoment) as Record<Moment, Entry[]>
    this.#added = added
  }
}
