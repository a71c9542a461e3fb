import { baseName, messageOf, PlaysetError, resolveServedPath, type AssetType, type LoadContext } from '#core'
import { findTile, tileObjectsOf } from '#core/features/tile-maps/grid-tiles.js'
import type { LoadedMap, MapLayer } from '#core/features/tile-maps/loaded-map.js'
import type { TiledImage, TiledMap } from '#core/formats.js'
import { findImage, withLowerCaseName, type Image } from '../../../engine.js'

/** The images of a map that could be loaded. Those of one file are one object. */
export type MapImages = ReadonlyMap<TiledImage, Image>

class MapImagesAsset implements AssetType<MapImages> {
  readonly name = 'map'
  /** The map that asked last. It is held weakly, since a world keeps each kind of asset and a game may make maps without end. */
  user: WeakRef<LoadedMap> | undefined

  load(_: string, context: LoadContext): Promise<MapImages> {
    return loadImages(this.user!.deref()!, context)
  }
}

const assets = /* @__PURE__ */ new WeakMap<TiledMap, MapImagesAsset>()

/**
 * One image, which the levels of a project and maps from arrays share. What it takes as a URL is a JSON list: the image's
 * path, the map's URL and the transparent colour.
 */
const mapImageAsset: AssetType<Image> = {
  name: 'image',
  async load(key, context) {
    const [path, mapUrl, transparentColor] = JSON.parse(key) as [string, string, string | null]
    const found = await findMapImage(path, mapUrl, context)
    return transparentColor ? withoutColor(found, transparentColor) : found
  },
  dispose: (image) => image.bitmap?.close(),
}

/** All the images of a map as one asset, to be acquired by the map's URL. */
export function imagesAssetOf(loaded: LoadedMap): AssetType<MapImages> {
  const asset = assets.get(loaded.map) ?? new MapImagesAsset()
  asset.user = new WeakRef(loaded)
  assets.set(loaded.map, asset)
  return asset
}

/** The images of every tileset. Unused ones count, since `setTile` may place any tile. */
export function tileImagesOf({ tilesets }: TiledMap): TiledImage[] {
  return tilesets.flatMap((set) => [set, ...set.tiles.values()].flatMap(({ image }) => (image?.path ? image : [])))
}

async function loadImages(loaded: LoadedMap, context: LoadContext): Promise<MapImages> {
  const ofLayers = loaded.layers.flatMap(({ data }) => (data.type === 'image' && data.image) || [])
  const byFile = new Map<string, TiledImage[]>()
  for (const source of [...tileImagesOf(loaded.map), ...ofLayers]) {
    const key = `${source.transparentColor} ${source.path}`
    const sources = byFile.get(key) ?? []
    sources.push(source)
    byFile.set(key, sources)
  }
  const images = new Map<TiledImage, Image>()
  let used: Map<MapLayer, Set<string | undefined>> | undefined
  const load = async (sources: TiledImage[]): Promise<void> => {
    const [{ path, transparentColor }] = sources
    try {
      const image = await context.load(mapImageAsset, JSON.stringify([path, loaded.url, transparentColor]))
      for (const source of sources) images.set(source, image)
    } catch (cause) {
      used ??= new Map(loaded.layers.map((layer) => [layer, pathsUsedBy(layer, loaded.map)]))
      const user = loaded.layers.find((layer) => used!.get(layer)!.has(path))
      const where = user ? `layer "${user.path}"` : 'a tileset that no layer uses yet'
      const reason = messageOf(cause).replace(/\.$/, '')
      const fix = /\.ase(prite)?$/i.test(path)
        ? 'Export it from Aseprite as a PNG of the same name.'
        : 'Serve it there, or beside the map.'
      const message = `${loaded.url}, ${where}: the image ${path} could not be loaded: ${reason}. ${fix}`
      context.report(new PlaysetError('TILED_IMAGE_FAILED', message, { url: path, cause }))
    }
  }
  await Promise.all(Array.from(byFile.values(), load))
  return images
}

/** Tries the path as written, then beside the map, then both in the letter cases that Windows lets pass. */
async function findMapImage(path: string, mapUrl: string, context: LoadContext): Promise<Image> {
  // LDtk can take a tileset from a file of Aseprite, which no browser reads. Its export is likely to be beside it.
  const readable = path.replace(/\.(aseprite|ase)$/i, '.png')
  const places = [readable, resolveServedPath(mapUrl, baseName(readable))]
  const candidates = [
    ...places,
    ...places.map(withLowerCaseName),
    ...places.map((place) => place.replace(/\.\w+$/, (extension) => extension.toLowerCase())),
    ...places.map((place) => place.replace(/\.\w+$/, (extension) => extension.toUpperCase())),
  ]
  const { image, damage, absence } = await findImage(candidates, context)
  if (image) return image
  throw damage ?? absence
}

/** Makes the pixels of one colour transparent. It closes the image that it is given. */
async function withoutColor({ bitmap }: Image, color: string): Promise<Image> {
  if (!bitmap) return { bitmap }
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true })!
  context.drawImage(bitmap, 0, 0)
  const pixels = context.getImageData(0, 0, bitmap.width, bitmap.height)
  bitmap.close()
  const { data } = pixels
  const key = parseInt(color.slice(1, 7), 16)
  for (let i = 0; i < data.length; i += 4) {
    if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === key) data.fill(0, i, i + 4)
  }
  return { bitmap: await createImageBitmap(pixels, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }) }
}

/** The paths of the images that a layer shows, for naming it in an error. */
function pathsUsedBy({ data }: MapLayer, map: TiledMap): Set<string | undefined> {
  if (data.type === 'image') return new Set([data.image?.path])
  const items =
    data.type === 'tile' ? (data.freeTiles ?? (data.values ? [] : data.tiles())) : data.objects.flatMap(tileObjectsOf)
  const gids = new Set<number>()
  for (const { gid } of items) gids.add(gid)
  const shown = [...gids].flatMap((gid) => {
    const tile = findTile(map, gid)
    return [gid, ...(tile?.data?.animation.map(({ id }) => tile.tileset.firstGid + id) ?? [])]
  })
  return new Set(shown.map((gid) => findTile(map, gid)?.image.path))
}
