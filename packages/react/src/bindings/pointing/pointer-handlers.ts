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
}
