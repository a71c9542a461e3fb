import { useRef, type ReactNode } from 'react'
import type { Timeline } from './timeline.js'

interface ReplayButtonsProps {
  readonly timeline: Timeline
  /** Runs a command, and shows why if it fails. */
  readonly attempt: (command: () => unknown) => void
}

/** Records a replay and downloads it, or opens one. */
export function ReplayButtons({ timeline, attempt }: ReplayButtonsProps): ReactNode {
  const { recording, playback } = timeline
  const chooser = useRef<HTMLInputElement>(null)

  function open(input: HTMLInputElement): void {
    const file = input.files?.[0]
    if (file) attempt(() => timeline.open(file))
    // Clearing the input lets the same file be chosen again.
    input.value = ''
  }

  return (
    <>
      <div className="pi-buttons pi-toggles">
        <button
          type="button"
          data-on={!!recording}
          onClick={() => attempt(() => (recording ? download(timeline.stopRecording()!) : timeline.startRecording()))}
        >
          {recording ? 'Stop and download' : 'Record replay'}
        </button>
        <button
          type="button"
          data-on={!!playback?.playing}
          onClick={() => (playback?.playing ? attempt(playback.stop) : chooser.current!.click())}
        >
          {playback?.playing ? 'Stop replay' : 'Open replay…'}
        </button>
        <input ref={chooser} type="file" aria-label="Replay file" hidden onChange={({ target }) => open(target)} />
      </div>
      {recording && <p>Recorded {recording.ticks} ticks</p>}
      {playback?.playing && (
        <p>
          Replaying tick {playback.played} of {playback.ticks}
        </p>
      )}
      {playback?.divergence && <p role="alert">The replay left its recording by tick {playback.divergence.tick}.</p>}
    </>
  )
}

function download(bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
  Object.assign(document.createElement('a'), { href, download: 'game.replay' }).click()
  // The URL is kept for a minute, since some browsers read it only after asking where to save the file.
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
