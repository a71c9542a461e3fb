import { parseTiledMap, type TiledLayer } from 'playset/formats'
import { expect, test } from 'vitest'
import { describeCorpus } from '../corpus.js'

function figuresOf(layers: TiledLayer[], groups: string[] = []): object[] {
  return layers.flatMap((layer) => {
    const common = { type: layer.type, path: [...groups, layer.name] }
    if (layer.type === 'group') return [common, ...figuresOf(layer.layers, common.path)]
    if (layer.type === 'image') return common
    if (layer.type === 'object') {
      const { objects } = layer
      const flipped = objects.filter((object) => object.shape === 'tile' && object.flags).length
      return {
        ...common,
        objects: objects.length,
        templated: objects.filter(({ template }) => template).length,
        flipped,
      }
    }
    const cells = [...layer.tiles()]
    return {
      ...common,
      chunks: layer.chunks.length,
      nonEmpty: cells.length,
      flipped: cells.filter(({ flags }) => flags).length,
      gidSum: cells.reduce((sum, { gid }) => sum + gid, 0),
    }
  })
}

describeCorpus('Tiled', (corpus) => {
  test.each(corpus.expected<any>('tiled'))('%s', async (path, expected) => {
    const map = await parseTiledMap(path, (file) => corpus.read(file))
    const { width, height, tilewidth, tileheight, orientation, infinite } = expected
    expect(map).toMatchObject({ width, height, tileWidth: tilewidth, tileHeight: tileheight, orientation, infinite })
    expect(figuresOf(map.layers)).toEqual(
      expected.layers.map((layer: any) => ({
        ...layer,
        encoding: undefined,
        compression: undefined,
        chunks: layer.type === 'tile' && !infinite ? 1 : layer.chunks,
      })),
    )
    // The figures list the map's own tilesets. One map has a template that brings another.
    const brought = map.tilesets.slice(expected.tilesets.length).map(({ name }) => name)
    expect(brought).toEqual(path.endsWith('template/map.json') ? ['tile_set_single_image'] : [])
    expect(
      map.tilesets.slice(0, expected.tilesets.length).map(({ firstGid, name, source, tiles }) => ({
        firstgid: firstGid,
        name,
        source: source?.split('/').pop(),
        animatedTiles: [...tiles.values()].filter(({ animation }) => animation.length).length,
      })),
    ).toEqual(expected.tilesets.map((tileset: any) => ({ ...tileset, source: tileset.source?.split('/').pop() })))
    for (const { image, tiles } of map.tilesets) {
      for (const file of [image, ...[...tiles.values()].map((tile) => tile.image)]) {
        if (file) expect(corpus.read(file.path).length).toBeGreaterThan(0)
      }
    }
  })
})
