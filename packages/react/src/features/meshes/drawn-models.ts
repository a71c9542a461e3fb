import { IndexSet, MeshRenderer, type ComponentStore, type LodLevel, type World } from '#core'
import type { Drawer, View } from '../../engine.js'
import { DrawnPieces, type PieceKey } from './drawn-pieces.js'
import { DrawnVariants } from './drawn-variants.js'
import type { FittedShape } from './fitted-shape.js'
import type { ModelSource } from './model-asset.js'
import { SHAPES, type Shape } from './shapes.js'

/** A model's URL, a piece of a model, a built-in shape, or a shape that is fitted to a model. */
export type ModelKey = string | PieceKey | Shape | FittedShape

/** Which model each `MeshRenderer` shows in a view: its own, or a simpler one that a `Lod` has chosen. */
export class DrawnModels implements Drawer {
  /** Before the drawers that ask for keys. */
  readonly order = -1.75
  /** The entities that need drawing anew though their `MeshRenderer` is the same. `MeshDrawer` empties it. */
  readonly changed: IndexSet
  /** Hears of each entity whose own key has changed though its `MeshRenderer` is the same. */
  onNewKey: ((index: number) => void) | undefined
  readonly #store: ComponentStore<typeof MeshRenderer.schema>
  readonly #fittedShapes = new Map<string | PieceKey, Partial<Record<string, FittedShape>>>()
  readonly #pieces: DrawnPieces
  readonly #variants: DrawnVariants
  readonly #world: World
  readonly #standIns = new Map<number, ModelKey>()
  readonly #kept = new Map<number, ModelKey>()

  constructor(private readonly view: View) {
    const { world } = view
    this.changed = new IndexSet(world.capacity)
    this.#world = world
    this.#pieces = new DrawnPieces(world)
    this.#variants = new DrawnVariants(world)
    this.#store = world.store(MeshRenderer)
  }

  get isBusy(): boolean {
    return this.#variants.hasLoaded
  }

  draw(): void {
    if (this.#variants.hasLoaded) this.#variants.takeLoaded(this.#showVariant)
  }

  finish(): void {
    this.#variants.releaseTaken()
  }

  /** `undefined` with no `MeshRenderer`. */
  ownKeyAt(index: number): ModelKey | undefined {
    const { src, shape, node, omit } = this.#store.columns
    const isPresent = this.#store.has(index)
    if (!isPresent || src[index] === '') {
      this.#variants.forget(index)
      return isPresent ? SHAPES[shape[index]] : undefined
    }
    const url = this.#variants.urlAt(index)
    if (!this.#takesPiece(index)) return url
    return this.#pieces.keyOf(this.#world.entities.at[index], { src: url, node: node[index], omit: omit[index] })
  }

  /** Tells it of a file that has loaded, whose pieces can now be told apart. Says whether any entity has a new key. */
  addSource(url: string, source: ModelSource): boolean {
    this.#variants.addSource(source)
    if (!this.#pieces.addSource(url, source)) return false
    for (const index of this.#world.query(MeshRenderer).indices) {
      if (!this.#takesPiece(index) || this.#variants.urlAt(index) !== url) continue
      this.changed.add(index)
      this.onNewKey?.(index)
    }
    return true
  }

  /** Text that differs wherever `ownKeyAt` does. */
  ownNameAt(index: number): string {
    const { src, shape } = this.#store.columns
    if (!this.#store.has(index)) return ''
    if (src[index] === '') return `${shape[index]} `
    const key = this.ownKeyAt(index) as PieceKey | string
    return typeof key === 'string' ? `${shape[index]} ${key}` : `${key.id} ${key.src}`
  }

  /** Has an entity go on showing the model of its last `src`, or with no key ends that. */
  keep(index: number, key: ModelKey | undefined): void {
    if (key === undefined) this.#kept.delete(index)
    else this.#kept.set(index, key)
    this.changed.add(index)
  }

  isKeptAt(index: number): boolean {
    return this.#kept.size > 0 && this.#kept.has(index)
  }

  keyAt(index: number): ModelKey | undefined {
    if (this.isKeptAt(index)) return this.#kept.get(index)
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
    this.#variants.dispose()
  }

  /** The drawers learn of a variant before any entity takes it, so that no frame lacks the entity or its pose. */
  readonly #showVariant = (url: string, source: ModelSource | undefined, indices: ReadonlySet<number>): void => {
    if (source) {
      this.#pieces.expect(url)
      this.addSource(url, source)
      source.attach?.(this.view)
    }
    for (const index of indices) {
      this.changed.add(index)
      this.onNewKey?.(index)
    }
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
