import { PlaysetError } from '../../base/errors/playset-error.js'
import { SharedCache, type Cached, type Shared } from '../../base/shared-cache.js'
import type { WorldInternals } from '../world/world.js'
import { acquireFile, type LoadedFile } from './asset-cache.js'
import type { Asset, AssetType, LoadOptions } from './asset-type.js'

/** How far the files that a world uses have loaded. */
export interface AssetStatus {
  /** Whether any file in use has yet to load or fail. */
  readonly loading: boolean
  /** Files in use that have loaded or failed. */
  readonly loaded: number
  /** Files in use. */
  readonly total: number
  /** `loaded / total`, or 1 with no files. */
  readonly progress: number
  /** What went wrong with the files in use, each with its `url`. */
  readonly errors: readonly PlaysetError[]
}

/** One file as one world uses it. */
interface FileInUse extends Cached {
  readonly url: string
  readonly file: LoadedFile<unknown>
  /** What this world was told of it. */
  errors: readonly PlaysetError[]
  /** Set once it holds the clock. */
  endHold?: () => void
}

class AssetReference<Value> implements Asset<Value> {
  readonly #use: Shared<FileInUse>

  constructor(use: Shared<FileInUse>) {
    this.#use = use
  }

  get value(): Value | undefined {
    return this.#use.value.file.value as Value | undefined
  }

  get isSettled(): boolean {
    return this.#use.value.file.isSettled
  }

  get settled(): Promise<void> {
    return this.#use.value.file.settled
  }

  release(): void {
    this.#use.release()
  }
}

/** The files that one world uses. */
export class WorldAssets {
  readonly #byType = new Map<AssetType<unknown>, SharedCache<FileInUse>>()
  readonly #uses = new Set<FileInUse>()
  readonly #postponed: FileInUse[] = []
  #status: AssetStatus | undefined
  /** The scene that the spare files were kept for. */
  #scope = 0

  constructor(private readonly world: WorldInternals) {}

  /** The same object until something changes. */
  get status(): AssetStatus {
    if (this.#status) return this.#status
    const uses = [...this.#uses]
    const total = uses.length
    const loaded = uses.filter(({ file }) => file.isSettled).length
    const errors = uses.flatMap((use) => use.errors)
    this.#status = { loading: loaded < total, loaded, total, progress: total > 0 ? loaded / total : 1, errors }
    return this.#status
  }

  load<Value>(type: AssetType<Value>, url: string, options?: LoadOptions): Asset<Value> {
    if (typeof type?.load !== 'function' || typeof url !== 'string') {
      const message = 'world.load needs a kind of file from defineAsset, then a URL, as in world.load(bytesAsset, url).'
      throw new PlaysetError('INVALID_VALUE', message)
    }
    const uses = this.#byType.get(type) ?? new SharedCache({ spare: type.spare })
    this.#byType.set(type, uses)
    const reference = uses.acquire(url, () => this.#startUse(type, url))
    const use = reference.value
    if (options?.hold && !use.endHold && !use.file.isSettled) {
      const abandoned = new Promise<void>((resolve) => (use.endHold = resolve))
      this.world.hold(Promise.race([use.file.settled, abandoned]), url)
    }
    return new AssetReference(reference)
  }

  /** Frees the spare files of an earlier scene. It runs after a tick, by when the next scene has taken what it needs. */
  freeSpareFiles(): void {
    if (this.#scope === this.world.scope) return
    this.#scope = this.world.scope
    for (const uses of this.#byType.values()) uses.freeUnused()
  }

  /** Reports the files that failed during a restore and are still in use. A save may name files that the game has replaced. */
  reportPostponed(): void {
    for (const use of this.#postponed.splice(0)) this.#reportOutcome(use)
  }

  dispose(): void {
    for (const uses of this.#byType.values()) uses.dispose()
  }

  #startUse(type: AssetType<unknown>, url: string): FileInUse {
    const reference = acquireFile(this.world.reader, type, url)
    const file = reference.value
    const use: FileInUse = {
      url,
      file,
      errors: [],
      // One that failed is tried again by its next user. One that still loads would hold the clock for nobody.
      get isWorthKeeping() {
        return file.value !== undefined
      },
      dispose: () => {
        this.#uses.delete(use)
        use.endHold?.()
        // Not at once, so that a level which restarts in one commit finds its files still there.
        void file.settled.then(() => reference.release())
        this.#noteChange()
      },
    }
    this.#uses.add(use)
    void file.settled.then(() => this.#reportOutcome(use))
    this.#noteChange()
    return use
  }

  #reportOutcome(use: FileInUse): void {
    if (!this.#uses.has(use)) return
    if (this.world.restoring && use.file.problems.length > 0) {
      this.#postponed.push(use)
      return
    }
    // The simulation and a view may each load one file in their own way. If both fail, that is one fault.
    const hasReportedFailure = (other: FileInUse): boolean =>
      other.url === use.url && other.file.hasFailed && other.errors.length > 0
    const isRepeat = use.file.hasFailed && [...this.#uses].some(hasReportedFailure)
    use.errors = isRepeat ? [] : use.file.problems
    this.#noteChange()
    for (const error of use.errors) this.world.report(error)
  }

  #noteChange(): void {
    this.#status = undefined
    this.world.noteChange()
  }
}
