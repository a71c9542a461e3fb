/** The time constant of every change of level, pan and speed: too quick to notice, too slow to click. */
const SMOOTHING_SECONDS = 0.01
const FADE_OUT_SECONDS = 8 * SMOOTHING_SECONDS

/** How a sound should be heard now. */
export interface Mix {
  level: number
  /** -1 (left) to 1. */
  pan: number
  speed: number
  loop: boolean
}

/** A stereo panner adds one channel to the other. This gain keeps that from making the side louder. */
const gainOf = ({ level, pan }: Mix): number => level / (1 + Math.sin((Math.abs(pan) * Math.PI) / 2))

/** The Web Audio nodes of one sound, from a start to a stop. */
export class Voice {
  hasEnded = false
  readonly #source: AudioBufferSourceNode
  readonly #gain: GainNode
  readonly #panner: StereoPannerNode
  readonly #applied: Mix
  /** The voice was `#seconds` into the file at the context's time `#since`. */
  #seconds: number
  #since: number

  constructor(output: AudioNode, buffer: AudioBuffer, seconds: number, mix: Mix, onEnded: () => void) {
    const { context } = output
    const { level, pan, speed, loop } = mix
    this.#applied = { level, pan, speed, loop }
    this.#seconds = seconds
    this.#since = context.currentTime
    this.#source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: speed })
    // A sound that starts part-way into its file fades in, to avoid a click.
    const gain = seconds > 0 ? 0 : gainOf(mix)
    this.#gain = new GainNode(context, { gain, channelCount: 2, channelCountMode: 'explicit' })
    if (seconds > 0) this.#smoothTo(this.#gain.gain, gainOf(mix))
    this.#panner = new StereoPannerNode(context, { pan })
    this.#source.connect(this.#gain).connect(this.#panner).connect(output)
    this.#source.onended = () => {
      this.hasEnded = true
      this.#panner.disconnect()
      onEnded()
    }
    this.#source.start(0, seconds)
  }

  apply(mix: Mix): void {
    const applied = this.#applied
    if (mix.level !== applied.level || mix.pan !== applied.pan) this.#smoothTo(this.#gain.gain, gainOf(mix))
    if (mix.pan !== applied.pan) this.#smoothTo(this.#panner.pan, mix.pan)
    if (mix.speed !== applied.speed || mix.loop !== applied.loop) {
      this.#updatePosition()
      this.#smoothTo(this.#source.playbackRate, mix.speed)
      this.#source.loop = mix.loop
    }
    applied.level = mix.level
    applied.pan = mix.pan
    applied.speed = mix.speed
    applied.loop = mix.loop
  }

  /** Fades out, and gives how far into the file it got, in seconds. */
  stop(): number {
    this.#updatePosition()
    this.#smoothTo(this.#gain.gain, 0)
    this.#source.stop(this.#since + FADE_OUT_SECONDS)
    return this.#seconds
  }

  #updatePosition(): void {
    const now = this.#source.context.currentTime
    this.#seconds += (now - this.#since) * this.#applied.speed
    if (this.#applied.loop) this.#seconds %= this.#source.buffer!.duration
    this.#since = now
  }

  #smoothTo(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.#source.context.currentTime, SMOOTHING_SECONDS)
  }
}
