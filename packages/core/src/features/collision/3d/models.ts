import type {
  Asset,
  Changes,
  Component,
  ComponentStore,
  Entity,
  PlaysetError,
  SavedRows,
  World,
} from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import { MeshRenderer, selectModelPiece, type ModelPiece } from '../../meshes/index.js'
import type { colliderSchema } from '../shared/collider-schema.js'
import { isSame } from '../shared/is-same.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { InvalidShape } from '../shared/space.js'
import { builtInModel, type BuiltInShape } from './built-in-models.js'
import { trianglesAsset, type ModelTriangles } from './triangles-asset.js'

/** The model that one collider takes its shape from. */
interface ModelUse extends ModelPiece {
  readonly entity: Entity
  /** `undefined` where the model is a file, or the entity has no `MeshRenderer`. */
  readonly shape: BuiltInShape | undefined
  readonly asset: Asset<ModelTriangles> | undefined
  model: Triangles | undefined
}

const NONE: readonly string[] = []

/** What says which model each collider needs. */
interface Sources {
  readonly renderers: ComponentStore<(typeof MeshRenderer)['schema']>
  /** The renderers that count. A simulated collider takes no shape from one that `<Each>` gave. */
  readonly rendererRows: SavedRows
  readonly rendererChanges: Changes
  readonly colliderChanges: Changes
}

/** Finds the model of each `hull` and `mesh`, and has the collider placed again when it arrives or changes. */
export class Models {
  /** By entity index. */
  readonly #uses = new Map<number, ModelUse>()
  readonly #waiting = new Set<number>()
  readonly #builtIn = new Map<BuiltInShape, Triangles>()
  /** The URLs of the models whose triangles could not be made, which have had their error. */
  readonly #reported = new Set<string>()
  readonly #colliders: ComponentStore<typeof colliderSchema>
  readonly #colliderRows: SavedRows
  private readonly world: World
  private readonly collider: Component<typeof colliderSchema>
  /** Set for the first hull or mesh, so that other games do not pay for following renderers. */
  #sources: Sources | undefined
  readonly #stopObserving: () => void

  /** `onArrival` is called with the entity index of each collider whose model has been delivered. */
  constructor(
    private readonly physics: PhysicsContext,
    private readonly onArrival: (index: number) => void,
  ) {
    const { world, definitions } = physics
    this.world = world
    this.collider = definitions.Collider
    this.#colliders = world.store(this.collider)
    this.#colliderRows = physics.rowsOf(this.collider)
    this.#stopObserving = world.observe(
      { betweenTicks: () => this.update(), tickWillStart: () => this.#updatePieces() },
      { name: 'playset/collider-models' },
    )
    this.requestAll()
  }

  get isLoading(): boolean {
    return this.#waiting.size > 0
  }

  /** Whether a collider has this model. */
  has(index: number, model: Triangles | undefined): boolean {
    return this.#uses.get(index)?.model === model
  }

  /** Whether the model of a hull or mesh is the one that its renderer names. */
  isCurrent(index: number): boolean {
    const use = this.#uses.get(index)
    const { renderers, rendererRows } = this.#sources!
    if (!use || this.#waiting.has(index) || !rendererRows.has(index)) return false
    const { src, shape } = renderers.columns
    return use.src === src[index] && (use.src === '' ? use.shape === shape[index] : this.#hasPiece(use, index))
  }

  /** Calls `request` for every collider. Files stay loaded meanwhile, since a restore may move one to another index. */
  requestAll(): void {
    const { world } = this
    const files = new Set(Array.from(this.#uses.values(), ({ src }) => src).filter(Boolean))
    const assets = Array.from(files, (src) => world.load(trianglesAsset, src))
    for (const index of this.#uses.keys()) this.request(index)
    for (const index of world.query(this.collider).indices) this.request(index)
    for (const asset of assets) asset.release()
  }

  dispose(): void {
    this.#stopObserving()
    for (const { asset } of this.#uses.values()) asset?.release()
    this.#uses.clear()
    this.#sources?.rendererChanges.dispose()
    this.#sources?.colliderChanges.dispose()
  }

  get isAtRest(): boolean {
    const sources = this.#sources
    return !sources || (sources.rendererChanges.isEmpty && sources.colliderChanges.isEmpty)
  }

  /**
   * A collider's model; `undefined` while it loads, and if it failed. It starts no load, so a query cannot change when
   * a model arrives.
   */
  modelOf(index: number): Triangles | undefined {
    const use = this.#uses.get(index)
    if (!use || use.src || use.shape) return use?.model
    throw new InvalidShape('takes its shape from a model, but the entity has none. Add a MeshRenderer, or use "box".')
  }

  /** Starts to load the model that the collider at an index needs now, and releases the one that it needed before. */
  request(index: number): void {
    const { world } = this
    const colliderShape = this.#colliderRows.has(index) ? this.#colliders.columns.shape[index] : undefined
    const previous = this.#uses.get(index)
    if (colliderShape !== 'hull' && colliderShape !== 'mesh') {
      previous?.asset?.release()
      this.#uses.delete(index)
      this.#waiting.delete(index)
      return
    }

    this.#sources ??= this.#followSources()
    const { renderers, rendererRows } = this.#sources
    const entity = world.entities.at[index]
    const src = rendererRows.has(index) ? renderers.columns.src[index] : ''
    const shape = rendererRows.has(index) && !src ? renderers.columns.shape[index] : undefined
    const hasSameModel = previous?.entity === entity && previous.src === src && previous.shape === shape
    if (hasSameModel && (src === '' || this.#hasPiece(previous, index))) return
    const piece = src
      ? { src, node: this.#nodeAt(index), omit: renderers.columns.omit[index] }
      : { src, node: '', omit: NONE }
    if (hasSameModel) {
      // Another piece of a file that has been delivered needs no wait, so a node that became an entity is gone at once.
      this.#uses.set(index, { ...previous, ...piece })
      if (!this.#waiting.has(index)) this.#takeModel(index)
      return
    }
    const asset = src ? world.load(trianglesAsset, src, { hold: !this.physics.isPresentation }) : undefined
    previous?.asset?.release()
    // The old model stays in use until the new one is delivered.
    this.#uses.set(index, {
      entity,
      ...piece,
      shape,
      asset,
      model: previous?.entity === entity ? previous.model : undefined,
    })
    this.#waiting.add(index)
    this.#deliver(index)
    if (asset && !asset.isSettled) void asset.settled.then(() => this.#deliver(index))
  }

  /** Catches up with the colliders and renderers that changed. */
  update(): void {
    if (!this.#sources) return
    const renderers = this.#sources.rendererChanges.take()
    const colliders = this.#sources.colliderChanges.take()
    for (let i = 0; i < renderers.size; i++) this.request(renderers.items[i])
    for (let i = 0; i < colliders.size; i++) this.request(colliders.items[i])
    if (this.#waiting.size > 0) for (const index of this.#waiting) this.#deliver(index)
  }

  /** Has a tick's first systems find a level without the nodes that have just become entities. It starts no load. */
  #updatePieces(): void {
    if (!this.#sources || this.#sources.rendererChanges.isEmpty) return
    const { src } = this.#sources.renderers.columns
    for (const [index, use] of this.#uses) {
      const hasSameFile = use.src !== '' && use.src === src[index] && use.entity === this.world.entities.at[index]
      if (hasSameFile && !this.#hasPiece(use, index)) this.request(index)
    }
  }

  #deliver(index: number): void {
    const use = this.#uses.get(index)
    // The simulation gets no file during a tick, so that a run is the same whether or not it was already loaded.
    const mustWait = this.world.ticking && !this.physics.isPresentation
    if (!use || (use.asset && (!use.asset.isSettled || mustWait))) return
    if (this.#waiting.delete(index)) this.#takeModel(index)
  }

  #takeModel(index: number): void {
    const use = this.#uses.get(index)!
    const { shape } = use
    if (shape && !this.#builtIn.has(shape)) this.#builtIn.set(shape, builtInModel(shape))
    use.model = shape ? this.#builtIn.get(shape) : this.#trianglesOf(use)
    this.onArrival(index)
  }

  #trianglesOf(use: ModelUse): Triangles | undefined {
    const model = use.asset?.value
    const selection = model && selectModelPiece(this.world, use.entity, model.file, use)
    if (!selection) return undefined
    try {
      const triangles = model.of(selection)
      // A level whose meshes have all become entities has nothing left to collide with, which is no mistake.
      return triangles.indices.length === 0 && use.omit.length > 0 ? undefined : triangles
    } catch (error) {
      const isNew = !this.#reported.has(use.src)
      this.#reported.add(use.src)
      if (isNew) this.world.report(error as PlaysetError)
      return undefined
    }
  }

  #nodeAt(index: number): string {
    return this.#colliders.columns.node[index] || this.#sources!.renderers.columns.node[index]
  }

  #hasPiece({ node, omit }: ModelUse, index: number): boolean {
    return node === this.#nodeAt(index) && isSame(omit, this.#sources!.renderers.columns.omit[index])
  }

  #followSources(): Sources {
    const { world } = this
    const rendererChanges = world.changes(MeshRenderer)
    const colliderChanges = world.changes(this.collider)
    // The present colliders are requested by `requestAll` and by their hooks.
    rendererChanges.take()
    colliderChanges.take()
    const rendererRows = this.physics.rowsOf(MeshRenderer)
    return { renderers: world.store(MeshRenderer), rendererRows, rendererChanges, colliderChanges }
  }
}
