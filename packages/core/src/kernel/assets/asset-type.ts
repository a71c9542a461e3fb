import { PlaysetError } from '../../base/errors/playset-error.js'

/** What an asset's `load` can do. */
export interface LoadContext {
  /**
   * Gives the bytes of this file, or of another that it names, through the world's `read` option. It rejects what arrives
   * in place of a missing file, as `FILE_IS_HTML` or `FILE_IS_LFS_POINTER`.
   */
  readonly read: (url: string) => Promise<Uint8Array>
  /**
   * Gives another asset to build on, which is shared with all its other users and stays loaded as long as this one. It
   * rejects with what that asset's `load` threw. Two assets must not wait for each other.
   */
  readonly load: <Value>(type: AssetType<Value>, url: string) => Promise<Value>
  /** Reports something wrong that the asset can do without, such as a model's missing texture. */
  readonly report: (problem: PlaysetError) => void
}

/** A kind of file, and how it is loaded and freed. */
export interface AssetType<Value> {
  /** What messages call such a file: "model", "image". */
  readonly name: string
  /** How many files stay loaded after their last user, until the `<Scene>` changes. Default 0. */
  readonly spare?: number
  /**
   * Set it if such a file may start like an HTML page. Otherwise `read` takes a page for a server's answer to a missing
   * file, unless the URL ends in `.html`, `.htm` or `.xhtml`.
   */
  readonly acceptsHtml?: boolean
  /**
   * Runs once per URL, however many use the file. What it throws reaches `onError` with the URL: a `PlaysetError` with
   * its own code, and anything else as `ASSET_FAILED`.
   */
  load(url: string, context: LoadContext): Promise<Value>
  /** Frees what `load` gave, after the last user in any world has released it. */
  dispose?(value: Value): void
}

/** One user's reference to a file, as `world.load` gives it. */
export interface Asset<Value> {
  /** `undefined` while it loads, and after it failed. Everyone who uses the file shares it, so do not change it. */
  readonly value: Value | undefined
  /** Whether it has loaded or failed. */
  readonly isSettled: boolean
  /**
   * Resolves when it has loaded or failed. It never rejects: errors go to `onError`. A download that the player may still
   * retry has yet to fail.
   */
  readonly settled: Promise<void>
  /** Gives the reference up. Only the first call counts, and a world releases all of its own when it is disposed. */
  release(): void
}

/** How `world.load` loads. */
export interface LoadOptions {
  /** Runs no tick until the file has loaded or failed. Set it wherever the simulation depends on the file. */
  readonly hold?: boolean | undefined
  /** For a drawer: a level that is starting does not wait for this file, as it does not for music. */
  readonly background?: boolean | undefined
}

/** Defines a kind of file for `world.load`. Define it once, outside any function: loads are shared by this value. */
export function defineAsset<Value>(type: AssetType<Value>): AssetType<Value> {
  if (typeof type?.name === 'string' && typeof type.load === 'function') return type
  throw new PlaysetError(
    'INVALID_DEFINITION',
    `defineAsset needs a name and a load function, as in defineAsset({ name: 'level', load: (url, { read }) => read(url) }).`,
  )
}

/** A file's bytes, as `LoadContext.read` gives them. While one is loaded, other loads of its URL use these bytes. */
export const bytesAsset = /* @__PURE__ */ defineAsset<Uint8Array>({ name: 'file', load: (url, { read }) => read(url) })
