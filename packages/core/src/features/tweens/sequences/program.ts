import { textToData, type Entity } from '../../../engine.js'
import type { AnyValues, Timing } from '../options.js'
import type { Owner } from '../plan-tracks.js'

/** An entity, a name, or `null` for a resource. */
export type SavedTarget = Entity | string | null

/** The part of a step that says what it writes. */
export interface Write {
  readonly target: SavedTarget
  /** The name of the component or resource. */
  readonly owner: string
  readonly values: AnyValues
}

/** A checked step as plain data, with definitions by name and times in ticks. Saves hold it. */
export type Node =
  | { readonly kind: 'list' | 'together'; readonly children: readonly number[] }
  | { readonly kind: 'wait'; readonly ticks: number }
  | ({ readonly kind: 'tween'; readonly from: AnyValues; readonly timing: Timing } & Write)
  | ({ readonly kind: 'set' } & Write)
  | { readonly kind: 'destroy'; readonly target: Entity | string }
  | { readonly kind: 'emit'; readonly event: string; readonly values: AnyValues; readonly whenSkipped: boolean }
  | { readonly kind: 'waitFor'; readonly event: string; readonly values: AnyValues; readonly ticks: number }

export const ownerKindOf = ({ target }: Write): Owner['kind'] => (target === null ? 'resource' : 'component')

/** The steps of a sequence, which never change. Sequences that have the same steps share one. */
export class Program {
  /** The first is the whole sequence. */
  readonly nodes: readonly Node[]
  /** The names of the events that it waits for. */
  readonly awaited: readonly string[]
  /** The entities that its steps give by number. */
  readonly entities: readonly Entity[]

  /** It is always read from its text, so that it is the same before a save and after. */
  constructor(readonly text: string) {
    this.nodes = textToData(text) as Node[]
    this.awaited = [...new Set(this.nodes.flatMap((node) => (node.kind === 'waitFor' ? node.event : [])))]
    const targets = this.nodes.map((node) => ('target' in node ? node.target : 'event' in node && node.values.entity))
    this.entities = [
      ...new Set(targets.filter((target): target is Entity => typeof target === 'number' && target !== 0)),
    ]
  }
}
