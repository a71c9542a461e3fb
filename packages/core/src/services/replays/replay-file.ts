// The file of a recording. It is the envelope of a save (see docs/save-format.md) with the magic `PRPL` and version 2,
// around `[size, packed]`. `packed` unpacks, by the arithmetic coder in compress.ts, to a second such envelope around
// `[segments, endHash, engine]`. Version 1 lacks `engine`.
//
// A segment is `[snapshot, ticks, input, hashes, states]`. `hashes` follow its 1st, 61st, ... tick, or every tick where
// `states` is not `null`. `input` and `states` are lists of tracks, `[name, gaps, values]`: each value holds from `gap`
// ticks after the one before, and `null` means none. input-tracks.ts lists the input tracks. A state track is named by an
// entity's number, or 0 for the world, then a space and a field.

import { isCount } from '../saves/check-state.js'
import { damagedError, formatError, pack, unpack, type Format } from '../saves/container.js'
import { SAVE } from '../saves/save-file.js'
import { compress, decompress, MAX_RATIO } from './compress.js'
import { isInputValue } from './input-tracks.js'
import type { Track } from './tracks.js'

export const REPLAY: Format = {
  name: 'replay',
  magic: 0x4c_50_52_50,
  version: 2,
  codes: {
    foreign: 'REPLAY_FOREIGN',
    tooNew: 'REPLAY_TOO_NEW',
    tooLarge: 'REPLAY_TOO_LARGE',
    truncated: 'REPLAY_TRUNCATED',
    corrupt: 'REPLAY_CORRUPT',
  },
}

/**
 * Stands for how this release simulates and hashes. A recording with another plays without comparing hashes. Raise it in
 * a release that changes either, which the fixture of the last one shows by no longer matching.
 */
export const ENGINE_REVISION = 4

export const MAX_UNPACKED_BYTES = 2 ** 28
const MAX_INPUT_TRACKS = 4096

/** The ticks from one hash to the next, where the recording is not detailed. */
export const HASH_EVERY = 60

/** An unbroken run of ticks. A restore, or a write from outside a tick, begins another. */
export interface Segment {
  /** The snapshot that it starts from. */
  readonly start: Uint8Array
  readonly ticks: number
  readonly input: Track[]
  readonly hashes: string[]
  /** The state after each tick, in a detailed recording. */
  readonly states: Track[] | null
}

export interface ReplayFile {
  readonly segments: Segment[]
  /** The hash of the world as the recording stopped, or `''` if that state was not the last tick's doing. */
  readonly endHash: string
  /** The `ENGINE_REVISION` that recorded it. */
  readonly engine: number
}

// In the file, everything is a tuple.
type TrackTuple = [name: string, gaps: number[], values: unknown[]]
type SegmentTuple = [
  start: Uint8Array,
  ticks: number,
  input: TrackTuple[],
  hashes: string[],
  states: TrackTuple[] | null,
]

const encodeTrack = ({ name, gaps, values }: Track): TrackTuple => [name, gaps, values]
const decodeTrack = ([name, gaps, values]: TrackTuple): Track => ({ name, gaps, values })

function encodeSegment({ start, ticks, input, hashes, states }: Segment): SegmentTuple {
  return [start, ticks, input.map(encodeTrack), hashes, states && states.map(encodeTrack)]
}

function decodeSegment([start, ticks, input, hashes, states]: SegmentTuple): Segment {
  return {
    start,
    ticks,
    input: input.map(decodeTrack),
    hashes,
    states: states === null ? null : states.map(decodeTrack),
  }
}

export function writeReplay({ segments, endHash, engine }: ReplayFile): Uint8Array {
  const body = pack(REPLAY, [segments.map(encodeSegment), endHash, engine])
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
    const [tuples, endHash, engine = 1] = unpack(REPLAY, decompress(packed, size)) as [SegmentTuple[], string, number?]
    const segments = tuples.map(decodeSegment)
    check(segments.length > 0 && typeof endHash === 'string', 'end')
    segments.forEach(checkSegment)
    return { segments, endHash, engine }
  } catch (cause) {
    throw damagedError(REPLAY, cause)
  }
}

function checkSegment({ start, ticks, input, hashes, states }: Segment, at: number, all: Segment[]): void {
  unpack(SAVE, start)
  check(isCount(ticks) && (ticks > 0 || at === all.length - 1), 'ticks')
  check(hashes.length === Math.ceil(ticks / (states ? 1 : HASH_EVERY)), 'number of hashes')
  check(
    hashes.every((hash) => typeof hash === 'string'),
    'hash',
  )
  check(input.length <= MAX_INPUT_TRACKS, 'number of controls')
  input.forEach((track) => checkTrack(track, (value) => isInputValue(track.name, value)))
  if (states !== null) states.forEach((track) => checkTrack(track, (value) => !value || typeof value !== 'object'))
}

function checkTrack({ name, gaps, values }: Track, fits: (value: unknown) => boolean): void {
  check(typeof name === 'string' && gaps.length === values.length && gaps.every(isCount) && values.every(fits), 'track')
}

function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(`Its ${what} breaks a rule of the format.`)
}

export function tooLarge(): Error {
  return formatError(
    REPLAY,
    'REPLAY_TOO_LARGE',
    'is over the limit of 256 MiB unpacked. Record less, with no details, or with fewer writes outside ticks.',
  )
}
