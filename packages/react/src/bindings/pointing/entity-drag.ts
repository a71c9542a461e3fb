import type { Plane, Vector3 } from 'three'
import { toViewport, type Entity, type ScreenRect } from '#core'
import { Picks } from '#core/services/pointing/picks.js'
import { pickAt } from '../../render/picking/pick-at.js'
import { PickRay } from '../../render/picking/pick-ray.js'
import type { View } from '../../render/view/view.js'
import { Dispatcher, draggableOn } from './dispatcher.js'
import { dragPlane, pointOnPlane } from './drag-plane.js'
import type { ViewPoint } from './view-point.js'

/** One press on an entity that can be dragged, from the press to the release. It tells the simulation through picks. */
export class EntityDrag {
  /** Whether the simulation has been told of it, which happens once the press is no click. */
  hasStarted = false
  readonly #plane: Plane
  readonly #viewport: ScreenRect
  #point: Vector3
  #over: Entity = 0

  private constructor(
    /** The view in which the press was. The entity moves by its camera, also outside its viewport. */
    private readonly view: View,
    private readonly entity: Entity,
    private readonly pressed: Vector3,
  ) {
    this.#plane = dragPlane(draggableOn(view.world, entity)?.plane ?? 'screen', pressed, view.camera)
    this.#viewport = view.settings.viewport!
    this.#point = pressed
  }

  /** The drag that a press at this place would start, if any. */
  static at(view: View, { x, y }: ViewPoint): EntityDrag | undefined {
    const dispatcher = view.world.service(Dispatcher)
    const picked = view.world.paused || !dispatcher.mayDrag ? undefined : pickAt(view, x, y)
    const entity = dispatcher.draggableOf(picked?.entity)
    return entity === undefined ? undefined : new EntityDrag(picked!.view, entity, picked!.point)
  }

  moveTo(place: ViewPoint): void {
    const picks = this.view.world.service(Picks)
    this.hasStarted ||= picks.add('grab', this.entity, this.pressed)
    if (this.hasStarted && this.#aim(place)) picks.add('drag', this.#over, this.#point)
  }

  /** With no place, the drag was called off, and the entity is dropped on nothing. */
  drop(place: ViewPoint | undefined): void {
    if (!this.hasStarted) return
    if (place && !this.view.world.paused) this.#aim(place)
    else this.#over = 0
    this.view.world.service(Picks).add('drop', this.#over, this.#point)
  }

  /** Says whether the pointer's point, or what is under it, has changed. */
  #aim({ x, y }: ViewPoint): boolean {
    const { view } = this
    const inViewport = toViewport(this.#viewport, { x, y })
    const point = pointOnPlane(new PickRay(view.camera, inViewport.x, inViewport.y), this.#plane) ?? this.#point
    const isInView = Math.abs(x) <= 1 && Math.abs(y) <= 1
    const over = (isInView && pickAt(view, x, y, (entity) => this.#carries(entity))?.entity) || 0
    const hasChanged = over !== this.#over || !point.equals(this.#point)
    this.#point = point
    this.#over = over
    return hasChanged
  }

  #carries(entity: Entity): boolean {
    const { world } = this.view
    for (let at: Entity | undefined = entity; world.isAlive(at); at = world.parent(at!)) {
      if (at === this.entity) return true
    }
    return false
  }
}
