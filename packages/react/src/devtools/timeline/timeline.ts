import { keepHistory, PlaysetError, record, replay, type KeptHistory, type Recording, type ReplayPlayback } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { MAX_FILE_BYTES } from '#core/services/saves/container.js'

/** The state of one inspector's timeline, which outlasts the folding of its section. */
export class Timeline {
  /** The kept history, while that is switched on. */
  history: KeptHistory | undefined
  recording: Recording | undefined
  /** The replay that was opened last. */
  playback: ReplayPlayback | undefined

  constructor(readonly world: WorldInternals) {}

  switchHistory(isOn: boolean): void {
    this.history?.stop()
    this.history = isOn ? keepHistory(this.world) : undefined
  }

  startRecording(): void {
    this.recording = record(this.world)
  }

  /** Stops the recording, and returns the bytes of its replay file. */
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
    this.playback = replay(this.world, bytes)
  }

  dispose(): void {
    this.switchHistory(false)
    this.playback?.stop()
    try {
      this.stopRecording()
    } catch {
      // The recording is being discarded, so a failure to encode it does not matter.
    }
  }
}
