import type { Entity, EntityContext, Vec3 } from '#core'

/** What a pointer handler gets. `entity` is the one that the handler is on. */
export interface EntityPointerEvent extends EntityContext {
  /** The entity that is drawn under the pointer or, for a presentation-only one, its simulated ancestor. */
  readonly target: Entity
  /** Where the pointer met it, in world space. */
  readonly point: Readonly<Vec3>
  /** The name of the model's object or node there, or of the three.js child, or else `''`. */
  readonly part: string
  /** Keeps a click from the handlers of ancestors. Systems still see it. */
  stopPropagation(): void
}

/** What a drag handler gets. Its points are in world space. */
export interface EntityDragEvent extends EntityContext {
  /** Where the pointer is on the plane of the drag. */
  readonly point: Readonly<Vec3>
  /** How far `point` has moved since the last event of this drag. */
  readonly delta: Readonly<Vec3>
  /** Where the dragged entity has to be, for the pointer to hold it by the spot that was pressed. */
  readonly position: Readonly<Vec3>
  /** Where the dragged entity was when the drag began. */
  readonly from: Readonly<Vec3>
  /** The entity that is dragged. It is `entity`, except in `onDrop`. */
  readonly dragged: Entity
  /** The simulated entity that is drawn under the pointer, behind the dragged one, or 0. */
  readonly over: Entity
}

/**
 * Callbacks for the pointer on what is drawn of an entity and its descendants. They need no `Collider`. Each is called
 * within the next tick, and no tick sees what was clicked during a pause.
 *
 * The nearest drawn thing wins, with or without a handler. Shapes, models, posed characters and three.js meshes are
 * picked by their triangles, whatever their textures show. Sprites are picked in painting order, by pixels that are at
 * least a tenth opaque. The pointer passes through tile layers, particles, lines, points and whatever is hidden. Under
 * pointer lock the centre of the view is picked. The cursor is a hand over what can be clicked.
 */
export interface PointerHandlers {
  /**
   * A click of the main button, or a tap of one finger. It bubbles to parents. A press that moves more than 4 pixels
   * (10 for a finger or pen) is a drag and does not count, nor does a press on the HUD.
   */
  readonly onClick?: ((event: EntityPointerEvent) => void) | undefined
  /**
   * The mouse came over it, or it moved under the mouse. Moving between its descendants does not count. A finger never
   * hovers.
   */
  readonly onPointerEnter?: ((event: EntityPointerEvent) => void) | undefined
  /** The mouse left it and all its descendants, or they moved from under it. */
  readonly onPointerLeave?: ((event: EntityPointerEvent) => void) | undefined
  /** A press on it has moved too far to be a click. `onDrag` follows in the same tick. */
  readonly onDragStart?: ((event: EntityDragEvent) => void) | undefined
  /**
   * Called in each tick of a drag, also while the pointer rests. Only a `Draggable` moves the entity by itself.
   *
   * What is dragged is the nearest entity, from the one that was pressed up, that has a `Draggable` or one of the three drag
   * handlers. Such a press is that entity's alone: it turns no camera, and is no `MouseLeft`. One entity is dragged at a
   * time, and none under pointer lock. A drag goes on outside the view.
   */
  readonly onDrag?: ((event: EntityDragEvent) => void) | undefined
  /** The pointer has let go of it. `over` is 0 if the browser took the pointer away, or a second finger came down. */
  readonly onDragEnd?: ((event: EntityDragEvent) => void) | undefined
  /** Another entity was dropped on it, or on a descendant that has no such handler. It is called after `onDragEnd`. */
  readonly onDrop?: ((event: EntityDragEvent) => void) | undefined
}

export function hasDragHandler({ onDragStart, onDrag, onDragEnd }: PointerHandlers): boolean {
  return Boolean(onDragStart ?? onDrag ?? onDragEnd)
}

export function hasPointerHandler(handlers: PointerHandlers): boolean {
  const { onClick, onPointerEnter, onPointerLeave, onDrop } = handlers
  return Boolean(onClick ?? onPointerEnter ?? onPointerLeave ?? onDrop) || hasDragHandler(handlers)
}
