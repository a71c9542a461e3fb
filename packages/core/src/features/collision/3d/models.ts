import type { Asset, AssetType, Entity, IndexSet } from '../../../engine.js'
import { damagedGltf, GltfData, gltfTriangles, isGltf, parseGltf, type Triangles } from '../../../formats.js'
import { importObjLoader } from '../../../formats/obj/import-obj-loader.js'
import type { Store } from '../../../kernel/ecs/store.js'
import type { WorldInternals } from '../../../kernel/world/world.js'
import { MeshRenderer } from '../../meshes/index.js'
import { Collider } from '../collider.js'
import { addReader, removeReader } from '../readers.js'
import { BadShape } from '../space.js'
import { builtInModel, type BuiltInShape } from './built-in-models.js'

const modelTriangles: AssetType<Triangles> = {
  name: 'model',
  async load(url, { read }) {
    const bytes = await read(url)
    if (isGltf(url, bytes)) {
      return gltfTriangles(new GltfData(parseGltf(bytes, url), read)).catch((cause: unknown) => {
        throw damagedGltf(url, cause)
      })
    }
    const { loadObj } = await importObjLoader()
    // Its materials are of no use here.
    const { meshes } = await loadObj(url, async (file) => (file === url ? bytes : new Uint8Array(0)))
    const positions = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0))
    const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0))
    let [at, corner] = [0, 0]
    for (const mesh of meshes) {
      positions.set(mesh.positions, at)
      for (const index of mesh.indices) indices[corner++] = at / 3 + index
      at += mesh.positions.length
    }
    return { positions, indices }
  },
}

interface Use {
  readonly entity: Entity
  readonly src: string
  /** `undefined` with a file, or with no `MeshRenderer`. */
  readonly shape: BuiltInShape | undefined
  readonly lease: Asset<Triangles> | undefined
  model: Triangles | undefined
}

/** Finds the model of each `hull` and `mesh`, and has the collider placed again when it arrives or changes. */
export class Models {
  /** By entity index. */
  readonly #uses = new Map<number, Use>()
  readonly #waiting = new Set<number>()
  readonly #builtIn = new Map<BuiltInShape, Triangles>()
  readonly #colliders: Store
  /** Made for the first hull or mesh. */
  #renderers: Store | undefined
  #changes: IndexSet[] = []
  readonly #stopObserving: () => void

  /** `onArrival` hears of each collider whose model has been handed over. */
  constructor(
    private readonly world: WorldInternals,
    private readonly onArrival: (index: number) => void,
  ) {
    this.#colliders = world.registry.store(Collider)
    this.#stopObserving = world.observe({ betweenTicks: () => this.update() })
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
    const renderers = this.#renderers!
    if (!use || this.#waiting.has(index) || !renderers.has(index)) return false
    return (
      use.src === field(renderers, 'src', index) && (use.src !== '' || use.shape === field(renderers, 'shape', index))
    )
  }

  /** A file stays loaded while it passes from one index to another, as in a restore. */
  requestAll(): void {
    const { world } = this
    const files = new Set(Array.from(this.#uses.values(), ({ src }) => src).filter(Boolean))
    const leases = Array.from(files, (src) => world.load(modelTriangles, src))
    for (const index of this.#uses.keys()) this.request(index)
    for (const index of world.query(Collider).indices) this.request(index)
    for (const lease of leases) lease.release()
  }

  dispose(): void {
    this.#stopObserving()
    for (const { lease } of this.#uses.values()) lease?.release()
    this.#uses.clear()
    if (!this.#renderers) return
    removeReader(this.#renderers.changes, this.#changes[0])
    removeReader(this.#colliders.changes, this.#changes[1])
  }

  get isAtRest(): boolean {
    this.#renderers?.changes.collect()
    return this.#changes.every(({ size }) => size === 0)
  }

  /** `undefined` while it loads, and if it failed. It starts no load, so a query cannot bring one forward. */
  modelOf(index: number): Triangles | undefined {
    const use = this.#uses.get(index)
    if (!use || use.src || use.shape) return use?.model
    throw new BadShape('takes its shape from a model, but the entity has none. Add a MeshRenderer, or use "box".')
  }

  /** Starts to load what the collider at an index needs now, and lets go of what it needed before. */
  request(index: number): void {
    const { world } = this
    const form = this.#colliders.has(index) && field(this.#colliders, 'shape', index)
    const previous = this.#uses.get(index)
    if (form !== 'hull' && form !== 'mesh') {
      previous?.lease?.release()
      this.#uses.delete(index)
      this.#waiting.delete(index)
      return
    }

    const renderers = this.#watchRenderers()
    const entity = world.entities.at[index]
    const src = renderers.has(index) ? field(renderers, 'src', index) : ''
    const shape = renderers.has(index) && !src ? (field(renderers, 'shape', index) as BuiltInShape) : undefined
    if (previous?.entity === entity && previous.src === src && previous.shape === shape) return
    const lease = src ? world.load(modelTriangles, src, { hold: true }) : undefined
    previous?.lease?.release()
    // The old model stands in until the new one is handed over.
    this.#uses.set(index, {
      entity,
      src,
      shape,
      lease,
      model: previous?.entity === entity ? previous.model : undefined,
    })
    this.#waiting.add(index)
    this.#handOver(index)
    if (lease && !lease.isSettled) void lease.settled.then(() => this.#handOver(index))
  }

  /** Catches up with the colliders and renderers that changed. */
  update(): void {
    if (!this.#renderers) return
    this.#renderers.changes.collect()
    this.#colliders.changes.collect()
    for (const changed of this.#changes) {
      for (let i = 0; i < changed.size; i++) this.request(changed.items[i])
      changed.clear()
    }
    if (this.#waiting.size > 0) for (const index of this.#waiting) this.#handOver(index)
  }

  #handOver(index: number): void {
    const use = this.#uses.get(index)
    // Never a file within the tick that asked, so that a run is the same whether or not it was already loaded.
    if (!use || (use.lease && (!use.lease.isSettled || this.world.ticking)) || !this.#waiting.delete(index)) return
    const { shape, lease } = use
    if (shape && !this.#builtIn.has(shape)) this.#builtIn.set(shape, builtInModel(shape))
    use.model = shape ? this.#builtIn.get(shape) : lease?.value
    this.onArrival(index)
  }

  #watchRenderers(): Store {
    if (this.#renderers) return this.#renderers
    const renderers = this.world.registry.store(MeshRenderer)
    this.#changes = [addReader(renderers.changes), addReader(this.#colliders.changes)]
    return (this.#renderers = renderers)
  }
}

function field(store: Store, name: string, index: number): string {
  return store.table.column(name)[index] as string
}
