import { defineService, PlaysetError } from '#core'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import type { FilesByPath } from './dropped-files.js'
import { normalizedName, nameOf } from './file-names.js'

const ROOT = 'imported/'
/** This limit is far above the size of any asset that a browser game ships. */
const MAX_FILE_BYTES = 1024 * 1024 * 1024

/** The files of one drop, as if they were served from a folder of `public/`. */
export class DropFolder {
  /** For each file that was found under another path than was asked for: the path asked for, and the file's own. */
  readonly moves = new Map<string, string>()
  /** Whether a file has referred to a path above the root. */
  hasReadAboveRoot = false
  readonly #bytes = new Map<File, Promise<ArrayBuffer>>()

  constructor(
    /** The folder's URL, relative to the page, with a slash at its end. */
    readonly root: string,
    private readonly files: FilesByPath,
    /** Extra folders between the root and the files, so that a path with `../` stays under the root. */
    readonly inner: string = '',
  ) {}

  urlOf(path: string): string {
    return this.root + this.inner + path.replace(/[%?#\\]/g, encodeURIComponent)
  }

  /** Each file is read once, so that a later change on disk does not matter. */
  readonly read = async (url: string): Promise<Uint8Array> => {
    this.hasReadAboveRoot ||= !url.startsWith(this.root)
    const wanted = decoded(url.slice(url.startsWith(this.root) ? this.root.length : 0))
    const path = this.#find(wanted)
    if (path === undefined) {
      const message = `${nameOf(wanted)} is not among the files. Drop it together with the file that names it, or drop their folder.`
      throw new PlaysetError('ASSET_FAILED', message, { url })
    }
    const file = this.files.get(path)!
    if (file.size > MAX_FILE_BYTES) {
      throw new PlaysetError('FILE_TOO_LARGE', `${path} is over the limit of 1 GiB. Split it.`, { url })
    }
    if (wanted !== this.inner + path) this.moves.set(wanted, path)
    if (!this.#bytes.has(file)) this.#bytes.set(file, file.arrayBuffer())
    return new Uint8Array(await this.#bytes.get(file)!)
  }

  /** Finds a file by its name. Among several, it picks the one whose path ends most like the wanted path. */
  #find(wanted: string): string | undefined {
    const exact = wanted.slice(this.inner.length)
    if (wanted.startsWith(this.inner) && this.files.has(exact)) return exact
    const parts = normalizedName(wanted).split(/[\\/]/).toReversed()
    let best: string | undefined
    let bestScore = 0
    for (const path of this.files.keys()) {
      const own = normalizedName(path).split('/').toReversed()
      if (own[0] !== parts[0]) continue
      const differsAt = own.findIndex((part, i) => part !== parts[i])
      // A tie goes to the path that has more folder names in common with the wanted path.
      const score = (differsAt < 0 ? own.length : differsAt) + own.filter((part) => parts.includes(part)).length / 100
      if (score <= bestScore) continue
      best = path
      bestScore = score
    }
    return best
  }
}

const decoded = (url: string): string =>
  url.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes)
    } catch {
      return escapes
    }
  })

/** The folders that were dropped on one world. They last as long as it does, and no other world sees them. */
class DropFolders {
  readonly #served: DropFolder[] = []

  constructor(private readonly world: WorldInternals) {}

  /** A root URL that neither an earlier drop nor the game uses, so that a changed file is never served from a cache. */
  freeRoot(name: string): string {
    const slug =
      normalizedName(name)
        .replace(/[^\p{L}\p{N}_]+/gu, '-')
        .replace(/^-|-$/g, '') || 'model'
    let root = `${ROOT}${slug}/`
    for (let count = 2; this.#isTaken(root); count++) root = `${ROOT}${slug}-${count}/`
    return root
  }

  serve(folder: DropFolder): void {
    const served = this.#served
    served.push(folder)
    if (served.length > 1) return
    // Assets are cached per reader, so a reader of its own keeps the dropped files from other worlds.
    const { reader } = this.world
    this.world.reader = (url) => (served.find(({ root }) => url.startsWith(root))?.read ?? reader)(url)
  }

  #isTaken(root: string): boolean {
    if (this.#served.some((folder) => folder.root === root)) return true
    const isInside = (value: unknown): boolean =>
      typeof value === 'string' && value.replace(/^\.?\//, '').startsWith(root)
    return this.world.registry.components.some(({ table }) =>
      table.slots.some(({ field, columns }) => field.kind === 'string' && (columns[0] as unknown[]).some(isInside)),
    )
  }
}

export const Drops = /* @__PURE__ */ defineService('playset/Drops', {
  create: (world) => new DropFolders(internalsOf(world)),
})
