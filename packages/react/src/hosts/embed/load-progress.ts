import type { WorldInternals } from '#core/kernel/world/world.js'

const INTERVAL_MS = 100
/** What decoding and the files that are not known yet count as, in bytes. It keeps a small first file from filling the bar. */
const REST = 100_000

/** Follows one spell of loading by its bytes, from 0 to 1. It never goes back, though one file may name more. */
export class LoadProgress {
  readonly #timer: ReturnType<typeof setInterval>
  #progress = 0
  /** By download, the bytes that have been counted. */
  readonly #counted = new WeakMap<object, number>()

  constructor(
    private readonly world: WorldInternals,
    private readonly report: (progress: number) => void,
  ) {
    for (const download of world.files.downloads) if (download.isDone) this.#counted.set(download, download.received)
    this.#timer = setInterval(() => this.#measure(), INTERVAL_MS)
  }

  stop(): void {
    clearInterval(this.#timer)
  }

  /** What has arrived since the last time takes its share of what is left of the bar. */
  #measure(): void {
    let arrived = 0
    let missing = REST
    for (const download of this.world.files.downloads) {
      const { received, size, isDone } = download
      arrived += received - (this.#counted.get(download) ?? 0)
      this.#counted.set(download, received)
      // A file of unknown size is taken to be half way.
      if (!isDone) missing += size > received ? size - received : Math.max(received, REST)
    }
    if (arrived === 0) return
    this.#progress += ((1 - this.#progress) * arrived) / (arrived + missing)
    this.report(this.#progress)
  }
}
