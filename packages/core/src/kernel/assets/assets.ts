import { PlaysetError } from '../../base/errors/playset-error.js'
import { SharedCache, type Shared } from '../../base/shared-cache.js'
import type { WorldInternals } from '../world/world.js'
import { acquireFile } from './asset-cache.js'
import type { Asset, AssetType, LoadOptions } from './asset-type.js'
import type { Download } from './download.js'
import { FileUse } from './file-use.js'

/** How far the files that a world uses have loaded. */
export interface AssetStatus {
  /** Whether any file in use has yet to load or fail. */
  readonly loading: boolean
  /**
   * Whether the level cannot be seen yet. It is true from when a view or a `<Scene>` mounts until a frame has been drawn
   * with all that the view asked for. Frames let no game time pass meanwhile. A world with no view is never starting.
   */
  readonly starting: boolean
  /** Files in use that have loaded or failed. */
  readonly loaded: number
  /** Files in use. */
  readonly total: number
  /** `loaded / total`, or 1 with no files. */
  readonly progress: number
  /** What went wrong with the files in use, each with its `url`. */
  readonly errors: readonly PlaysetError[]
}

/** A file or a chunk of code that could not be downloaded, and that the player has yet to hear of. */
export interface FailedDownload {
  readonly error: PlaysetError
  /** Whether its load waits for a retry. Otherwise the game has gone on without it. */
  readonly isWaiting: boolean
}

const NO_FAILURES: readonly FailedDownload[] = []

class AssetReference<Value> implements Asset<Value> {
  readonly #use: Shared<FileUse>

  constructor(use: Shared<FileUse>) {
    this.#use = use
  }

  get value(): Value | undefined {
    return this.#use.value.value as Value | undefined
  }

  get isSettled(): boolean {
    return this.#use.value.isSettled
  }

  get settled(): Promise<void> {
    return this.#use.value.settled
  }

  release(): void {
    this.#use.release()
  }
}

/** The files that one world uses. */
export class WorldAssets {
  readonly #byType = new Map<AssetType<unknown>, SharedCache<FileUse>>()
  readonly #uses = new Set<FileUse>()
  readonly #postponed: FileUse[] = []
  /** The latest failure of a load that is no file, such as Rapier's code. */
  #otherFailure: PlaysetError | undefined
  #status: AssetStatus | undefined
  #failedDownloads: readonly FailedDownload[] | undefined
  /** How many offer the player a retry. */
  #retryOffers = 0
  #isStarting = false
  /** Set while a view's drawers run, which tells their files from the game's own. */
  isDrawing = false
  /** The scene that the spare files were kept for. */
  #scope = 0

  constructor(private readonly world: WorldInternals) {}

  /** The same object until something changes. */
  get status(): AssetStatus {
    if (this.#status) return this.#status
    const uses = [...this.#uses]
    const total = uses.length
    const loaded = uses.filter((use) => use.isSettled).length
    const errors = [...new Set(uses.flatMap((use) => use.errors))]
    const progress = total > 0 ? loaded / total : 1
    this.#status = { loading: loaded < total, starting: this.#isStarting, loaded, total, progress, errors }
    return this.#status
  }

  /** The same list until something changes. */
  get failedDownloads(): readonly FailedDownload[] {
    if (this.#failedDownloads) return this.#failedDownloads
    const failed = [
      ...[...this.#uses].flatMap(({ file, errors, isWaiting, isSkipped }) => {
        const error = (isWaiting ? file.problems : errors).at(-1)
        return error && file.downloadFailure && !isSkipped ? [{ error, isWaiting }] : []
      }),
      ...(this.#otherFailure ? [{ error: this.#otherFailure, isWaiting: false }] : []),
    ]
    this.#failedDownloads = failed.length > 0 ? failed : NO_FAILURES
    return this.#failedDownloads
  }

  /** Those of the files that are still loading. */
  get downloads(): ReadonlySet<Download> {
    return new Set([...this.#uses].flatMap((use) => (use.isSettled ? [] : use.file.downloads)))
  }

  get isStarting(): boolean {
    return this.#isStarting
  }

  set isStarting(isStarting: boolean) {
    if (isStarting === this.#isStarting) return
    this.#isStarting = isStarting
    this.#noteChange()
  }

  /** Ends the start of a level if the frame that was just drawn lacked nothing. */
  frameDrawn(): void {
    if (!this.#isStarting || this.world.held) return
    this.isStarting = [...this.#uses].some((use) => use.isDrawn && !use.isSettled)
  }

  /** Makes interrupted downloads wait for `retry` or `skip`. Gives a function that withdraws the offer. */
  offerRetry(): () => void {
    this.#retryOffers++
    return () => {
      if (this.#retryOffers === 1) this.skip()
      this.#retryOffers--
    }
  }

  /** Starts the downloads that wait again. */
  retry(): void {
    for (const use of this.#uses) use.retry()
    this.#noteChange()
  }

  /** Goes on without the downloads that have failed. */
  skip(): void {
    for (const use of this.#uses) if (use.file.isSettled) use.skip()
    this.#otherFailure = undefined
    this.#noteChange()
  }

  /** Lists a load that is no file among the failed downloads. */
  addFailure(error: PlaysetError): void {
    this.#otherFailure = error
    this.#noteChange()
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
    if (this.isDrawing && !options?.background) use.isDrawn = true
    if (options?.hold && !use.endHold && !use.isSettled) {
      const abandoned = new Promise<void>((resolve) => (use.endHold = resolve))
      this.world.hold(Promise.race([use.settled, abandoned]), url)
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

  #startUse(type: AssetType<unknown>, url: string): FileUse {
    const use = new FileUse(url, {
      acquire: () => acquireFile(this.world.reader, type, url),
      canRetry: () => this.#retryOffers > 0,
      attemptEnded: (ended) => this.#reportOutcome(ended),
      disposed: (gone) => {
        this.#uses.delete(gone)
        this.#noteChange()
      },
    })
    this.#uses.add(use)
    this.#noteChange()
    return use
  }

  #reportOutcome(use: FileUse): void {
    if (!this.#uses.has(use)) return
    if (this.world.restoring && use.file.problems.length > 0) {
      this.#postponed.push(use)
      this.#noteChange()
      return
    }
    // The simulation and a view may each load one file in their own way. If both fail, that is one fault.
    const hasReportedFailure = (other: FileUse): boolean =>
      withoutFragment(other.url) === withoutFragment(use.url) && other.file.hasFailed && other.errors.length > 0
    const isRepeat = use.file.hasFailed && [...this.#uses].some(hasReportedFailure)
    // An asset also has the problems of those that it builds on, which may have been reported.
    const isNew = (error: PlaysetError): boolean =>
      ![...this.#uses].some((other) => other !== use && other.errors.includes(error))
    use.errors = isRepeat ? [] : use.file.problems
    this.#noteChange()
    for (const error of use.errors.filter(isNew)) this.world.report(error)
  }

  #noteChange(): void {
    this.#status = undefined
    this.#failedDownloads = undefined
    this.world.noteChange()
  }
}

/** A fragment, such as the one that names a model's variant, makes no other file. */
const withoutFragment = (url: string): string => url.split('#', 1)[0]
