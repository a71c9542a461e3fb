import { findTile } from '../../src/features/tile-maps/grid-tiles.js'
import { parseLdtkProject, type TiledMap } from 'playset/formats'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { describeCorpus, type Corpus } from '../corpus.js'

const PLATFORMER = 'Typical_2D_platformer_example'

const pngAt = (corpus: Corpus, path: string) => PNG.sync.read(Buffer.from(corpus.read(path)))

/** Paints a level's tiles one pixel at a time, as RGB. */
function paint(map: TiledMap, sheet: PNG): Float32Array {
  const { x: width, y: height } = map.pixelSize!
  const background = [1, 3, 5].map((at) => parseInt(map.backgroundColor!.slice(at, at + 2), 16))
  const picture = new Float32Array(width * height * 3).map((_, i) => background[i % 3])
  for (const layer of map.layers.filter((each) => each.type === 'tile')) {
    for (const { x, y, gid, flags, opacity } of layer.freeTiles!) {
      const tile = findTile(map, gid)!
      for (let i = 0; i < 256; i++) {
        const [u, v] = [i % 16, i >> 4]
        const from = ((tile.y + (flags & 4 ? 15 - v : v)) * sheet.width + tile.x + (flags & 8 ? 15 - u : u)) * 4
        const alpha = (sheet.data[from + 3] / 255) * opacity * layer.opacity
        const to = ((y + v) * width + x + u) * 3
        for (let c = 0; c < 3; c++) picture[to + c] += (sheet.data[from + c] - picture[to + c]) * alpha
      }
    }
  }
  return picture
}

describeCorpus('LDtk', (corpus) => {
  const open = (name: string) => parseLdtkProject(corpus.read(`ldtk/${name}.ldtk`), { file: `ldtk/${name}.ldtk` })
  const json = (path: string) => JSON.parse(new TextDecoder().decode(corpus.read(`ldtk/${path}`)))

  test.each([PLATFORMER, 'Typical_TopDown_example', 'Test_file_for_API_showing_all_features', 'SeparateLevelFiles'])(
    '%s has every tile, value and entity that it states',
    async (name) => {
      const project = open(name)
      for (const listed of json(`${name}.ldtk`).levels) {
        const map = await project.readLevel(listed.identifier, (path) => corpus.read(path))
        for (const stated of (listed.externalRelPath ? json(listed.externalRelPath) : listed).layerInstances) {
          const layer = map.layers.find((each) => each.name === stated.__identifier)!
          if (layer.type === 'object') {
            const found = layer.objects.map(({ entity, className }) => [entity!.iid, className])
            expect(found).toEqual(stated.entityInstances.map((each: any) => [each.iid, each.__identifier]))
          } else if (layer.type === 'tile') {
            const side = layer.grid!.tileWidth
            const inCells = layer.values
              ? []
              : Array.from(layer.tiles(), ({ x, y, gid }) => ({ x: x * side, y: y * side, gid }))
            const found = (layer.freeTiles ?? inCells).map(({ x, y, gid }) => [x, y, findTile(map, gid)!.id].join())
            const tiles = [...stated.gridTiles, ...stated.autoLayerTiles].map(({ px, t }) => [...px, t].join())
            expect(found.toSorted()).toEqual(tiles.toSorted())
            expect(layer.values ? [...layer.chunks[0].cells] : []).toEqual(stated.intGridCsv)
          }
        }
      }
    },
  )

  // The thumbnail is an enlarged part of the level, with the editor's labels on it and from before the level had its
  // grass. That of the top-down project shows an earlier tileset, so it cannot be compared.
  test('the platformer looks like its thumbnail', async () => {
    const map = await open(PLATFORMER).readLevel('', (path) => corpus.read(path))
    const picture = paint(map, pngAt(corpus, map.tilesets[0].image!.path))
    const thumbnail = pngAt(corpus, `ldtk/thumbs/${PLATFORMER}.png`)
    function shareAlike(left: number, top: number): number {
      let [alike, all] = [0, 0]
      for (let v = 3; v < thumbnail.height; v += 7) {
        for (let u = 3; u < thumbnail.width; u += 7) {
          const at = (Math.floor(top + (v + 0.5) / 4.91) * map.pixelSize!.x + Math.floor(left + (u + 0.5) / 4.91)) * 3
          const differences = [0, 1, 2].map((c) =>
            Math.abs(picture[at + c] - thumbnail.data[(v * thumbnail.width + u) * 4 + c]),
          )
          alike += Number(Math.max(...differences) < 14)
          all++
        }
      }
      return alike / all
    }
    expect(shareAlike(342.7, 179)).toBeGreaterThan(0.8)
    expect(shareAlike(343.7, 180)).toBeLessThan(0.7)
  })
})
