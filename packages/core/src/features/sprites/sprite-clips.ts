import { distinctNames, type Clip, type ClipSet } from '../../engine.js'
import type { SpriteSheet } from '../../formats.js'

const DEFAULT_FPS = 10
const MAX_CLIP_FRAMES = 65_536
const MAX_REMEMBERED = 1024
/** The limit on frame numbers where no sheet says how many there are. The drawer checks them against the image. */
const MAX_GRID_FRAMES = 2 ** 24
const CLIP_OPTIONS: readonly string[] = ['first', 'last', 'frames', 'fps']

/** A clip of a sprite: a range of frames or a list. What is left out comes from the sheet's clip of the same name. */
export interface SpriteClipOptions {
  /** Its first frame, counted from 0. */
  readonly first?: number
  /** Its last frame, which it includes. Below `first`, it runs backwards. */
  readonly last?: number
  /** Frame numbers, or a sheet's frame names, in the order played. */
  readonly frames?: readonly (number | string)[]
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

/** The clips of a sheet. One that has none gets a clip named `all`, with every frame. */
function ownClips({ frames, clips }: SpriteSheet): Map<string, FrameClip> {
  const listed = clips.length > 0 ? clips : [{ name: 'all', frames: [...frames.keys()] }]
  const names = distinctNames(listed.map(({ name }) => name))
  return new Map(names.map((name, i) => [name, frameClip(name, listed[i].frames, (frame) => frames[frame].duration)]))
}

/** The frame numbers that options ask for. Empty if they are malformed, and -1 for a name that the sheet lacks. */
function listedFrames({ first, last, frames }: SpriteClipOptions, sheet: SpriteSheet | undefined): number[] {
  if (frames !== undefined) {
    if (!Array.isArray(frames) || frames.length > MAX_CLIP_FRAMES) return []
    return frames.map((frame: number | string) =>
      typeof frame === 'string' ? (sheet?.frames.findIndex(({ name }) => name === frame) ?? -1) : frame,
    )
  }
  const span = last! - first!
  if (!Number.isInteger(span) || Math.abs(span) >= MAX_CLIP_FRAMES) return []
  return Array.from({ length: Math.abs(span) + 1 }, (_, step) => first! + step * Math.sign(span))
}

/** `own` is the sheet's clip of the same name. Gives `undefined` if the options are invalid. */
function customClip(
  name: string,
  options: SpriteClipOptions,
  own: FrameClip | undefined,
  sheet: SpriteSheet | undefined,
): FrameClip | undefined {
  if (typeof options !== 'object' || options === null) return undefined
  const keys = Object.keys(options)
  if (!keys.every((key) => CLIP_OPTIONS.includes(key))) return undefined
  const frames = own && keys.every((key) => key === 'fps') ? [...own.frames] : listedFrames(options, sheet)
  const frameCount = sheet?.frames.length ?? MAX_GRID_FRAMES
  const { fps } = options
  const fits = frames.length > 0 && frames.every((frame) => Number.isInteger(frame) && frame >= 0 && frame < frameCount)
  if (!fits || (fps !== undefined && !(fps > 0 && fps < Infinity))) return undefined
  return frameClip(name, frames, (frame) => (sheet && !fps ? sheet.frames[frame].duration : 1 / (fps ?? DEFAULT_FPS)))
}

function createClipSets(
  sheet: SpriteSheet | undefined,
  custom: SpriteClips | null,
  report: (problem: string) => void,
): SpriteClipVariants {
  const entries = Object.entries(custom ?? {})
  const own = sheet ? ownClips(sheet) : new Map<string, FrameClip>()
  // Custom clips take the place of `all`.
  const table = new Map(sheet?.clips.length === 0 && entries.length > 0 ? [] : own)
  for (const [name, options] of entries) {
    const clip = customClip(name, options, own.get(name), sheet)
    if (clip) {
      table.set(name, clip)
    } else {
      const range = sheet ? ` from 0 to ${sheet.frames.length - 1}` : ''
      report(
        `the clip "${name}" cannot be ${JSON.stringify(options)}. ` +
          `Give { first, last } or { frames } as frames${range}, and an fps above 0.`,
      )
    }
  }

  // An atlas of unrelated pictures has neither clips nor durations, and must not flicker through them.
  const isAtlas = entries.length === 0 && (!sheet?.clips.length || sheet.hasGuessedClips) && !sheet?.hasDurations
  const variants = {} as SpriteClipVariants
  return Object.assign(variants, {
    playing: { byName: table, variants, isDiscrete: true, isStill: isAtlas },
    still: { byName: table, variants, isDiscrete: true, isStill: true },
  })
}

/** Remembers clip sets, so that sprites with the same file and `clips` share one. */
export class SpriteClipCache {
  readonly #known = new Map<string, { sheet: SpriteSheet | undefined; variants: SpriteClipVariants }>()

  /** `custom` is `null` where the sheet failed to load. A clip that does not fit is reported and left out. */
  get(
    url: string,
    sheet: SpriteSheet | undefined,
    custom: SpriteClips | null,
    report: (problem: string) => void,
  ): SpriteClipVariants {
    const key = JSON.stringify(custom) + url
    const known = this.#known.get(key)
    if (known && known.sheet === sheet) return known.variants
    if (this.#known.size >= MAX_REMEMBERED) this.#known.clear()
    const variants = createClipSets(sheet, custom, report)
    this.#known.set(key, { sheet, variants })
    return variants
  }
}
