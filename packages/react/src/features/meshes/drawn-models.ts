import { IndexSet, MeshRenderer, type ComponentStore, type LodLevel, type World } from '#core'
import type { Drawer, View } from '../../engine.js'
import { DrawnPieces, type PieceKey } from './drawn-pieces.js'
import type { FittedShape } from './fitted-shape.js'
import type { ModelSource } from './model-asset.js'
import { SHAPES, type Shape } from './shapes.js'

/** A model's URL, a piece of a model, a built-in shape, or a shape that is fitted to a model. */
export type ModelKey = string | PieceKey | Shape | FittedShape

/** Which model each `MeshRenderer` shows in a view: its own, or a simpler one that a `Lod` has chosen. */
export class DrawnModels implements Drawer {
  /** The entities that need drawing anew though their `MeshRenderer` is the same. `MeshDrawer` empties it. */
  readonly changed: IndexSet
  /** Hears of each entity whose own key has changed though its `MeshRenderer` is the same. */
  onNewKey: ((index: number) => void) | undefined
  readonly #store: ComponentStore<typeof MeshRenderer.schema>
  readonly #fittedShapes = new Map<string | PieceKey, Partial<Record<string, FittedShape>>>()
  readonly #pieces: DrawnPieces
  readonly #world: World
  readonly #standIns = new Map<number, ModelKey>()

  constructor({ world }: View) {
    this.changed = new IndexSet(world.capacity)
    this.#world = world
    this.#pieces = new DrawnPieces(world)
    this.#store = world.store(MeshRenderer)
  }

  /** `undefined` with no `MeshRenderer`. */
  ownKeyAt(index: number): ModelKey | undefined {
    if (!this.#store.has(index)) return undefined
    const { src, shape, node, omit } = this.#store.columns
    if (!this.#takesPiece(index)) return src[index] || SHAPES[shape[index]]
    return this.#pieces.keyOf(this.#world.entities.at[index], { src: src[index], node: node[index], omit: omit[index] })
  }

  /** Tells it of a file that has loaded, whose pieces can now be told apart. Says whether any entity has a new key. */
  addSource(url: string, source: ModelSource): boolean {
    if (!this.#pieces.addSource(url, source)) return false
    const { src } = this.#store.columns
    for (const index of this.#world.query(MeshRenderer).indices) {
      if (src[index] !== url || !this.#takesPiece(index)) continue
      this.changed.add(index)
      this.onNewKey?.(index)
    }
    return true
  }

  /** Text that differs wherever `ownKeyAt` does. */
  ownNameAt(index: number): string {
    const { src, shape } = this.#store.columns
    if (!this.#store.has(index)) return ''
    if (!this.#takesPiece(index)) return `${shape[index]} ${src[index]}`
    const key = this.ownKeyAt(index) as PieceKey | string
    return typeof key === 'string' ? `${shape[index]} ${key}` : `${key.id} ${key.src}`
  }

  keyAt(index: number): ModelKey | undefined {
    const own = this.ownKeyAt(index)
    return own !== undefined && this.#standIns.size > 0 ? (this.#standIns.get(index) ?? own) : own
  }

  /** The key of what a level draws in place of `own`. It is the same for equal levels, which so share a batch. */
  keyOfLevel({ src, shape = 'box' }: LodLevel, own: ModelKey): ModelKey {
    if (src !== undefined || typeof own === 'function') return src ?? SHAPES[shape]
    const original = own as string | PieceKey
    const fitted = this.#fittedShapes.get(original) ?? {}
    this.#fittedShapes.set(original, fitted)
    fitted[shape] ??= { shape: SHAPES[shape], original }
    return fitted[shape]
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

  #takesPiece(index: number): boolean {
    const { src, node, omit } = this.#store.columns
    return src[index] !== '' && (node[index] !== '' || omit[index].length > 0)
  }
}

const createDrawnModels = (view: View): DrawnModels => new DrawnModels(view)

export function drawnModelsOf(view: View): DrawnModels {
  return view.drawer(createDrawnModels, MeshRenderer.name)
}
