import { PlaysetError, type LoadContext } from '#core'
import { imageAsset, type Image } from './image-asset.js'

/** The codes of a file that is not there. A dev server answers with its page. */
const MISSING: readonly string[] = ['ASSET_FAILED', 'FILE_IS_HTML']

/** The image that was found, or why there is none. */
export interface ImageSearch {
  image?: Image
  /** The error of the first file that is there, but is no sound image. */
  damage?: PlaysetError
  /** What reading the first missing file threw. */
  absence?: unknown
}

/** Loads the first of these URLs that holds an image. Never rejects. */
export async function findImage(urls: readonly string[], context: LoadContext): Promise<ImageSearch> {
  const failures: ImageSearch = {}
  for (const url of new Set(urls)) {
    try {
      return { image: await imageAsset.load(url, context) }
    } catch (thrown) {
      if (thrown instanceof PlaysetError && !MISSING.includes(thrown.code)) failures.damage ??= thrown
      else failures.absence ??= thrown
    }
  }
  return failures
}

/** A URL with its file's name in lower case, which on Windows is the same file. */
export function withLowerCaseName(url: string): string {
  return url.replace(/[^/]*$/, (name) => name.toLowerCase())
}
