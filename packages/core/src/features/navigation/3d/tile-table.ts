import type { Tile } from './polygon.js'

/** Tiles by their place. */
export class TileTable {
  /** By x, then z. */
  readonly #columns = new Map<number, Map<number, Tile>>()

  get(x: number, z: number): Tile | undefined {
    return this.#columns.get(x)?.get(z)
  }

  add(tile: Tile): Tile {
    if (!this.#columns.has(tile.x)) this.#columns.set(tile.x, new Map())
    this.#columns.get(tile.x)!.set(tile.z, tile)
    return tile
  }

  delete({ x, z }: Tile): void {
    this.#columns.get(x)?.delete(z)
  }

  *[Symbol.iterator](): Generator<Tile> {
    for (const column of this.#columns.values()) yield* column.values()
  }
}
