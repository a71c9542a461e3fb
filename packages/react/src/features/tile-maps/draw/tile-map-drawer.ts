import { TileMap, type Changes, type ComponentStore } from '#core'
import { TileMaps } from '#core/features/tile-maps/tile-maps.js'
import type { Drawer, View } from '../../../engine.js'
import { painterOf } from '../../../render/flat/painter.js'
import { DrawnMap } from './drawn-map.js'

/** Draws every `TileMap`. */
export class TileMapDrawer implements Drawer {
  readonly #store: ComponentStore
  readonly #changes: Changes
  /** By entity index. */
  readonly #maps = new Map<number, DrawnMap>()
  #isAnimating = false

  constructor(private readonly view: View) {
    this.#store = view.world.store(TileMap)
    this.#changes = view.world.changes(TileMap)
    view.renderer.domElement?.addEventListener?.('webglcontextrestored', this.#rebuild)
  }

  get isBusy(): boolean {
    const { world } = this.view
    return this.#isAnimating && !world.paused && world.timeScale > 0
  }

  draw(): void {
    const changed = this.#changes.take()
    for (let i = 0; i < changed.size; i++) this.#follow(changed.items[i])

    this.#isAnimating = false
    if (this.#maps.size === 0) return
    painterOf(this.view).aim()
    this.#maps.forEach(this.#drawMap)
  }

  dispose(): void {
    this.view.renderer.domElement?.removeEventListener?.('webglcontextrestored', this.#rebuild)
    this.#changes.dispose()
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
