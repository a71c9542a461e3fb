import type { EventType } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { Vec3 } from '../../kernel/ecs/fields.js'
import type { PointerPick } from '../../kernel/input/tick-input.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { Drag, DragEnd, DragStart } from './drag-events.js'

/** The values of a drag event. */
export interface DragValues {
  readonly entity: Entity
  readonly point: Readonly<Vec3>
  readonly delta: Readonly<Vec3>
  readonly position: Readonly<Vec3>
  readonly from: Readonly<Vec3>
  readonly over: Entity
}

export interface DragNotice {
  readonly type: EventType
  readonly values: DragValues
}

/** A drag that is under way. Its points are in world space. */
export interface HeldDrag {
  readonly entity: Entity
  /** Where the entity was at the start. */
  readonly from: Readonly<Vec3>
  /** Where the pointer was at the start. */
  readonly pressed: Readonly<Vec3>
  /** Where the pointer was in the last event. */
  readonly point: Readonly<Vec3>
  readonly over: Entity
}

const minus = (a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z })

/** Turns a tick's `grab`, `drag` and `drop` picks into drag events. */
export class DragState {
  held: HeldDrag | undefined
  /** This tick's events, for the handlers of JSX, which also hear of presentation-only entities. */
  notices: DragNotice[] = []

  constructor(private readonly world: WorldInternals) {}

  take(picks: readonly PointerPick[]): void {
    const { world } = this
    this.notices = []
    if (this.held && !world.isAlive(this.held.entity)) this.#end(0)
    let hasMoved = false
    for (const { kind, target, drawn, point } of picks) {
      if (kind === 'grab') {
        this.#end(0)
        this.#start(drawn, point)
        hasMoved = false
      } else if (this.held && (kind === 'drag' || kind === 'drop')) {
        this.#tell(Drag, point, target)
        hasMoved = true
        if (kind === 'drop') this.#end(target)
      }
    }
    if (this.held && !hasMoved) this.#tell(Drag, this.held.point, this.held.over)
  }

  #start(entity: Entity, point: Readonly<Vec3>): void {
    // A replay may lack the presentation-only entity that was dragged.
    if (!this.world.isAlive(entity)) return
    this.held = { entity, from: this.world.worldPosition(entity), pressed: point, point, over: 0 }
    this.#tell(DragStart, point, 0)
  }

  #end(over: Entity): void {
    if (this.held) this.#tell(DragEnd, this.held.point, over)
    this.held = undefined
  }

  #tell(type: EventType, point: Readonly<Vec3>, over: Entity): void {
    const held = this.held!
    const { entity, from, pressed } = held
    const values = {
      entity,
      point: { ...point },
      delta: minus(point, held.point),
      position: minus(from, minus(pressed, point)),
      from: { ...from },
      over: this.world.isAlive(over) ? over : 0,
    }
    this.held = { ...held, point, over: values.over }
    this.notices.push({ type, values })
    if (entity > 0) this.world.eventLog.emitUnchecked(type, structuredClone(values))
  }
}
