import { parseLdtkProject, parseTiledMap, type TiledLayer, type TiledMap } from 'playset/formats'
import type { FilesByPath } from '../../drop/dropped-files.js'

/** A map of one's own, all of whose files are there and sound. */
export interface OpenedMap {
  readonly path: string
  /** The level that is shown, if it is an LDtk project, and the names of all its levels. */
  readonly level: string
  readonly levels: readonly string[]
  readonly url: string
  /** All the maps that came with it, itself included. */
  readonly choices: readonly string[]
  readonly files: FilesByPath
  /** A game's `read`, which looks nowhere but in `files`. */
  readonly read: (path: string) => Promise<ArrayBuffer>
}

/** Real maps and tilesets are a few megabytes at most. */
const MAX_FILE_BYTES = 256 * 1024 * 1024

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** Opens `chosen`, or else the first map among the files. Throws if it, or anything that it names, is missing or bad. */
export async function openMap(files: FilesByPath, chosen?: string, level: string = ''): Promise<OpenedMap> {
  const choices = await mapsAmong(files)
  const path = chosen ?? choices.at(0)
  if (!path)
    throw new Error(
      'There is no map among those files. Give a .tmx, .tmj or .json map from Tiled, or an .ldtk project.',
    )

  async function read(wantedUrl: string): Promise<ArrayBuffer> {
    const wanted = decodeURIComponent(wantedUrl)
    const file = files.get(wanted) ?? likeliest(files, wanted)
    if (!file) throw new Error(`${nameOf(wanted)} is not among the files. Give it along with the map`)
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is over the viewer's limit of 256 MiB`)
    return file.arrayBuffer()
  }

  const url = path.replace(/[%?#]/g, encodeURIComponent)
  const project = /\.ldtk$/i.test(path) ? parseLdtkProject(await read(url), { file: url }) : undefined
  const map = await (project?.readLevel(level, read) ?? parseTiledMap(url, read))
  for (const image of imagesOf(map)) {
    const bitmap = await createImageBitmap(new Blob([await read(image)])).catch(() => {
      throw new Error(`${image} is damaged, or not an image that browsers read. Save it as a PNG.`)
    })
    bitmap.close()
  }
  return { path, url, level, levels: project?.levels.map(({ name }) => name) ?? [], choices, files, read }
}

/** Tilesets, projects and sprite sheets are JSON too, but only a map has both of these keys. */
async function mapsAmong(files: FilesByPath): Promise<string[]> {
  const maps: string[] = []
  for (const [path, file] of files) {
    const json = /\.json$/i.test(path) && file.size <= MAX_FILE_BYTES ? await file.text() : ''
    if (/\.(tm[xj]|ldtk)$/i.test(path) || (json.includes('"layers"') && json.includes('"tilesets"'))) maps.push(path)
  }
  return maps.toSorted((a, b) => a.localeCompare(b))
}

/** Files that are picked one by one lose their folders, and Windows forgives the wrong letter case. */
function likeliest(files: FilesByPath, wanted: string): File | undefined {
  const paths = [...files.keys()]
  const lower = wanted.toLowerCase()
  const path =
    paths.find((each) => each.toLowerCase() === lower) ??
    paths.find((each) => nameOf(each).toLowerCase() === nameOf(lower))
  return files.get(path ?? '')
}

const leavesOf = (layers: readonly TiledLayer[]): TiledLayer[] =>
  layers.flatMap((layer) => (layer.type === 'group' ? leavesOf(layer.layers) : layer))

function imagesOf({ tilesets, layers }: TiledMap): Set<string> {
  const owners = [...tilesets, ...tilesets.flatMap(({ tiles }) => [...tiles.values()]), ...leavesOf(layers)]
  return new Set(owners.flatMap((owner) => ('image' in owner && owner.image?.path ? owner.image.path : [])))
}
