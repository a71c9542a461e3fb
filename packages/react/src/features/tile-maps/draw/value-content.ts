import { DataTexture } from 'three'
import { findTile } from '#core/features/tile-maps/grid-tiles.js'
import type { MapLayer } from '#core/features/tile-maps/loaded-map.js'
import type { TiledTileset } from '#core/formats.js'
import { TileContent } from './tile-content.js'
import type { TileSource } from './tile-sheets.js'

/** An IntGrid layer that has no tileset: a tile layer whose tiles are the pixels of a picture of its values' colours. */
export class ValueContent extends TileContent {
  static of(layer: MapLayer, values: TiledTileset, { maxTextureSize }: TileSource): ValueContent {
    const { width, height } = values.image!
    const pixels = new DataView(new ArrayBuffer(width * height * 4))
    for (const { id, properties } of values.tiles.values()) {
      pixels.setUint32(id * 4, parseInt(`${(properties['color'] as string).slice(1)}ff`, 16))
    }
    const palette = new DataTexture(new Uint8Array(pixels.buffer), width, height)
    palette.needsUpdate = true
    return new ValueContent(layer, layer.grid, {
      textures: [palette],
      maxTextureSize,
      sizeOf: (image) => image,
      tileOf: (gid) => findTile(layer.grid.map, gid),
      placeOf: () => ({ sheet: 0, x: 0, y: 0 }),
    })
  }

  override dispose(): void {
    super.dispose()
    this.sheets[0].dispose()
  }
}
