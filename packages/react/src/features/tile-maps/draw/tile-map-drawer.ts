import type { Box3 } from 'three'
import { TileMap, type Changes, type ComponentStore, type Entity } from '#core'
import { TileMaps } from '#core/features/tile-maps/tile-map.js'
import { flatOrderOf, type Drawer, type View } from '../../../engine.js'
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
    flatOrderOf(this.view).update()
    this.#maps.forEach(this.#drawMap)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    const { entities } = this.view.world
    for (const [index, map] of this.#maps) if (includes(entities.at[index])) map.addBounds(box)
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

  /** After a lost WebGL context. Sheets and chunks are uploaded in pieces, which three.js cannot repeat by itself. */
  readonly #rebuild = (): void => this.#maps.forEach((map) => map.freeGpuResources())

  /** Takes in a row that was added, written or removed. */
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
