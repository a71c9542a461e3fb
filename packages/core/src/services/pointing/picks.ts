import type { EventType } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { Vec3 } from '../../kernel/ecs/fields.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { PointerPick } from '../../kernel/input/tick-input.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import { DragState, type HeldDrag } from './drag-state.js'
import { Click, Clickable, PointerEnter, PointerLeave } from './pointer-events.js'

/** A pick, and the entities that hear of it, in order. */
export interface PickNotice {
  readonly type: EventType
  readonly pick: PointerPick
  readonly entities: readonly Entity[]
}

interface Hover {
  readonly pick: PointerPick
  /** What is drawn there, then its ancestors. */
  readonly path: readonly Entity[]
}

/** A tick needs only the latest place of a drag. */
const isNoDrag = ({ kind }: PointerPick): boolean => kind !== 'drag'

const NO_PICKS: readonly PointerPick[] = []

/** As a save holds it. */
type SavedHover = [target: Entity, x: number, y: number, z: number, part: string, path: Entity[]]

/** A hover alone is saved bare. */
type SavedPicks = SavedHover | { readonly hover: SavedHover | null; readonly drag: HeldDrag }

/** Holds picks until the next tick, which gets them as events. */
export class PickQueue {
  waiting: PointerPick[] = []
  /** Those of the running tick, or else the last: what a recording keeps. */
  taken: readonly PointerPick[] = []
  hover: Hover | undefined
  /** Who is to hear of those picks, for handlers that bubble. */
  notices: PickNotice[] = []
  readonly drag: DragState
  /** The entity that the player's real pointer is dragging, or 0. */
  #grabbed: Entity = 0

  constructor(private readonly world: WorldInternals) {
    this.drag = new DragState(world)
    world.observe({ tickWillStart: () => this.#take() }, { name: 'playset/pointing' })
  }

  /** Gives false, and queues nothing, while the game is paused. Only the end of a drag waits for the pause to end. */
  add(kind: PointerPick['kind'], drawn: Entity, { x, y, z }: Readonly<Vec3>, part: string = ''): boolean {
    if (this.world.paused && kind !== 'drop') return false
    if (kind === 'drag' || kind === 'drop') this.waiting = this.waiting.filter(isNoDrag)
    if (kind === 'grab' || kind === 'drop') this.#grabbed = kind === 'grab' ? drawn : 0
    const target = this.#pathFrom(drawn).find((entity) => entity > 0) ?? 0
    this.waiting.push({ kind, target, drawn, point: { x, y, z }, part })
    this.world.wake()
    return true
  }

  /** Only the simulated entities: what is drawn for them may be different elsewhere. */
  save(): SavedPicks | undefined {
    const { held } = this.drag
    const hover = this.#saveHover()
    return held && held.entity > 0 ? { hover: hover ?? null, drag: held } : hover
  }

  restore(saved: SavedPicks | undefined): void {
    // The picks that wait were made on a picture from before the restore.
    this.waiting = []
    const isWhole = saved !== undefined && !Array.isArray(saved)
    this.drag.held = isWhole ? saved.drag : undefined
    this.drag.notices = []
    this.#restoreHover(isWhole ? (saved.hover ?? undefined) : saved)
  }

  #saveHover(): SavedHover | undefined {
    const path = this.hover?.path.filter((entity) => entity > 0)
    if (!path?.length) return undefined
    const { target, point, part } = this.hover!.pick
    return [target, point.x, point.y, point.z, part, path]
  }

  #restoreHover(saved: SavedHover | undefined): void {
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
    const { fed } = this.world.inputHub
    if (!fed) this.#endOrphanedDrag()
    const picks = fed ? (fed.picks ?? NO_PICKS) : this.waiting
    if (picks.length + this.waiting.length + this.taken.length === 0 && !this.drag.held) return
    this.taken = picks
    this.notices = []
    this.waiting = []
    this.drag.take(picks)
    for (const pick of this.taken) {
      // A replay may have other presentation-only entities, or none.
      const drawnPath = this.#pathFrom(pick.drawn)
      const isSame = (drawnPath.find((entity) => entity > 0) ?? 0) === pick.target
      const path = isSame ? drawnPath : this.#pathFrom(pick.target)
      if (pick.kind === 'click') this.#click(pick, path)
      else if (pick.kind === 'hover') this.#moveHover(pick, path)
    }
  }

  /** A save or a replay may leave a drag that no pointer is making. */
  #endOrphanedDrag(): void {
    const { held } = this.drag
    if (!held || held.entity === this.#grabbed || this.waiting.some(({ kind }) => kind === 'drop')) return
    this.waiting.unshift({ kind: 'drop', target: 0, drawn: 0, point: held.point, part: '' })
  }

  #click(pick: PointerPick, path: readonly Entity[]): void {
    if (path.length === 0) return
    this.#emit(Click, path.find((entity) => entity > 0 && this.world.has(entity, Clickable)) ?? pick.target, pick)
    this.notices.push({ type: Click, pick, entities: path })
  }

  #moveHover(pick: PointerPick, path: readonly Entity[]): void {
    const before = this.hover
    const left = before?.path.filter((entity) => !path.includes(entity))
    if (before) this.#tell(PointerLeave, before.pick, left!)
    this.#tell(PointerEnter, pick, path.filter((entity) => !before?.path.includes(entity)).toReversed())
    this.hover = { pick, path }
  }

  #tell(type: EventType, pick: PointerPick, entities: readonly Entity[]): void {
    for (const entity of entities) this.#emit(type, entity, pick)
    this.notices.push({ type, pick, entities })
  }

  /** Systems never hear of presentation-only entities. */
  #emit(type: EventType, entity: Entity, { target, point, part }: PointerPick): void {
    if (entity > 0) this.world.eventLog.emitUnchecked(type, { entity, target, point: { ...point }, part })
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
  restore: (queue, saved) => queue.restore(saved as SavedPicks | undefined),
})
