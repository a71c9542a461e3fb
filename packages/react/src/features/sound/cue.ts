import type { Vec3 } from '#core'
import type { DecodedSound } from './decoded-sounds.js'
import type { Mix, Voice } from './voice.js'

/** What the game asks of a sound. */
export interface CueSettings {
  readonly src: string
  readonly volume: number
  readonly speed: number
  readonly loop: boolean
  readonly bus: string
  readonly range: number
  readonly whilePaused: boolean
  readonly at: Readonly<Vec3> | undefined
}

/** A sound that the game has asked for. It has no voice while its file loads, it is paused, or all voices are taken. */
export class Cue implements Mix {
  level = 0
  pan = 0
  speed = 1
  loop = false
  voice: Voice | undefined
  /** Where in the file its next voice starts, in seconds. */
  seconds = 0
  hasStarted = false
  isOver = false
  /** It is dropped unless it has started by this `performance.now()`. */
  deadline = Infinity
  /** The scope of the `<Scene>` that it ends with; 0 for none. */
  scope = 0

  constructor(
    readonly settings: CueSettings,
    readonly sound: DecodedSound,
    /** Whether it was asked for before the first gesture. */
    readonly wasLocked: boolean,
  ) {}

  /** Gives up the voice, and remembers how far it got. */
  pause(): void {
    if (this.voice) this.seconds = this.voice.stop()
    this.voice = undefined
  }

  end(): void {
    this.pause()
    this.isOver = true
  }
}
