import { addReader, removeReader, TileMap, TileMaps, type IndexSet, type Store } from '#core'
import { painterOf } from '../../flat/painter.js'
import type { Drawer } from '../../view/drawer.js'
import type { View } from '../../view/view.js'
import { DrawnMap } from './drawn-map.js'

/** Draws every `TileMap`. */
export class TileMapDrawer implements Drawer {
  readonly #store: Store
  readonly #changed: IndexSet
  /** By entity index. */
  readonly #maps = new Map<number, DrawnMap>()
  #isAnimating = false

  constructor(private readonly view: View) {
    const { registry, entities } = view.world
    this.#store = registry.store(TileMap)
    this.#changed = addReader(this.#store.changes)
    for (let index = 0; index < entities.at.length; index++) if (this.#store.has(index)) this.#changed.add(index)
    view.host.renderer.domElement?.addEventListener?.('webglcontextrestored', this.#rebuild)
  }

  get isBusy(): boolean {
    const { world } = this.view
    return this.#isAnimating && !world.paused && world.timeScale > 0
  }

  draw(): void {
    const changed = this.#changed
    this.#store.changes.collect()
    for (let i = 0; i < changed.size; i++) this.#follow(changed.items[i])
    changed.clear()
    this.#isAnimating = false
    if (this.#maps.size === 0) return
    painterOf(this.view).aim()
    this.#maps.forEach(this.#drawMap)
  }

  dispose(): void {
    this.view.host.renderer.domElement?.removeEventListener?.('webglcontextrestored', this.#rebuild)
    removeReader(this.#store.changes, this.#changed)
    for (const map of this.#maps.values()) map.dispose()
  }

  readonly #drawMap = (map: DrawnMap): void => {
    map.draw()
    this.#isAnimating ||= map.isAnimating
  }

  /** Sheets and chunks are uploaded in pieces, which three cannot repeat by itself. */
  readonly #rebuild = (): void => this.#maps.forEach((map) => map.unbuild())

  #follow(index: number): void {
    const { world } = this.view
    const loaded = this.#store.has(index) ? world.service(TileMaps).loadedAt(index) : undefined
    const before = this.#maps.get(index)
    if (before?.loaded !== loaded) {
      if (loaded) this.#maps.set(index, new DrawnMap(this.view, index, loaded))
      else this.#maps.delete(index)
      before?.dispose()
    }
    this.#maps.get(index)?.configure(world.get(world.entities.at[index], TileMap))
  }
}
