import type { ComponentStore } from '../../kernel/ecs/component-store.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { World } from '../../kernel/world/world-api.js'
import type { AnimatorSchema } from './animator.js'
import { ClipBindings } from './clip-bindings.js'
import type { Clip } from './clips.js'
import { Mixes } from './mixes.js'
import { Paces } from './paces.js'
import type { Playable } from './playable.js'

function isEmpty(record: object): boolean {
  for (const _ in record) return false
  return true
}

/** All that is kept for a world's animators besides their fields, by entity index. */
export class AnimatorRows {
  readonly playables: (Playable | undefined)[] = []
  /** Of a blend, the heaviest. */
  readonly clips: (Clip | undefined)[] = []
  readonly bindings: ClipBindings
  readonly mixes: Mixes
  readonly paces = new Paces()
  readonly layers = new Set<number>()
  /** Those whose playable has problems that no tick has reported. */
  readonly unreported = new Set<number>()
  clipListeners: readonly ((index: number) => void)[] = []
  #store: ComponentStore<AnimatorSchema> | undefined

  constructor(
    readonly world: World,
    readonly component: Component<AnimatorSchema>,
  ) {
    this.bindings = new ClipBindings(world)
    this.mixes = new Mixes(world.capacity)
  }

  /** Looked up on first use, since that installs the Animator's system. */
  get store(): ComponentStore<AnimatorSchema> {
    return (this.#store ??= this.world.store(this.component))
  }

  makeRoom(count: number): void {
    while (this.clips.length < count) {
      this.clips.push(undefined)
      this.playables.push(undefined)
    }
    this.paces.makeRoom(count)
  }

  /** The weight that a layer is on its way to. A finished one gives way, if its model has a clip to go on with. */
  wantedWeight(index: number): number {
    const { weight, finished } = this.store.columns
    const givesWay = finished[index] !== 0 && this.store.has(this.bindings.at(index)!.model)
    return this.playables[index] && !givesWay ? Math.max(0, Math.min(1, weight[index])) || 0 : 0
  }

  /** A layer fades in over a clip that is playing. Otherwise it is there from the start. */
  startingWeight(index: number): number {
    const { model } = this.bindings.at(index)!
    return this.store.has(model) && !Number.isNaN(this.paces.times[model]) ? 0 : this.wantedWeight(index)
  }

  /** The index of the entity whose `events` apply, and that they name. A layer with none of its own has its model's. */
  eventOwnerOf(index: number): number {
    if (this.layers.size === 0 || !this.layers.has(index)) return index
    const { model } = this.bindings.at(index)!
    const hasOwn = !isEmpty(this.store.columns.events[index])
    return hasOwn || !this.store.has(model) ? index : model
  }

  setClip(index: number, clip: Clip | undefined): void {
    this.clips[index] = clip
    const listeners = this.clipListeners
    for (let i = 0; i < listeners.length; i++) listeners[i](index)
  }
}
