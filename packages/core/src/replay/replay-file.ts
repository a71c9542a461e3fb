// The file of a recording. See docs/replays.md.

import { isCount } from '../save/check-state.js'
import { formatError, pack, unpack, type Format } from '../save/container.js'
import { SAVE } from '../save/saved-state.js'
import { compress, decompress, MAX_RATIO } from './compress.js'
import { isInputValue } from './input-tracks.js'
import type { Track } from './tracks.js'

export const REPLAY: Format = {
  name: 'replay',
  magic: 0x4c_50_52_50,
  version: 1,
  codes: {
    foreign: 'REPLAY_FOREIGN',
    tooNew: 'REPLAY_TOO_NEW',
    tooLarge: 'REPLAY_TOO_LARGE',
    truncated: 'REPLAY_TRUNCATED',
    corrupt: 'REPLAY_CORRUPT',
  },
}

export const MAX_UNPACKED_BYTES = 2 ** 28
const MAX_INPUT_TRACKS = 4096

/** The ticks from one hash to the next, where the recording is not detailed. */
export const HASH_EVERY = 60

/** An unbroken run of ticks. A restore, or a write from outside a tick, begins another. */
export type Stretch = [
  start: Uint8Array,
  ticks: number,
  input: Track[],
  hashes: string[],
  /** The state after each tick, in a detailed recording. */
  states: Track[] | null,
]

/** `endHash` is of the world as the recording stopped, or `''` if that was not the last tick's doing. */
export type ReplayFile = [stretches: Stretch[], endHash: string]

export function writeReplay(file: ReplayFile): Uint8Array {
  const body = pack(REPLAY, file)
  if (body.length > MAX_UNPACKED_BYTES) throw tooLarge()
  return pack(REPLAY, [body.length, compress(body)])
}

/** Checks all of it, so that playing meets no surprise. */
export function readReplay(bytes: Uint8Array | ArrayBuffer): ReplayFile {
  const envelope = unpack(REPLAY, bytes) as [size: number, packed: Uint8Array]
  if (envelope?.[0] > MAX_UNPACKED_BYTES) throw tooLarge()
  try {
    const [size, packed] = envelope
    check(packed instanceof Uint8Array && isCount(size) && size <= packed.length * MAX_RATIO, 'size')
    const file = unpack(REPLAY, decompress(packed, size)) as ReplayFile
    check(file[0].length > 0 && typeof file[1] === 'string', 'end')
    file[0].forEach(checkStretch)
    return file
  } catch (cause) {
    throw formatError(REPLAY, 'REPLAY_CORRUPT', 'is damaged. Use another copy.', cause)
  }
}

function checkStretch([start, ticks, input, hashes, states]: Stretch, at: number, all: Stretch[]): void {
  unpack(SAVE, start)
  check(isCount(ticks) && (ticks > 0 || at === all.length - 1), 'ticks')
  check(hashes.length === Math.ceil(ticks / (states ? 1 : HASH_EVERY)), 'number of hashes')
  check(
    hashes.every((hash) => typeof hash === 'string'),
    'hash',
  )
  check(input.length <= MAX_INPUT_TRACKS, 'number of controls')
  input.forEach((track) => checkTrack(track, (value) => isInputValue(track[0], value)))
  if (states !== null) states.forEach((track) => checkTrack(track, (value) => !value || typeof value !== 'object'))
}

function checkTrack([name, gaps, values]: Track, fits: (value: unknown) => boolean): void {
  check(typeof name === 'string' && gaps.length === values.length && gaps.every(isCount) && values.every(fits), 'track')
}

function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(`Bad ${what}`)
}

export function tooLarge(): Error {
  return formatError(
    REPLAY,
    'REPLAY_TOO_LARGE',
    'is over the limit of 256 MiB unpacked. Record less, with no details, or with fewer writes outside ticks.',
  )
}
