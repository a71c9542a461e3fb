import { distinctNames, type Clip, type ClipSet } from '../../engine.js'
import type { ImageSize, SpriteSheet } from '../../formats.js'
import { asSheet, isSheetUrl, type SpriteFile } from './sprite-file.js'
import { countFrames, type SpriteGrid } from './sprite-grid.js'
import { isImageList, listImages, urlOfImage, type SpriteImage } from './sprite-images.js'

/** The clip of every frame, which pictures have that come with no clips. */
export const ALL = 'all'

const DEFAULT_FPS = 10
const MAX_CLIP_FRAMES = 65_536
const MAX_REMEMBERED = 1024
/** The limit on frame numbers where no sheet says how many there are. The drawer checks them against the image. */
const MAX_FRAME_NUMBER = 2 ** 24
const CLIP_OPTIONS: readonly string[] = ['first', 'last', 'frames', 'images', 'fps']

/** A clip of a sprite: a range of frames or a list. What is left out comes from the sheet's clip of the same name. */
export interface SpriteClipOptions {
  /** Its first frame, counted from 0. */
  readonly first?: number
  /** Its last frame, which it includes. Below `first`, it runs backwards. */
  readonly last?: number
  /** Frame numbers, a sheet's frame names or the URLs of `images`, in the order played. */
  readonly frames?: readonly (number | string)[]
  /** For a sprite with no `src`: the images to play, in order. They need not be among the sprite's own `images`. */
  readonly images?: readonly SpriteImage[]
  /** Frames per second. Default: the sheet's durations, else 10. */
  readonly fps?: number
}

/** Clips by name. */
export type SpriteClips = Readonly<Record<string, SpriteClipOptions>>

/** A clip that shows one frame after another. */
export interface FrameClip extends Clip {
  readonly frames: Uint32Array
  /** The time at which each of `frames` ends, in seconds. */
  readonly ends: Float64Array
  /** Frames per second if all last as long, else 0. */
  readonly rate: number
}

/** The same clips as two sets, between which a sprite switches as its `frame` is set and cleared. */
export interface SpriteClipVariants {
  /** Plays the first clip where none is named. */
  readonly playing: SpriteClipSet
  /** Plays none where none is named. */
  readonly still: SpriteClipSet
}

/** Either of the two sets, with the way to the other. */
export interface SpriteClipSet extends ClipSet {
  readonly variants: SpriteClipVariants
}

/** The fields of a sprite that its clips depend on. */
interface ClipFields {
  readonly src: string
  readonly images: readonly SpriteImage[]
  readonly grid: SpriteGrid | null
  readonly clips: SpriteClips
}

/** What clips are made of, whether the frames come from a sheet, a grid or separate images. */
interface FrameList {
  readonly sheet?: SpriteSheet
  /** How many frames `all` has. With 0 there is no such clip. */
  readonly count: number
  /** `undefined` where the frames have no names, and their number is left for the drawer to check. */
  readonly names?: readonly string[]
  /** Whether `all` plays unasked. A grid or an atlas may hold unrelated pictures, and must not flicker through them. */
  readonly isAnimation: boolean
}

function frameClip(name: string, frames: readonly number[], durationOf: (frame: number) => number): FrameClip {
  let duration = 0
  const ends = new Float64Array(frames.length)
  for (let i = 0; i < frames.length; i++) {
    duration += durationOf(frames[i])
    ends[i] = duration
  }
  const isEven = duration > 0 && frames.every((frame) => durationOf(frame) === durationOf(frames[0]))
  return { name, duration, frames: Uint32Array.from(frames), ends, rate: isEven ? 1 / durationOf(frames[0]) : 0 }
}

function frameListOf({ src, images, grid, clips }: ClipFields, file: SpriteFile | undefined): FrameList {
  const sheet = asSheet(file)
  if (sheet) {
    const isAnimation = (sheet.clips.length > 0 && !sheet.hasGuessedClips) || sheet.hasDurations
    return { sheet, count: sheet.frames.length, names: sheet.frames.map(({ name }) => name), isAnimation }
  }
  const names = src === '' ? listImages(images, clips).map(urlOfImage) : []
  if (names.length > 0) return { count: names.length, names, isAnimation: names.length > 1 }
  return { count: grid && !isSheetUrl(src) ? countFrames(grid, file as ImageSize | undefined) : 0, isAnimation: false }
}

function durationIn({ sheet }: FrameList, frame: number): number {
  return sheet ? sheet.frames[frame].duration : 1 / DEFAULT_FPS
}

/** The clips of a sheet, or else `all`. */
function ownClips(list: FrameList): Map<string, FrameClip> {
  const all = list.count > 0 ? [{ name: ALL, frames: Array.from({ length: list.count }, (_, frame) => frame) }] : []
  const listed = list.sheet?.clips.length ? list.sheet.clips : all
  const names = distinctNames(listed.map(({ name }) => name))
  return new Map(names.map((name, i) => [name, frameClip(name, listed[i].frames, (frame) => durationIn(list, frame))]))
}

/** The frame numbers that options ask for. Empty if they are malformed, and -1 for a name that no frame has. */
function listedFrames({ first, last, frames, images }: SpriteClipOptions, { names }: FrameList): number[] {
  const numberOf = (frame: number | string): number =>
    typeof frame === 'string' ? (names?.indexOf(frame) ?? -1) : frame
  if (images !== undefined) return isImageList(images) ? images.map(urlOfImage).map(numberOf) : []
  if (frames !== undefined) return Array.isArray(frames) && frames.length <= MAX_CLIP_FRAMES ? frames.map(numberOf) : []
  const span = last! - first!
  if (!Number.isInteger(span) || Math.abs(span) >= MAX_CLIP_FRAMES) return []
  return Array.from({ length: Math.abs(span) + 1 }, (_, step) => first! + step * Math.sign(span))
}

/** `own` is the clip of the same name that the frames come with. Gives `undefined` if the options are invalid. */
function customClip(
  name: string,
  options: SpriteClipOptions,
  own: FrameClip | undefined,
  list: FrameList,
): FrameClip | undefined {
  if (typeof options !== 'object' || options === null) return undefined
  const keys = Object.keys(options)
  if (!keys.every((key) => CLIP_OPTIONS.includes(key))) return undefined
  const frames = own && keys.every((key) => key === 'fps') ? [...own.frames] : listedFrames(options, list)
  const frameCount = list.names?.length ?? MAX_FRAME_NUMBER
  const { fps } = options
  const fits = frames.length > 0 && frames.every((frame) => Number.isInteger(frame) && frame >= 0 && frame < frameCount)
  if (!fits || (fps !== undefined && !(fps > 0 && fps < Infinity))) return undefined
  return frameClip(name, frames, (frame) => (fps ? 1 / fps : durationIn(list, frame)))
}

/** A clip that does not fit is reported and left out. */
function createClipSets(
  fields: ClipFields,
  file: SpriteFile | undefined,
  report: (problem: string) => void,
): SpriteClipVariants {
  const list = frameListOf(fields, file)
  const hasFailed = !file && isSheetUrl(fields.src)
  const entries = hasFailed ? [] : Object.entries(fields.clips ?? {})
  const own = ownClips(list)
  // Custom clips take the place of `all`.
  const table = new Map(!list.sheet?.clips.length && entries.length > 0 ? [] : own)
  for (const [name, options] of entries) {
    const clip = customClip(name, options, own.get(name), list)
    if (clip) table.set(name, clip)
    else report(`the clip "${name}" cannot be ${JSON.stringify(options)}. ${adviceOn(options, list)}`)
  }

  const variants = {} as SpriteClipVariants
  return Object.assign(variants, {
    playing: { byName: table, variants, isDiscrete: true, isStill: entries.length === 0 && !list.isAnimation },
    still: { byName: table, variants, isDiscrete: true, isStill: true },
  })
}

function adviceOn(options: SpriteClipOptions | null, { names }: FrameList): string {
  if (options?.images) return 'Give { images } as a list of URLs, on a Sprite with no "src", and an fps above 0.'
  const range = names ? ` from 0 to ${names.length - 1}` : ''
  return `Give { first, last } or { frames } as frames${range}, and an fps above 0.`
}

/** Remembers clip sets, so that sprites with the same pictures and `clips` share one. */
export class SpriteClipCache {
  readonly #known = new Map<string, { file: SpriteFile | undefined; variants: SpriteClipVariants }>()
  /** The last answer, which spares a crowd from making the same key for each of its sprites. */
  #latest: (ClipFields & { file: SpriteFile | undefined; variants: SpriteClipVariants }) | undefined

  get(fields: ClipFields, file: SpriteFile | undefined, report: (problem: string) => void): SpriteClipVariants {
    const { src, images, grid, clips } = fields
    const latest = this.#latest
    const isSame = latest?.src === src && latest.images === images && latest.grid === grid && latest.clips === clips
    if (isSame && latest.file === file) return latest.variants
    const key = JSON.stringify([clips, grid, images, file !== undefined]) + src
    let known = this.#known.get(key)
    if (!known || known.file !== file) {
      if (this.#known.size >= MAX_REMEMBERED) this.#known.clear()
      known = { file, variants: createClipSets(fields, file, report) }
      this.#known.set(key, known)
    }
    this.#latest = { src, images, grid, clips, ...known }
    return known.variants
  }
}
