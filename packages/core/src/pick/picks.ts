import type { EventType } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import type { Vec3 } from '../ecs/fields.js'
import { defineService } from '../ecs/services.js'
import { scheduledSystem } from '../loop/schedule.js'
import { observe } from '../world/observers.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { Click, Clickable, PointerEnter, PointerLeave } from './pointer-events.js'

/** What the pointer did, as plain data. A hover over entity 0 is over nothing. */
export interface Pick {
  readonly kind: 'click' | 'hover'
  /** The simulated entity that it counts for; 0 if there is none. */
  readonly target: Entity
  /** The one that is drawn there: `target`, or a presentation-only descendant. */
  readonly drawn: Entity
  readonly point: Readonly<Vec3>
  readonly part: string
}

/** A pick, and the entities that hear of it, in order. */
export interface PickNotice {
  readonly type: EventType
  readonly pick: Pick
  readonly entities: readonly Entity[]
}

interface Hover {
  readonly pick: Pick
  /** What is drawn there, then its ancestors. */
  readonly path: readonly Entity[]
}

type SavedHover = [target: Entity, x: number, y: number, z: number, part: string, path: Entity[]]

/** Holds picks until the next tick, which gets them as events. */
class PickQueue {
  waiting: Pick[] = []
  /** Those of the running tick, or else the last: what a recording keeps. */
  taken: readonly Pick[] = []
  hover: Hover | undefined
  /** Called within the tick, for listeners that bubble. */
  onNotice: ((notice: PickNotice) => void) | undefined
  #fed: readonly Pick[] | undefined
  readonly #notices: PickNotice[] = []

  constructor(private readonly world: WorldInternals) {
    observe(world, { tickWillStart: () => this.#take() })
    const system = scheduledSystem(() => this.#notify(), { name: 'playset/pointing' }, 'playset/Picks')
    world.schedule.add({ ...system, isIdle: () => this.waiting.length === 0 && !this.#fed })
  }

  /** Gives false, and queues nothing, while the game is paused. */
  add(kind: Pick['kind'], drawn: Entity, { x, y, z }: Readonly<Vec3>, part: string = ''): boolean {
    if (this.world.paused) return false
    const target = this.#pathFrom(drawn).find((entity) => entity > 0) ?? 0
    this.waiting.push({ kind, target, drawn, point: { x, y, z }, part })
    this.world.wake()
    return true
  }

  /** Gives the next tick these picks, as `taken` had them, in place of any live ones. */
  feed(picks: readonly Pick[]): void {
    this.#fed = picks
    this.world.wake()
  }

  /** Only the simulated entities: what is drawn for them may be different elsewhere. */
  save(): SavedHover | undefined {
    const path = this.hover?.path.filter((entity) => entity > 0)
    if (!path?.length) return undefined
    const { target, point, part } = this.hover!.pick
    return [target, point.x, point.y, point.z, part, path]
  }

  restore(saved: SavedHover | undefined): void {
    // They were made on a picture that is gone.
    this.waiting = []
    const drawn = this.hover?.path.filter((entity) => entity < 0 && this.world.isAlive(entity)) ?? []
    if (!saved) {
      if (drawn.length !== this.hover?.path.length) this.hover = undefined
      return
    }
    const [target, x, y, z, part, simulated] = saved
    const path = this.hover?.pick.target === target ? [...drawn, ...simulated] : [...simulated]
    this.hover = { pick: { kind: 'hover', target, drawn: path[0], point: { x, y, z }, part }, path }
  }

  #take(): void {
    if (!this.#fed && this.waiting.length + this.taken.length === 0) return
    this.taken = this.#fed ?? this.waiting
    this.#fed = undefined
    this.waiting = []
    for (const pick of this.taken) {
      // A replay may have other presentation-only entities, or none.
      const drawnPath = this.#pathFrom(pick.drawn)
      const isSame = (drawnPath.find((entity) => entity > 0) ?? 0) === pick.target
      const path = isSame ? drawnPath : this.#pathFrom(pick.target)
      if (pick.kind === 'click') this.#click(pick, path)
      else this.#moveHover(pick, path)
    }
  }

  #click(pick: Pick, path: readonly Entity[]): void {
    if (path.length === 0) return
    this.#emit(Click, path.find((entity) => entity > 0 && this.world.has(entity, Clickable)) ?? pick.target, pick)
    this.#notices.push({ type: Click, pick, entities: path })
  }

  #moveHover(pick: Pick, path: readonly Entity[]): void {
    const before = this.hover
    const left = before?.path.filter((entity) => !path.includes(entity))
    if (before) this.#tell(PointerLeave, before.pick, left!)
    this.#tell(PointerEnter, pick, path.filter((entity) => !before?.path.includes(entity)).toReversed())
    this.hover = { pick, path }
  }

  #tell(type: EventType, pick: Pick, entities: readonly Entity[]): void {
    for (const entity of entities) this.#emit(type, entity, pick)
    this.#notices.push({ type, pick, entities })
  }

  /** Systems never hear of presentation-only entities. */
  #emit(type: EventType, entity: Entity, { target, point, part }: Pick): void {
    if (entity > 0) this.world.logFor(type).emitBuilt(type, { entity, target, point: { ...point }, part })
  }

  #notify(): void {
    while (this.#notices.length > 0) {
      const notice = this.#notices.shift()!
      this.onNotice?.(notice)
    }
  }

  #pathFrom(entity: Entity): Entity[] {
    const path = []
    for (let at: Entity | undefined = entity; this.world.isAlive(at); at = this.world.parent(at!)) path.push(at!)
    return path
  }
}

export const Picks = /* @__PURE__ */ defineService('playset/Picks', {
  create: (world) => new PickQueue(internalsOf(world)),
  save: (queue) => queue.save(),
  restore: (queue, saved) => queue.restore(saved as SavedHover | undefined),
})
