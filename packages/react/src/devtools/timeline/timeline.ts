import {
  keepHistory,
  MAX_FILE_BYTES,
  PlaysetError,
  record,
  replay,
  type KeptHistory,
  type Recording,
  type ReplayPlayback,
  type WorldInternals,
} from '#core'
import { withSaving } from '../../save/saving.js'

/** The state of one inspector's timeline, which outlasts the folding of its section. */
export class Timeline {
  /** While it is switched on. */
  history: KeptHistory | undefined
  recording: Recording | undefined
  /** The replay that was opened last. */
  playback: ReplayPlayback | undefined

  constructor(readonly world: WorldInternals) {}

  switchHistory(isOn: boolean): void {
    this.history?.stop()
    this.history = isOn ? keepHistory(withSaving(this.world)) : undefined
  }

  startRecording(): void {
    this.recording = record(withSaving(this.world))
  }

  /** Gives the file. */
  stopRecording(): Uint8Array | undefined {
    const { recording } = this
    this.recording = undefined
    return recording?.stop()
  }

  async open(file: File): Promise<void> {
    if (file.size > MAX_FILE_BYTES) {
      throw new PlaysetError('REPLAY_TOO_LARGE', `"${file.name}" is over the limit of 1 GiB. Choose another.`)
    }
    const bytes = await file.arrayBuffer()
    await this.world.ready()
    this.playback = replay(withSaving(this.world), bytes)
  }

  dispose(): void {
    this.switchHistory(false)
    this.playback?.stop()
    try {
      this.stopRecording()
    } catch {
      // Nobody is left to want the file.
    }
  }
}
