import { PlaysetError } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { ViewInternals } from '../render/view/view-internals.js'
import { CastLog } from './cast-log.js'
import { CollisionPainter } from './collision-painter.js'

/** What the inspector can draw of collision. `rays` include shape casts, and `cells` are the 2D quadtrees'. */
export type CollisionDrawing = 'colliders' | 'contacts' | 'rays' | 'cells'

export const COLLISION_DRAWINGS: readonly CollisionDrawing[] = ['colliders', 'contacts', 'rays', 'cells']

/** Which drawings are on. While none is, it has nothing in the scene and follows nothing in the world. */
export class CollisionOverlay {
  readonly #on: Set<CollisionDrawing>
  #view: ViewInternals | undefined
  #painter: CollisionPainter | undefined
  #casts: CastLog | undefined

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

  /** Starts on a view, or stops. */
  watch(view: ViewInternals | undefined): void {
    if (view === this.#view) return
    this.#view = view
    if (this.#on.size > 0) this.#restart()
  }

  #restart(): void {
    const view = this.#view
    // The log outlives the painter, so that a paused game keeps its rays while other drawings are switched.
    if (view && this.draws('rays')) {
      this.#casts ??= new CastLog(this.world)
    } else {
      this.#casts?.dispose()
      this.#casts = undefined
    }
    this.#painter?.dispose()
    this.#painter = view && this.#on.size > 0 ? new CollisionPainter(view, this.#on, this.#casts) : undefined
    // For a view that draws on demand.
    if (!this.world.disposed) this.world.wake()
  }
}
