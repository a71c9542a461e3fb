import { distinctNames, type Clip, type ClipSet } from '../../engine.js'
import type { SpriteSheet } from '../../formats.js'

const DEFAULT_FPS = 10
const MAX_CLIP_FRAMES = 65_536
const MAX_REMEMBERED = 1024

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

/** One set of clips in its two forms. */
export interface SpriteClipForms {
  /** Plays the first clip where none is named. */
  readonly playing: SpriteClipSet
  /** Plays none where none is named. */
  readonly still: SpriteClipSet
}

export interface SpriteClipSet extends ClipSet {
  readonly forms: SpriteClipForms
}

function frameClip(name: string, frames: readonly number[], durationOf: (frame: number) => number): FrameClip {
  let duration = 0
  const ends = Float64Array.from(frames, (frame) => (duration += durationOf(frame)))
  const isEven = duration > 0 && frames.every((frame) => durationOf(frame) === durationOf(frames[0]))
  return { name, duration, frames: Uint32Array.from(frames), ends, rate: isEven ? 1 / durationOf(frames[0]) : 0 }
}

/** With no clips, `all` has every frame. */
function ownClips({ frames, clips }: SpriteSheet): Map<string, FrameClip> {
  const listed = clips.length > 0 ? clips : [{ name: 'all', frames: [...frames.keys()] }]
  const names = distinctNames(listed.map(({ name }) => name))
  return new Map(names.map((name, i) => [name, frameClip(name, listed[i].frames, (frame) => frames[frame].duration)]))
}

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

function customClip(
  name: string,
  options: SpriteClipOptions,
  own: FrameClip | undefined,
  sheet: SpriteSheet | undefined,
): FrameClip | undefined {
  if (typeof options !== 'object' || options === null) return undefined
  const keys = Object.keys(options)
  if (!keys.every((key) => ['first', 'last', 'frames', 'fps'].includes(key))) return undefined
  const frames = own && keys.every((key) => key === 'fps') ? [...own.frames] : listedFrames(options, sheet)
  const frameCount = sheet?.frames.length ?? 2 ** 24
  const { fps } = options
  const fits = frames.length > 0 && frames.every((frame) => Number.isInteger(frame) && frame >= 0 && frame < frameCount)
  if (!fits || (fps !== undefined && !(fps > 0 && fps < Infinity))) return undefined
  return frameClip(name, frames, (frame) => (sheet && !fps ? sheet.frames[frame].duration : 1 / (fps ?? DEFAULT_FPS)))
}

function createClipSets(
  sheet: SpriteSheet | undefined,
  custom: SpriteClips | null,
  report: (problem: string) => void,
): SpriteClipForms {
  const entries = Object.entries(custom ?? {})
  const own = sheet ? ownClips(sheet) : new Map<string, FrameClip>()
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
  const isAtlas = entries.length === 0 && !sheet?.clips.length && !sheet?.hasDurations
  const forms = {} as SpriteClipForms
  return Object.assign(forms, {
    playing: { byName: table, forms, isStill: isAtlas },
    still: { byName: table, forms, isStill: true },
  })
}

/** Makes the clips of a file once for a whole crowd. */
export class SpriteClipCache {
  readonly #known = new Map<string, { sheet: SpriteSheet | undefined; source: SpriteClipForms }>()

  /** `custom` is `null` where the sheet failed to load. A clip that does not fit is reported and left out. */
  get(
    url: string,
    sheet: SpriteSheet | undefined,
    custom: SpriteClips | null,
    report: (problem: string) => void,
  ): SpriteClipForms {
    const key = JSON.stringify(custom) + url
    const known = this.#known.get(key)
    if (known && known.sheet === sheet) return known.source
    if (this.#known.size >= MAX_REMEMBERED) this.#known.clear()
    const source = createClipSets(sheet, custom, report)
    this.#known.set(key, { sheet, source })
    return source
  }
}
