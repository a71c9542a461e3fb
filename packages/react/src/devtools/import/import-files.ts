import { messageOf, PlaysetError, Transform, type Entity } from '#core'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { DropFolder, Drops } from './drop-folder.js'
import type { FilesByPath } from './dropped-files.js'
import { folderOf, isLitter, nameOf, stemOf } from './file-names.js'
import { frameCamera } from './frame-camera.js'
import { mainFiles, openPiece, type Piece } from './open-piece.js'
import { placePieces, type ViewPoint } from './place-pieces.js'

const MAX_PIECES = 64
/** How many `../` a file may name another by. */
const MAX_CLIMB = 8

export interface ImportOptions {
  /** Where on the view the files fell. Default: its middle. */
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
  const mains = checked(mainFiles(paths), paths)
  const drops = world.service(Drops)
  const root = drops.freeRoot(top || stemOf(mains[0]))

  let opened = await openAll(new DropFolder(root, files), paths, mains, options)
  for (let depth = 1; opened.folder.wasClimbedOutOf && depth <= MAX_CLIMB; depth++) {
    opened = await openAll(new DropFolder(root, files, 'model/'.repeat(depth)), paths, mains, options)
  }
  const { folder, pieces, problems } = opened
  if (pieces.length === 0 || world.disposed || options.signal.aborted) return { entities: [], problems, advice: [] }

  drops.serve(folder)
  const { poses, box } = placePieces(view, pieces, options.at)
  const entities: Entity[] = []
  try {
    pieces.forEach(({ name, entry }, i) => {
      entities.push(world.spawn([Transform, poses[i]], entry))
      world.setName(entities[i], top && pieces.length === 1 && /^(tris|scene)\./i.test(mains[0]) ? top : name)
    })
  } catch (thrown) {
    for (const entity of entities) world.destroy(entity)
    throw thrown
  }
  frameCamera(view, box)
  const moves = Array.from(folder.moves, ([wanted, path]) => `${path} goes to public${root}${wanted}`)
  return { entities, problems, advice: [`To keep it, put the files in public${root}${folder.inner}`, ...moves] }
}

function checked(mains: string[], paths: readonly string[]): string[] {
  if (mains.length > MAX_PIECES) {
    const message = `There are ${mains.length} models or images among these files. Drop up to ${MAX_PIECES} at once.`
    throw new PlaysetError('IMPORT_FAILED', message)
  }
  if (mains.length > 0) return mains
  const cause = paths.length > 0 ? `${nameOf(paths[0])} is no model or image` : 'There are no files in that'
  throw new PlaysetError('IMPORT_FAILED', `${cause}. Drop an OBJ, MD2, glTF or GLB with its textures, or an image.`)
}

async function openAll(
  folder: DropFolder,
  paths: readonly string[],
  mains: readonly string[],
  { onProgress, signal }: ImportOptions,
): Promise<{ folder: DropFolder; pieces: Piece[]; problems: string[] }> {
  const pieces: Piece[] = []
  const problems = new Set<string>()
  const report = (problem: unknown): void => void problems.add(messageOf(problem).replaceAll(folder.urlOf(''), ''))
  for (const [done, path] of mains.entries()) {
    if (signal.aborted) break
    let reads = 0
    const read = (url: string): Promise<Uint8Array> => {
      // How many files a model names is known only at its end.
      onProgress(nameOf(url), (done + 1 - 1 / ++reads) / mains.length)
      return folder.read(url)
    }
    try {
      const piece = await openPiece(path, { folder, paths, read, report })
      const reach = piece.box.min.distanceTo(piece.box.max)
      if (reach > 0 && reach < Infinity) pieces.push(piece)
      else report(`${path} has nothing to draw. Export it with its faces.`)
    } catch (thrown) {
      report(thrown)
    }
  }
  return { folder, pieces, problems: [...problems] }
}

/** One dropped folder becomes the folder that is served. */
function withoutTopFolder(given: FilesByPath): { files: FilesByPath; top: string } {
  const files = [...given].filter(([path]) => !isLitter(path))
  const tops = new Set(files.map(([path]) => folderOf(path).split('/')[0]))
  const top = tops.size === 1 ? [...tops][0] : ''
  return { files: new Map(files.map(([path, file]) => [path.slice(top ? top.length + 1 : 0), file])), top }
}
