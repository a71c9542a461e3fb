import { messageOf, PlaysetError, Transform, type Entity } from '#core'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { DropFolder, Drops } from './drop-folder.js'
import type { FilesByPath } from './dropped-files.js'
import { folderOf, isSystemFile, nameOf, stemOf } from './file-names.js'
import { frameCamera } from './frame-camera.js'
import { mainFiles, loadDroppedAsset, type DroppedAsset } from './load-dropped-asset.js'
import { placeAssets, type ViewPoint } from './place-assets.js'

const MAX_ASSETS = 64
/** The most `../` steps that a path in a dropped file may have. */
const MAX_PARENT_DEPTH = 8

export interface ImportOptions {
  /** Where on the view the files were dropped. Default: its middle. */
  readonly at?: ViewPoint | undefined
  /** Told of each file as it is read, with the share of the models that are done. */
  readonly onProgress: (file: string, share: number) => void
  readonly signal: AbortSignal
}

export interface Imported {
  readonly entities: readonly Entity[]
  /** Why files were not added, and what the added ones lack. */
  readonly problems: readonly string[]
  /** Where under `public/` the files go, for their URLs to work without the inspector. */
  readonly advice: readonly string[]
}

/** Adds an entity for each model, or else each image, that loads. The world is touched only once they have. */
export async function importFiles(view: ViewInternals, given: FilesByPath, options: ImportOptions): Promise<Imported> {
  const { world } = view
  const { files, top } = withoutTopFolder(given)
  const paths = [...files.keys()].toSorted()
  const mainPaths = checkCount(mainFiles(paths), paths)
  const drops = world.service(Drops)
  const root = drops.freeRoot(top || stemOf(mainPaths[0]))

  let loaded = await loadAll(new DropFolder(root, files), paths, mainPaths, options)
  for (let depth = 1; loaded.folder.hasReadAboveRoot && depth <= MAX_PARENT_DEPTH; depth++) {
    loaded = await loadAll(new DropFolder(root, files, 'model/'.repeat(depth)), paths, mainPaths, options)
  }
  const { folder, assets, problems } = loaded
  if (assets.length === 0 || world.disposed || options.signal.aborted) return { entities: [], problems, advice: [] }

  drops.serve(folder)
  const { poses, box } = placeAssets(view, assets, options.at)
  const entities: Entity[] = []
  try {
    assets.forEach(({ name, entries }, i) => {
      entities.push(world.spawn([Transform, poses[i]], ...entries))
      world.setName(entities[i], top && assets.length === 1 && /^(tris|scene)\./i.test(mainPaths[0]) ? top : name)
    })
  } catch (thrown) {
    for (const entity of entities) world.destroy(entity)
    throw thrown
  }
  frameCamera(view, box)
  const moves = Array.from(folder.moves, ([wanted, path]) => `${path} goes to public/${root}${wanted}`)
  return { entities, problems, advice: [`To keep it, put the files in public/${root}${folder.inner}`, ...moves] }
}

function checkCount(mainPaths: string[], paths: readonly string[]): string[] {
  if (mainPaths.length > MAX_ASSETS) {
    const message = `There are ${mainPaths.length} models or images among these files. Drop up to ${MAX_ASSETS} at once.`
    throw new PlaysetError('IMPORT_FAILED', message)
  }
  if (mainPaths.length > 0) return mainPaths
  const cause = paths.length > 0 ? `${nameOf(paths[0])} is no model, map or image` : 'There are no files in that'
  throw new PlaysetError(
    'IMPORT_FAILED',
    `${cause}. Drop an OBJ, MD2, glTF or GLB with its textures, a map of LDtk or Tiled with its files, or an image.`,
  )
}

async function loadAll(
  folder: DropFolder,
  paths: readonly string[],
  mainPaths: readonly string[],
  { onProgress, signal }: ImportOptions,
): Promise<{ folder: DropFolder; assets: DroppedAsset[]; problems: string[] }> {
  const assets: DroppedAsset[] = []
  const problems = new Set<string>()
  const report = (problem: unknown): void => void problems.add(messageOf(problem).replaceAll(folder.urlOf(''), ''))
  for (const [done, path] of mainPaths.entries()) {
    if (signal.aborted) break
    let reads = 0
    const read = (url: string): Promise<Uint8Array> => {
      // The number of files that a model needs is not known in advance, so each read brings its progress nearer to 1.
      reads++
      onProgress(nameOf(url), (done + 1 - 1 / reads) / mainPaths.length)
      return folder.read(url)
    }
    try {
      const asset = await loadDroppedAsset(path, { folder, paths, read, report })
      const diagonal = asset.box.min.distanceTo(asset.box.max)
      if (diagonal > 0 && diagonal < Infinity) assets.push(asset)
      else report(`${path} has nothing to draw. Export it with its faces.`)
    } catch (thrown) {
      report(thrown)
    }
  }
  return { folder, assets, problems: [...problems] }
}

/** If all files are in one dropped folder, this removes that folder from their paths and returns its name as `top`. */
function withoutTopFolder(given: FilesByPath): { files: FilesByPath; top: string } {
  const files = [...given].filter(([path]) => !isSystemFile(path))
  const tops = new Set(files.map(([path]) => folderOf(path).split('/')[0]))
  const top = tops.size === 1 ? [...tops][0] : ''
  return { files: new Map(files.map(([path, file]) => [path.slice(top ? top.length + 1 : 0), file])), top }
}
