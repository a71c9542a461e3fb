import { excerpt, fileError } from '../../base/files/file-error.js'
import type { SpriteFrame } from './read-frame.js'
import {
  badValue,
  checkLimit,
  member,
  readCount,
  readList,
  readText,
  withSubject,
  type NamedValue,
  type SheetValue,
} from './sheet-value.js'

/** An Aseprite tag, or a list under `animations`. */
export interface SpriteClip {
  /** Its name in the file. Another clip may have the same one. */
  readonly name: string
  /** Indices into the sheet's frames in playback order, with direction and repeats applied. At least one. */
  readonly frames: readonly number[]
  /**
   * How often the tag plays, where each direction of a ping-pong counts once. `frames` holds all of these passes. If it
   * is 0, the clip loops and `frames` holds one cycle.
   */
  readonly repeat: number
}

const MAX_CLIPS = 65_536
const MAX_STEPS = 1_048_576
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse']

/**
 * Counts a clip of `steps` frames towards the sheet's limits, before its list of frames is made. Throws if over them.
 */
type CountClip = (clip: SheetValue, steps: number) => void

/** The sheet's tags, then its `animations`, each in file order. */
export function readClips(
  sheet: SheetValue,
  animations: Iterable<NamedValue>,
  frames: readonly SpriteFrame[],
): SpriteClip[] {
  let clipCount = 0
  let stepCount = 0
  const countClip: CountClip = (clip, steps) => {
    clipCount++
    stepCount += steps
    checkLimit(clip, clipCount, MAX_CLIPS, 'clips')
    checkLimit(clip, stepCount, MAX_STEPS, 'frames in all clips, repeats included')
  }
  const clips = readList(member(member(sheet, 'meta'), 'frameTags')).map((tag, index) => {
    const name = readText(member(withSubject(sheet, `tag ${index}`, tag), 'name'))
    return readTag(name, withSubject(sheet, `tag ${excerpt(name)}`, tag), frames.length, countClip)
  })
  const indices = new Map<string, number>()
  for (const [index, { name }] of frames.entries()) if (!indices.has(name)) indices.set(name, index)
  for (const { name, value } of animations) {
    const animation = withSubject(sheet, `animation ${excerpt(name)}`, value)
    const names = readList(animation)
    countClip(animation, names.length)
    if (names.length) clips.push({ name, frames: names.map((each) => findFrame(each, animation, indices)), repeat: 0 })
  }
  return clips
}

function readTag(name: string, tag: SheetValue, frameCount: number, countClip: CountClip): SpriteClip {
  const from = readCount(member(tag, 'from'))
  const to = readCount(member(tag, 'to'))
  if (from > to || to >= frameCount) {
    const problem = `${tag.subject} runs from frame ${from} to ${to}, but the frames run from 0 to ${frameCount - 1}. Export the sheet again with every frame, empty ones included.`
    throw fileError('SHEET_TAG_OUT_OF_RANGE', { file: tag.file }, problem)
  }
  const direction = readText(member(tag, 'direction'), 'forward').toLowerCase()
  if (!DIRECTIONS.includes(direction)) throw badValue(member(tag, 'direction'), `one of ${DIRECTIONS.join(', ')}`)
  const repeat = readCount(member(tag, 'repeat'), 0)

  // A ping-pong shows the frame at which it turns only once, so each pass adds `span` frames to the very first.
  const span = to - from
  const bounces = direction.startsWith('pingpong')
  const period = bounces ? Math.max(1, 2 * span) : span + 1
  const repeatedLength = bounces ? repeat * span + 1 : repeat * period
  const length = repeat === 0 ? period : repeatedLength
  countClip(tag, length)
  const backwards = direction.endsWith('reverse')
  const frames = Array.from({ length }, (_, step) => {
    const phase = step % period
    const distance = phase > span ? period - phase : phase
    return backwards ? to - distance : from + distance
  })
  return { name, frames, repeat }
}

function findFrame(value: unknown, animation: SheetValue, indices: ReadonlyMap<string, number>): number {
  const name = readText(withSubject(animation, `a frame of ${animation.subject}`, value))
  const index = indices.get(name)
  if (index !== undefined) return index
  const problem = `${animation.subject} names the frame ${excerpt(name)}, which is not in this sheet. Correct the name, or pack all of its frames on one sheet.`
  throw fileError('SHEET_UNKNOWN_FRAME', { file: animation.file }, problem)
}
