import { excerpt, fileError } from '../../base/files/file-error.js'
import type { SpriteFrame } from './read-frame.js'
import { about, badValue, checkLimit, member, readCount, readList, readText, type SheetValue } from './sheet-value.js'

/** An Aseprite tag, or a list under `animations`. */
export interface SpriteClip {
  /** As in the file. It may recur. */
  readonly name: string
  /** Indices into the sheet's frames in playback order, with direction and repeats applied. At least one. */
  readonly frames: readonly number[]
  /** The one-way passes that the tag asks for, all of them in `frames`. If 0, `frames` is one turn of a loop. */
  readonly repeat: number
}

const MAX_CLIPS = 65_536
const MAX_STEPS = 1_048_576
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse']

/** Called with a clip's length before it is expanded. */
type Reserve = (clip: SheetValue, steps: number) => void

/** The sheet's tags, then its `animations`, each in file order. */
export function readClips(
  sheet: SheetValue,
  animations: Iterable<[name: string, value: unknown]>,
  frames: readonly SpriteFrame[],
): SpriteClip[] {
  let clipCount = 0
  let stepCount = 0
  const reserve: Reserve = (clip, steps) => {
    checkLimit(clip, ++clipCount, MAX_CLIPS, 'clips')
    checkLimit(clip, (stepCount += steps), MAX_STEPS, 'frames in all clips, repeats included')
  }
  const clips = readList(member(member(sheet, 'meta'), 'frameTags')).map((tag, index) => {
    const name = readText(member(about(sheet, `tag ${index}`, tag), 'name'))
    return readTag(name, about(sheet, `tag ${excerpt(name)}`, tag), frames.length, reserve)
  })
  const indices = new Map<string, number>()
  for (const [index, { name }] of frames.entries()) if (!indices.has(name)) indices.set(name, index)
  for (const [name, value] of animations) {
    const animation = about(sheet, `animation ${excerpt(name)}`, value)
    const names = readList(animation)
    reserve(animation, names.length)
    if (names.length) clips.push({ name, frames: names.map((each) => findFrame(each, animation, indices)), repeat: 0 })
  }
  return clips
}

function readTag(name: string, tag: SheetValue, frameCount: number, reserve: Reserve): SpriteClip {
  const from = readCount(member(tag, 'from'))
  const to = readCount(member(tag, 'to'))
  if (from > to || to >= frameCount) {
    const problem = `${tag.subject} runs from frame ${from} to ${to}, but the frames run from 0 to ${frameCount - 1}. Export the sheet again with every frame, empty ones included.`
    throw fileError('SHEET_TAG_OUT_OF_RANGE', { file: tag.file }, problem)
  }
  const direction = readText(member(tag, 'direction'), 'forward').toLowerCase()
  if (!DIRECTIONS.includes(direction)) throw badValue(member(tag, 'direction'), `one of ${DIRECTIONS.join(', ')}`)
  const repeat = readCount(member(tag, 'repeat'), 0)

  // A ping-pong shows each turning frame once, so only a last pass reaches its far end.
  const span = to - from
  const bounces = direction.startsWith('pingpong')
  const period = bounces ? Math.max(1, 2 * span) : span + 1
  const length = repeat === 0 ? period : bounces ? repeat * span + 1 : repeat * period
  reserve(tag, length)
  const backwards = direction.endsWith('reverse')
  const frames = Array.from({ length }, (_, step) => {
    const phase = step % period
    const distance = phase > span ? period - phase : phase
    return backwards ? to - distance : from + distance
  })
  return { name, frames, repeat }
}

function findFrame(value: unknown, animation: SheetValue, indices: ReadonlyMap<string, number>): number {
  const name = readText(about(animation, `a frame of ${animation.subject}`, value))
  const index = indices.get(name)
  if (index !== undefined) return index
  const problem = `${animation.subject} names the frame ${excerpt(name)}, which is not in this sheet. Correct the name, or pack all of its frames on one sheet.`
  throw fileError('SHEET_UNKNOWN_FRAME', { file: animation.file }, problem)
}
