import type { PlaysetError } from '../../base/errors/playset-error.js'
import type { Read } from '../../base/files/read.js'
import { rejectStandIn } from '../../base/files/reject-stand-in.js'
import { toBytes } from '../../base/files/to-bytes.js'
import { SharedCache, type Shared } from '../../base/shared-cache.js'
import { bytesAsset, type AssetType } from './asset-type.js'
import { loadError } from './read.js'

/** One file, loaded once for all the worlds that use it. */
export interface LoadedFile<Value> {
  value: Value | undefined
  /** What `load` reported, and lastly the error that stopped it, if one did. */
  readonly problems: PlaysetError[]
  hasFailed: boolean
  /** What `load` threw, if it failed. */
  thrown?: unknown
  isSettled: boolean
  /** Never rejects. */
  readonly settled: Promise<void>
  dispose(): void
}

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

  async function read(fileUrl: string): Promise<Uint8Array> {
    const preloaded = filesByType.get(bytesAsset)?.get(fileUrl)?.value as Uint8Array | undefined
    const bytes = preloaded ?? toBytes(await reader(fileUrl), fileUrl)
    rejectStandIn(bytes, fileUrl, type.acceptsHtml || HTML_URL.test(fileUrl))
    return bytes
  }

  return files.acquire(url, () => {
    const problems: PlaysetError[] = []
    const dependencies: Shared<LoadedFile<unknown>>[] = []

    async function loadDependency<Value>(otherType: AssetType<Value>, otherUrl: string): Promise<Value> {
      const dependency = acquireFile(reader, otherType, otherUrl)
      dependencies.push(dependency)
      const other = dependency.value
      await other.settled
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
      isSettled: false,
      settled: load().then(
        (value) => {
          file.value = value
          file.isSettled = true
        },
        (thrown: unknown) => {
          problems.push(loadError(type.name, url, thrown))
          file.thrown = thrown
          file.hasFailed = true
          file.isSettled = true
          // Whoever asks next tries again.
          files.forget(url)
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
