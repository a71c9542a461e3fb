import type { TickInput } from '../../kernel/input/tick-input.js'
import { PauseList } from './pauses.js'

/** A snapshot, and the input of the ticks that ran on from it with nothing else written in between. */
export interface Segment {
  readonly tick: number
  readonly snapshot: Uint8Array
  readonly inputs: TickInput[]
  /** Snapshots within it, in order, from having run it again. Only the segment that was last sought keeps any. */
  checkpoints: Checkpoint[]
}

export type Checkpoint = Pick<Segment, 'tick' | 'snapshot'>

/** An estimate of its size on the heap. */
const sizeOf = ({ controls, picks = [], screen }: TickInput): number =>
  200 + 150 * (controls.length + picks.length) + (screen ? 500 : 0)

/** The segments of a history, oldest first, and how much memory they take. Only a long pause leaves a gap between two. */
export class SegmentList {
  readonly segments: Segment[] = []
  readonly pauses = new PauseList()
  bytes = 0

  get start(): number | undefined {
    return this.segments[0]?.tick
  }

  get end(): number | undefined {
    const last = this.segments.at(-1)
    return last && last.tick + last.inputs.length
  }

  /** Starts a segment, in place of all that came at or after its tick. */
  begin(tick: number, snapshot: Uint8Array): void {
    const { segments } = this
    while (segments.length > 0 && segments.at(-1)!.tick >= tick) this.#release(segments.pop()!)
    const last = segments.at(-1)
    for (const input of last?.inputs.splice(tick - last.tick) ?? []) this.bytes -= sizeOf(input)
    this.dropCheckpoints()
    this.pauses.dropFrom(tick)
    segments.push({ tick, snapshot, inputs: [], checkpoints: [] })
    this.bytes += snapshot.byteLength
  }

  addInput(input: TickInput): void {
    this.segments.at(-1)!.inputs.push(input)
    this.bytes += sizeOf(input)
  }

  addCheckpoint(segment: Segment, checkpoint: Checkpoint): void {
    segment.checkpoints.push(checkpoint)
    this.bytes += checkpoint.snapshot.byteLength
  }

  dropCheckpoints(except?: Segment): void {
    for (const segment of this.segments) {
      if (segment === except) continue
      for (const { snapshot } of segment.checkpoints.splice(0)) this.bytes -= snapshot.byteLength
    }
  }

  /** Drops the segments that lie within a pause and end by `tick`, and later ones while over the budget. The last one stays. */
  trimPauses(tick: number, maxBytes: number): void {
    const { segments, pauses } = this
    for (let i = 0; i < segments.length - 1; i++) {
      const segment = segments[i]
      const end = segment.tick + segment.inputs.length
      if (end > tick && this.bytes <= maxBytes) break
      if (!pauses.covers(segment.tick, end)) continue
      segments.splice(i, 1)
      i--
      this.#release(segment)
    }
    pauses.dropUntil(segments[0].tick)
  }

  /** Drops the oldest segments that `tick` does not need, and more while over the budget. The last one stays. */
  trim(tick: number, maxBytes: number): void {
    const { segments } = this
    while (segments.length > 1 && (segments[1].tick <= tick || this.bytes > maxBytes)) {
      this.#release(segments.shift()!)
    }
  }

  clear(): void {
    this.segments.length = 0
    this.pauses.dropUntil(Infinity)
    this.bytes = 0
  }

  #release({ snapshot, inputs, checkpoints }: Segment): void {
    this.bytes -= snapshot.byteLength
    for (const input of inputs) this.bytes -= sizeOf(input)
    for (const checkpoint of checkpoints) this.bytes -= checkpoint.snapshot.byteLength
  }
}
