import { PlaysetError } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { ViewInternals } from '../render/view/view-internals.js'
import { RaycastLog } from './raycast-log.js'
import { CollisionPainter } from './collision-painter.js'

/**
 * What the inspector can draw of collision, as lines that show through walls, on either collision plane and in 3D.
 *
 * - `'colliders'`: each outline, coloured by its body: static blue, kinematic violet, character yellow, rigid orange
 *   and area green. Outlines follow the interpolated poses, so they stay on their meshes. A `hull` or `mesh` is grey
 *   and is not interpolated, since its lines are Rapier's. Joints are pink, with their axes and limits.
 * - `'contacts'`: a red diamond, with its normal, where two colliders touch and one side's `mask` covers the other. A
 *   3D contact shows the normal with which it began.
 * - `'rays'`: each `raycast`, and the path of each `shapeCast`, in cyan as far as it got, up to 10,000 a tick. A hit is
 *   a white diamond with its normal. A ray cast outside a tick shows for one frame.
 * - `'cells'`: the 2D quadtrees, blue for static colliders and white for the rest. A shape is in the cell that holds
 *   its centre, and may reach out of it.
 * - `'navigation'`: the 3D navigation mesh of each size of agent in use, with its links, in pink.
 *
 * Rays and cells are where the last tick had them. Drawing only reads, so a collider that is added or reshaped during a
 * pause shows after the next step, and one that was refused as invalid does not show. With all of them off, nothing is
 * recorded, drawn or kept on the GPU. The time that the lines take counts as "three.js render" under Timing.
 */
export type CollisionDrawing = 'colliders' | 'contacts' | 'rays' | 'cells' | 'navigation'

export const COLLISION_DRAWINGS: readonly CollisionDrawing[] = ['colliders', 'contacts', 'rays', 'cells', 'navigation']

/** Holds which collision drawings are on. While all are off, it adds nothing to the scene and observes nothing. */
export class CollisionOverlay {
  readonly #on: Set<CollisionDrawing>
  #view: ViewInternals | undefined
  #painter: CollisionPainter | undefined
  #casts: RaycastLog | undefined

  constructor(
    private readonly world: WorldInternals,
    drawings: readonly CollisionDrawing[],
  ) {
    this.#on = new Set([drawings].flat())
    for (const drawing of this.#on) {
      if (COLLISION_DRAWINGS.includes(drawing)) continue
      const message = `<Inspector> cannot draw "${drawing}". Give a list of any of ${COLLISION_DRAWINGS.join(', ')}.`
      throw new PlaysetError('INVALID_OPTION', message)
    }
  }

  draws(drawing: CollisionDrawing): boolean {
    return this.#on.has(drawing)
  }

  toggle(drawing: CollisionDrawing): void {
    if (!this.#on.delete(drawing)) this.#on.add(drawing)
    this.#restart()
  }

  /** Sets the view to draw over. `undefined` stops the drawing. */
  setView(view: ViewInternals | undefined): void {
    if (view === this.#view) return
    this.#view = view
    if (this.#on.size > 0) this.#restart()
  }

  #restart(): void {
    const view = this.#view
    // The log outlives the painter, so that a paused game keeps its rays while other drawings are switched.
    if (view && this.draws('rays')) {
      this.#casts ??= new RaycastLog(this.world)
    } else {
      this.#casts?.dispose()
      this.#casts = undefined
    }
    this.#painter?.dispose()
    this.#painter = view && this.#on.size > 0 ? new CollisionPainter(view, this.#on, this.#casts) : undefined
    // A view that draws on demand needs a new frame.
    if (!this.world.disposed) this.world.wake()
  }
}
