import { IndexSet, MeshRenderer, type ComponentStore, type LodLevel } from '#core'
import type { Drawer, View } from '../../engine.js'
import type { FittedShape } from './fitted-shape.js'
import { SHAPES, type Shape } from './shapes.js'

/** A model's URL, a built-in shape, or a shape that is fitted to a model. */
export type ModelKey = string | Shape | FittedShape

/** Which model each `MeshRenderer` shows in a view: its own, or a simpler one that a `Lod` has chosen. */
export class DrawnModels implements Drawer {
  /** The entities that need drawing anew though their `MeshRenderer` is the same. `MeshDrawer` empties it. */
  readonly changed: IndexSet
  readonly #store: ComponentStore<typeof MeshRenderer.schema>
  readonly #fittedShapes = new Map<string, FittedShape>()
  readonly #standIns = new Map<number, ModelKey>()

  constructor({ world }: View) {
    this.changed = new IndexSet(world.capacity)
    this.#store = world.store(MeshRenderer)
  }

  /** `undefined` with no `MeshRenderer`. */
  ownKeyAt(index: number): ModelKey | undefined {
    const { src, shape } = this.#store.columns
    return this.#store.has(index) ? src[index] || SHAPES[shape[index]] : undefined
  }

  /** Text that differs wherever `ownKeyAt` does. */
  ownNameAt(index: number): string {
    const { src, shape } = this.#store.columns
    return this.#store.has(index) ? `${shape[index]} ${src[index]}` : ''
  }

  keyAt(index: number): ModelKey | undefined {
    const own = this.ownKeyAt(index)
    return own !== undefined && this.#standIns.size > 0 ? (this.#standIns.get(index) ?? own) : own
  }

  /** The key of what a level draws in place of `own`. It is the same for equal levels, which so share a batch. */
  keyOfLevel({ src, shape = 'box' }: LodLevel, own: ModelKey): ModelKey {
    if (src !== undefined || typeof own !== 'string') return src ?? SHAPES[shape]
    const name = `${shape} ${own}`
    if (!this.#fittedShapes.has(name)) this.#fittedShapes.set(name, { shape: SHAPES[shape], src: own })
    return this.#fittedShapes.get(name)!
  }

  setStandIn(index: number, key: ModelKey | undefined): void {
    if (this.#standIns.get(index) === key) return
    if (key === undefined) this.#standIns.delete(index)
    else this.#standIns.set(index, key)
    this.changed.add(index)
  }

  dispose(): void {
    this.#standIns.clear()
  }
}

const createDrawnModels = (view: View): DrawnModels => new DrawnModels(view)

export function drawnModelsOf(view: View): DrawnModels {
  return view.drawer(createDrawnModels, MeshRenderer.name)
}
