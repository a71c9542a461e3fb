import { ToneMapping, type Query } from '#core'
import { lookOf, newestShown, type Drawer, type Look, type View } from '../../engine.js'

/** Hands the newest shown `ToneMapping` to the view's look. */
export class ToneMappingDrawer implements Drawer {
  readonly #settings: Query
  readonly #look: Look

  constructor(private readonly view: View) {
    this.#settings = view.world.query(ToneMapping)
    this.#look = lookOf(view)
  }

  draw(): void {
    const entity = newestShown(this.view, this.#settings)
    if (entity === 0) return this.dispose()
    const { curve, exposure } = this.view.world.get(entity, ToneMapping)
    this.#look.curve = curve
    this.#look.exposure = Number.isFinite(exposure) ? Math.max(exposure, 0) : 1
  }

  dispose(): void {
    this.#look.curve = 'neutral'
    this.#look.exposure = 1
  }
}

export const createToneMappingDrawer = (view: View): ToneMappingDrawer => new ToneMappingDrawer(view)
