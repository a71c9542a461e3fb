import { afterLoads, defineAsset, type Asset, type Component, type Entity, type World } from '../../engine.js'
import type { GltfFile } from '../../formats.js'
import { MeshRenderer } from './mesh-renderer.js'
import { modelFileAsset } from './model-file.js'
import { ModelHooks } from './model-hooks.js'
import type { NodeList } from './model-node.js'
import { selectModelPiece } from './select-nodes.js'

/** It is empty for a model that is not glTF. */
interface NodesFile {
  readonly file?: GltfFile
  readonly listBelow?: (root: number | undefined) => NodeList
}

const nodesAsset = /* @__PURE__ */ defineAsset<NodesFile>({
  name: 'model',
  async load(url, { load }) {
    const [{ gltf }, { nodeListsOf }] = await Promise.all([load(modelFileAsset, url), import('./list-nodes.js')])
    return gltf ? { file: gltf.file, listBelow: nodeListsOf(gltf.file) } : {}
  },
})

/** One entity's use of a file. */
interface Entry {
  readonly src: string
  readonly node: string
  readonly asset: Asset<NodesFile>
  list?: NodeList | undefined
}

/** Loads the model of each entity with `ModelNodes`, and hands its nodes over when a map would be placed. */
export class WorldNodes {
  readonly #entries = new Map<Entity, Entry>()
  /** The entities whose nodes have yet to be handed over, in the order they asked, each with a function that cancels that. */
  readonly #waiting = new Map<Entity, () => void>()

  constructor(
    private readonly world: World,
    private readonly component: Component,
  ) {
    world.service(ModelHooks).nodeLists = this
  }

  has(entity: Entity): boolean {
    return this.#entries.has(entity)
  }

  /** `undefined` while the model loads, and if it failed to. */
  listOn(entity: Entity): NodeList | undefined {
    return this.#entries.get(entity)?.list
  }

  /** Follows an entity's `MeshRenderer`, if it has `ModelNodes`. */
  load(entity: Entity): void {
    if (!this.world.has(entity, this.component)) return
    const before = this.#entries.get(entity)
    const model = this.world.tryGet(entity, MeshRenderer)
    if (before?.src === model?.src && before?.node === model?.node) return
    if (this.#open(entity)) this.#handOverAfterLoads(entity)
  }

  unload(entity: Entity): void {
    const entry = this.#entries.get(entity)
    if (!entry) return
    this.#waiting.get(entity)?.()
    this.#waiting.delete(entity)
    this.#entries.delete(entity)
    entry.asset.release()
    this.#noteChange(entity)
  }

  /** The entities that wait. Presentation entities have negative numbers, and saves leave them out. */
  save(): Entity[] | undefined {
    const waiting = [...this.#waiting.keys()].filter((entity) => entity > 0)
    return waiting.length > 0 ? waiting : undefined
  }

  restore(waiting: readonly Entity[] = []): void {
    const { world, component } = this
    const waited = new Set(waiting)
    for (const entity of new Set([...waiting, ...world.query(component).entities, ...this.#entries.keys()])) {
      const entry = this.#open(entity)
      if (!entry) continue
      // The entities of nodes that had been handed over are in the save already, so those need not wait their turn.
      if (entry.asset.isSettled && !waited.has(entity)) this.#handOver(entity)
      else this.#handOverAfterLoads(entity)
    }
  }

  dispose(): void {
    for (const cancel of this.#waiting.values()) cancel()
    for (const { asset } of this.#entries.values()) asset.release()
  }

  /** Replaces an entity's entry. The new file is taken before the old is released, in case they are the same. */
  #open(entity: Entity): Entry | undefined {
    const { world } = this
    const model = world.tryGet(entity, this.component) && world.tryGet(entity, MeshRenderer)
    const entry = model?.src
      ? { src: model.src, node: model.node, asset: world.load(nodesAsset, model.src, { hold: true }) }
      : undefined
    this.unload(entity)
    if (entry) this.#entries.set(entity, entry)
    return entry
  }

  /** Nodes become entities, whose numbers must not depend on which file arrives first. */
  #handOverAfterLoads(entity: Entity): void {
    const handOver = (): void => {
      this.#waiting.delete(entity)
      this.#handOver(entity)
    }
    this.#waiting.set(entity, afterLoads(this.world, handOver, this.#entries.get(entity)!.src))
  }

  #handOver(entity: Entity): void {
    const entry = this.#entries.get(entity)!
    const { src, node, asset } = entry
    const selection = asset.value && selectModelPiece(this.world, entity, asset.value.file, { src, node, omit: [] })
    entry.list = selection && asset.value?.listBelow?.(selection.node)
    this.#noteChange(entity)
  }

  /** Has hooks read the entity's nodes again. */
  #noteChange(entity: Entity): void {
    const index = this.world.entities.indexOf(entity)
    if (index >= 0) this.world.store(this.component).markChanged(index)
  }
}
