import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Read } from '../../base/files/read.js'
import { isStandInError, rejectStandIn } from '../../base/files/reject-stand-in.js'
import { toBytes } from '../../base/files/to-bytes.js'
import { SharedCache, type Shared } from '../../base/shared-cache.js'
import { bytesAsset, type AssetType } from './asset-type.js'
import type { Download } from './download.js'
import { fetchBytes, isFailedImport, isInterruption, loadError } from './read.js'

/** One file, loaded once for all the worlds that use it. */
export interface LoadedFile<Value> {
  value: Value | undefined
  /** What `load` reported, and lastly the error that stopped it, if one did. */
  readonly problems: PlaysetError[]
  hasFailed: boolean
  /** What `load` threw, if it failed. */
  thrown?: unknown
  /** Why a download that it needed failed, if one did. An interrupted one may work next time. */
  downloadFailure: DownloadFailure | undefined
  isSettled: boolean
  /** What it has read or is reading, itself and through the assets that it builds on. */
  readonly downloads: readonly Download[]
  /** Never rejects. */
  readonly settled: Promise<void>
  dispose(): void
}

type DownloadFailure = 'interrupted' | 'missing'

type FilesByType = WeakMap<AssetType<unknown>, SharedCache<LoadedFile<unknown>>>

const HTML_URL = /^data:text\/html|^[^?#]*\.x?html?(?:[?#]|$)/i

/** Assets never change, so worlds that read files the same way can share them. */
const filesByReader = /* @__PURE__ */ new WeakMap<Read, FilesByType>()

/** Loads a file, or joins those who read it the same way. It is freed after its last user. */
export function acquireFile(reader: Read, type: AssetType<unknown>, url: string): Shared<LoadedFile<unknown>> {
  const filesByType: FilesByType = filesByReader.get(reader) ?? new WeakMap()
  filesByReader.set(reader, filesByType)
  const files = filesByType.get(type) ?? new SharedCache()
  filesByType.set(type, files)

  return files.acquire(url, () => {
    const problems: PlaysetError[] = []
    const dependencies: Shared<LoadedFile<unknown>>[] = []
    const failures = new Set<DownloadFailure>()

    const downloads: Download[] = []

    /** Only the default `read` tells how far it is. With any other, a file counts once it is whole. */
    async function download(fileUrl: string): Promise<Uint8Array> {
      const progress: Download = { received: 0, size: 0, isDone: false }
      downloads.push(progress)
      try {
        const bytes = toBytes(await (reader === fetchBytes ? fetchBytes(fileUrl, progress) : reader(fileUrl)), fileUrl)
        progress.received = bytes.length
        return bytes
      } finally {
        progress.isDone = true
      }
    }

    const read = async (fileUrl: string): Promise<Uint8Array> => {
      try {
        const preloaded = filesByType.get(bytesAsset)?.get(fileUrl)?.value as Uint8Array | undefined
        const bytes = preloaded ?? (await download(fileUrl))
        rejectStandIn(bytes, fileUrl, type.acceptsHtml || HTML_URL.test(fileUrl))
        return bytes
      } catch (thrown) {
        // Any other `PlaysetError` is a refusal, as of a file that is too large, which no retry would change.
        const isDownload = !(thrown instanceof PlaysetError) || isStandInError(thrown)
        if (isDownload) failures.add(isInterruption(thrown) ? 'interrupted' : 'missing')
        throw thrown
      }
    }

    const settle = (): void => {
      file.isSettled = true
      // A load may try several places for a file, so a failed read counts only if the load has a problem too.
      if (problems.length > 0) file.downloadFailure = failures.has('interrupted') ? 'interrupted' : [...failures][0]
      // Whoever asks next tries again.
      if (file.hasFailed || file.downloadFailure === 'interrupted') files.forget(url)
    }

    async function loadDependency<Value>(otherType: AssetType<Value>, otherUrl: string): Promise<Value> {
      const dependency = acquireFile(reader, otherType, otherUrl)
      dependencies.push(dependency)
      const other = dependency.value
      await other.settled
      if (other.downloadFailure) failures.add(other.downloadFailure)
      if (other.hasFailed) throw other.thrown
      problems.push(...other.problems)
      return other.value as Value
    }

    const load = async (): Promise<unknown> =>
      type.load(url, { read, load: loadDependency, report: (problem) => problems.push(problem) })
    const file: LoadedFile<unknown> = {
      value: undefined,
      problems,
      hasFailed: false,
      downloadFailure: undefined,
      isSettled: false,
      get downloads() {
        return [...downloads, ...dependencies.flatMap(({ value }) => value.downloads)]
      },
      settled: load().then(
        (value) => {
          file.value = value
          settle()
        },
        (thrown: unknown) => {
          problems.push(loadError(type.name, url, thrown))
          if (isFailedImport(thrown)) failures.add('missing')
          file.thrown = thrown
          file.hasFailed = true
          settle()
        },
      ),
      dispose() {
        if (file.value !== undefined) type.dispose?.(file.value)
        file.value = undefined
        for (const dependency of dependencies) void dependency.value.settled.then(() => dependency.release())
      },
    }
    return file
  })
}
