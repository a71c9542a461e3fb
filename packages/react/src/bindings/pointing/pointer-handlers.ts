import type { Entity, EntityContext, Vec3 } from '#core'

/** What a pointer handler gets. `entity` is the one that the handler is on. */
export interface EntityPointerEvent extends EntityContext {
  /** The entity that is drawn under the pointer or, for a presentation-only one, its simulated ancestor. */
  readonly target: Entity
  /** Where the pointer met it, in world space. */
  readonly point: Readonly<Vec3>
  /** The name of the model's object or node there, or `''`. */
  readonly part: string
  /** Keeps a click from the handlers of ancestors. Systems still see it. */
  stopPropagation(): void
}

/** Each is called within the next tick, for what is drawn of the entity and its descendants. */
export interface PointerHandlers {
  /** A click or a tap. It bubbles to parents. */
  readonly onClick?: ((event: EntityPointerEvent) => void) | undefined
  /** The mouse came over it. Moving between its descendants does not count. */
  readonly onPointerEnter?: ((event: EntityPointerEvent) => void) | undefined
  /** The mouse left it and all its descendants, or they moved from under it. */
  readonly onPointerLeave?: ((event: EntityPointerEvent) => void) | undefined
}
