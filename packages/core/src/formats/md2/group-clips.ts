/** A run of frames with one name. */
export interface NamedFrames {
  /** Its frames' name without their numbers, such as `run`. */
  readonly name: string
  /** Its first frame, counted from 0. */
  readonly first: number
  /** Its last frame, which it includes. */
  readonly last: number
}

/** Captures a frame name's stem and its number: `run` and `12` in `run_12a`. */
const NUMBERED_NAME = /^(.*?)[ _]?(\d+)[a-z]*$/is
/** The name of a clip whose frames' names are empty or only numbers. */
const NAMELESS = 'frames'

/**
 * Finds a model's clips, which MD2 does not store. By convention, a clip is a run of frames whose names differ only in
 * their numbers.
 */
export function groupClips(frameNames: readonly string[]): NamedFrames[] {
  const frames = frameNames.map((name) => {
    const [, stem = name, digits = ''] = NUMBERED_NAME.exec(name) ?? []
    return { stem: stem || NAMELESS, digits }
  })
  const startsStem = (frame: number): boolean => frames[frame].stem !== frames[frame - 1].stem
  const startsVariant = (frame: number): boolean => restartsNumbering(frames[frame - 1].digits, frames[frame].digits)
  return splitIntoRuns(0, frames.length - 1, startsStem).flatMap((run) => {
    const { stem } = frames[run.first]
    const variants = splitIntoRuns(run.first, run.last, startsVariant)
    // Several variants are told apart by their hundreds digit: pain1, pain2.
    return variants.map(({ first, last }) => ({
      name: variants.length > 1 ? stem + frames[last].digits[0] : stem,
      first,
      last,
    }))
  })
}

/**
 * Whether a frame's number starts another variant of a clip: pain201 after pain104 does, stand101 after stand100 not.
 */
function restartsNumbering(previous: string, digits: string): boolean {
  return previous.length === 3 && /^\d01$/.test(digits) && previous[0] !== digits[0]
}

/** Cuts the frames from `first` to `last` before each frame for which `startsRun` is true. */
function splitIntoRuns(
  first: number,
  last: number,
  startsRun: (frame: number) => boolean,
): Omit<NamedFrames, 'name'>[] {
  const runs = [{ first, last: first }]
  for (let frame = first + 1; frame <= last; frame++) {
    if (startsRun(frame)) runs.push({ first: frame, last: frame })
    else runs.at(-1)!.last = frame
  }
  return runs
}
