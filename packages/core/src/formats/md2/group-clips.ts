/** A run of frames with one name. */
export interface NamedFrames {
  /** Its frames' name without their numbers, such as `run`. */
  readonly name: string
  /** Its first frame, counted from 0. */
  readonly first: number
  /** Its last frame, which it includes. */
  readonly last: number
}

const NUMBERED_NAME = /^(.*?)[ _]?(\d+)[a-z]*$/is
/** The name of a clip whose frames have only numbers, or nothing. */
const NAMELESS = 'frames'

/** MD2 stores no clips. By convention, one is a run of frames whose names differ only in their numbers. */
export function groupClips(frameNames: readonly string[]): NamedFrames[] {
  const frames = frameNames.map((name) => {
    const [, stem = name, digits = ''] = NUMBERED_NAME.exec(name) ?? []
    return { stem: stem || NAMELESS, digits }
  })
  return runs(0, frames.length - 1, (frame) => frames[frame].stem !== frames[frame - 1].stem).flatMap((run) => {
    const { stem } = frames[run.first]
    const takes = runs(run.first, run.last, (frame) => startsTake(frames[frame - 1].digits, frames[frame].digits))
    return takes.map((take) => ({ name: takes.length > 1 ? stem + frames[take.last].digits[0] : stem, ...take }))
  })
}

/** pain201 after pain104 starts another take, but stand101 after stand100 does not. */
function startsTake(previous: string, digits: string): boolean {
  return previous.length === 3 && /^\d01$/.test(digits) && previous[0] !== digits[0]
}

function runs(first: number, last: number, startsRun: (frame: number) => boolean): { first: number; last: number }[] {
  const found = [{ first, last: first }]
  for (let frame = first + 1; frame <= last; frame++) {
    if (startsRun(frame)) found.push({ first: frame, last: frame })
    else found.at(-1)!.last = frame
  }
  return found
}
