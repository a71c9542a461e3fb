import type { TickInput } from '../replay/tick-input.js'

/** A snapshot, and the input of the ticks that ran on from it with nothing else written in between. */
export interface Stretch {
  readonly tick: number
  readonly snapshot: Uint8Array
  readonly inputs: TickInput[]
  /** Snapshots within it, in order, from having run it again. Only the stretch that was last sought keeps any. */
  waypoints: Waypoint[]
}

export type Waypoint = Pick<Stretch, 'tick' | 'snapshot'>

/** An estimate of its size on the heap. */
const sizeOf = ({ channels, picks, screen }: TickInput): number =>
  200 + 150 * (channels.length + picks.length) + (screen ? 500 : 0)

/** The stretches of a history, oldest first and without gaps, and how much memory they take. */
export class Tape {
  readonly stretches: Stretch[] = []
  bytes = 0

  get start(): number | undefined {
    return this.stretches[0]?.tick
  }

  get end(): number | undefined {
    const last = this.stretches.at(-1)
    return last && last.tick + last.inputs.length
  }

  /** Starts a stretch, in place of all that came at or after its tick. */
  begin(tick: number, snapshot: Uint8Array): void {
    const { stretches } = this
    while (stretches.length > 0 && stretches.at(-1)!.tick >= tick) this.#release(stretches.pop()!)
    const last = stretches.at(-1)
    for (const input of last?.inputs.splice(tick - last.tick) ?? []) this.bytes -= sizeOf(input)
    this.dropWaypoints()
    stretches.push({ tick, snapshot, inputs: [], waypoints: [] })
    this.bytes += snapshot.byteLength
  }

  addInput(input: TickInput): void {
    this.stretches.at(-1)!.inputs.push(input)
    this.bytes += sizeOf(input)
  }

  addWaypoint(stretch: Stretch, waypoint: Waypoint): void {
    stretch.waypoints.push(waypoint)
    this.bytes += waypoint.snapshot.byteLength
  }

  dropWaypoints(except?: Stretch): void {
    for (const stretch of this.stretches) {
      if (stretch === except) continue
      for (const { snapshot } of stretch.waypoints.splice(0)) this.bytes -= snapshot.byteLength
    }
  }

  /** Drops the oldest stretches that `tick` does not need, and more while over the budget. The last one stays. */
  trim(tick: number, maxBytes: number): void {
    const { stretches } = this
    while (stretches.length > 1 && (stretches[1].tick <= tick || this.bytes > maxBytes)) {
      this.#release(stretches.shift()!)
    }
  }

  clear(): void {
    this.stretches.length = this.bytes = 0
  }

  #release({ snapshot, inputs, waypoints }: Stretch): void {
    this.bytes -= snapshot.byteLength
    for (const input of inputs) this.bytes -= sizeOf(input)
    for (const waypoint of waypoints) this.bytes -= waypoint.snapshot.byteLength
  }
}
