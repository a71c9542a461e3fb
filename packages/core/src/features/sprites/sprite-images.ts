import type { FieldRule } from '../../engine.js'
import type { SpriteClips } from './sprite-clips.js'

/** One frame as a file of its own: its URL, alone or with that of a normal map of the same size. */
export type SpriteImage = string | { readonly src: string; readonly normalMap?: string }

const MAX_IMAGES = 4096

function isImage(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' && value !== ''
  const { src, normalMap = '', ...others } = value as Record<string, unknown>
  return typeof src === 'string' && src !== '' && typeof normalMap === 'string' && Object.keys(others).length === 0
}

export function isImageList(value: unknown): value is readonly SpriteImage[] {
  return Array.isArray(value) && value.length <= MAX_IMAGES && value.every(isImage)
}

export const imagesRule: FieldRule = {
  accepts: isImageList,
  expectation: 'a list of up to 4096 images, each a URL or { src, normalMap }',
}

export function urlOfImage(image: SpriteImage): string {
  return typeof image === 'string' ? image : image.src
}

/** The frames of a sprite that has no `src`: its `images`, and then those that only its clips list. */
export function listImages(images: readonly SpriteImage[], clips: SpriteClips | null): SpriteImage[] {
  const all = [...images]
  const known = new Set(all.map(urlOfImage))
  for (const options of Object.values(clips ?? {})) {
    if (!isImageList(options?.images)) continue
    for (const image of options.images) {
      if (!known.has(urlOfImage(image))) all.push(image)
      known.add(urlOfImage(image))
    }
  }
  return all
}

/** What messages call a list of images. */
export function nameOfImages(images: readonly SpriteImage[]): string {
  if (images.length === 0) return 'a Sprite with no "src"'
  const first = urlOfImage(images[0]).slice(0, 200)
  return images.length > 1 ? `${first} (and ${images.length - 1} more)` : first
}
