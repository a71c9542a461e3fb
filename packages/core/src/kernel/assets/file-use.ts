import type { PlaysetError } from '../../base/errors/playset-error.js'
import type { Cached, Shared } from '../../base/shared-cache.js'
import type { LoadedFile } from './asset-cache.js'

/** What a `FileUse` needs from its world. */
export interface FileUseOwner {
  /** Starts an attempt to load the file. */
  acquire(): Shared<LoadedFile<unknown>>
  /** Whether anything would offer the player a retry. */
  canRetry(): boolean
  /** An attempt has loaded or failed. */
  attemptEnded(use: FileUse): void
  disposed(use: FileUse): void
}

/**
 * One file as one world uses it. Where the player can retry, an interrupted download does not settle until they have
 * chosen. Its users then see only a load that took long, so none of them has to follow a file that arrives after failing.
 */
export class FileUse implements Cached {
  readonly settled: Promise<void>
  /** What this world was told of it. */
  errors: readonly PlaysetError[] = []
  /** Set once it holds the clock. */
  endHold: (() => void) | undefined
  /** Whether a view has asked for it, to draw with. */
  isDrawn = false
  /** Whether the player has chosen to go on without it. */
  isSkipped = false
  #attempt: Shared<LoadedFile<unknown>>
  #isFinal = false
  /** Set while it waits for the player. */
  #choose: ((shouldRetry: boolean) => void) | undefined

  constructor(
    readonly url: string,
    private readonly owner: FileUseOwner,
  ) {
    this.#attempt = owner.acquire()
    this.settled = this.#load()
  }

  /** The latest attempt. */
  get file(): LoadedFile<unknown> {
    return this.#attempt.value
  }

  /** Whether it was interrupted, and waits for `retry` or `skip`. */
  get isWaiting(): boolean {
    return !this.#isFinal && !this.isSkipped && this.file.downloadFailure === 'interrupted' && this.owner.canRetry()
  }

  get isSettled(): boolean {
    return this.file.isSettled && !this.isWaiting
  }

  get value(): unknown {
    return this.isWaiting ? undefined : this.file.value
  }

  /** One that failed is tried again by its next user. One that still loads would hold the clock for nobody. */
  get isWorthKeeping(): boolean {
    return this.file.value !== undefined && this.file.downloadFailure !== 'interrupted'
  }

  /** Does nothing unless it waits. */
  retry(): void {
    if (!this.#choose) return
    const failed = this.#attempt
    this.#attempt = this.owner.acquire()
    failed.release()
    this.errors = []
    this.#resume(true)
  }

  /** Settles with what has arrived, if it waits. */
  skip(): void {
    this.isSkipped = true
    this.#resume(false)
  }

  dispose(): void {
    this.skip()
    this.endHold?.()
    // Not at once, so that a level which restarts in one commit finds its files still there.
    void this.file.settled.then(() => this.#attempt.release())
    this.owner.disposed(this)
  }

  async #load(): Promise<void> {
    let shouldLoad = true
    while (shouldLoad) {
      await this.file.settled
      // The choice is set up first, since an error handler may make it.
      const choice = this.isWaiting ? new Promise<boolean>((resolve) => (this.#choose = resolve)) : undefined
      this.#isFinal = !choice
      // On its own, so that an error handler which throws does not make `settled` reject.
      void Promise.resolve().then(() => this.owner.attemptEnded(this))
      shouldLoad = choice ? await choice : false
    }
  }

  #resume(shouldRetry: boolean): void {
    this.#choose?.(shouldRetry)
    this.#choose = undefined
  }
}
