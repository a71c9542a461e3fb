import { defineService, onSound, type PlayedSound, type World } from '#core'
import { playableSpeed } from '#core/features/sound/played-sounds.js'
import { inMainView, type Drawer, type View } from '../../engine.js'
import { acquireAudioDevice } from './audio-device.js'
import { Buses, busLevel } from './buses.js'
import { Cue, type CueSettings } from './cue.js'
import { DecodedSounds } from './decoded-sounds.js'
import { spatializeForNearest } from './spatialize.js'
import { admitLongRunning, isLongRunning, isRedundant, makeRoomForEffect } from './voice-limits.js'
import { Voice } from './voice.js'

/** An effect that cannot start this soon is dropped, since the player would no longer connect it with its cause. */
const MAX_LATE_MILLISECONDS = 1000
/** Limits how many cues pile up while no frames are drawn. */
const MAX_CUES = 4096
const MAX_LEVEL = 16

/** Turns one world's sounds into voices, while a view shows it. */
export class Mixer {
  /** The main views of the world. The first one's frames drive the mixer, and its cameras are the listeners. */
  readonly views: View[] = []
  readonly #device = acquireAudioDevice()
  readonly #sounds: DecodedSounds
  readonly #cues: Cue[] = []
  /** The cues that have a voice, and those that are ready for one. Both are empty outside `update`. */
  readonly #sounding: Cue[] = []
  readonly #waiting: Cue[] = []
  readonly #wake = (): void => this.world.wake()

  constructor(private readonly world: World) {
    this.#sounds = new DecodedSounds(world, this.#wake)
    if (!this.#device) return
    this.#device.value.listeners.add(this.#wake)
    onSound(world, (sound) => {
      if (sound.entity === undefined) this.#addEffect(sound)
    })
  }

  get hasDevice(): boolean {
    return this.#device !== undefined
  }

  get isFull(): boolean {
    return this.#cues.length >= MAX_CUES
  }

  add(settings: CueSettings): Cue {
    const cue = new Cue(settings, this.#sounds.get(settings.src), !this.#device!.value.isUnlocked)
    this.#cues.push(cue)
    return cue
  }

  /** Makes a cue start soon or not at all, and end with the present `<Scene>`, as those of `playSound` do. */
  treatAsEffect(cue: Cue): void {
    cue.deadline = Math.min(cue.deadline, performance.now() + MAX_LATE_MILLISECONDS)
    if (!cue.settings.whilePaused) cue.scope ||= this.world.scope
  }

  update(): void {
    const cues = this.#cues
    if (cues.length === 0) return
    const output = this.#device!.value.open()
    const now = performance.now()
    let kept = 0
    for (let i = 0; i < cues.length; i++) {
      const cue = cues[i]
      this.#mix(cue)
      if (this.#shouldEnd(cue, now)) cue.end()
      if (cue.isOver) continue
      cues[kept++] = cue
      if (this.world.paused && !cue.settings.whilePaused) cue.pause()
      else if (cue.voice) this.#sounding.push(cue)
      else if (output && cue.sound.buffer) this.#waiting.push(cue)
      cue.voice?.apply(cue)
    }
    cues.length = kept
    if (this.#waiting.length > 0) this.#giveVoices(output!)
    // Setting the length to 0 would free the arrays' memory in every frame.
    while (this.#sounding.length > 0) this.#sounding.pop()
    while (this.#waiting.length > 0) this.#waiting.pop()
  }

  silence(): void {
    for (const cue of this.#cues.splice(0)) cue.end()
  }

  dispose(): void {
    this.silence()
    this.#device?.value.listeners.delete(this.#wake)
    this.#device?.release()
  }

  #addEffect(sound: PlayedSound): void {
    const isHeard = this.#device!.value.isUnlocked && (sound.whilePaused || !this.world.paused)
    if (!isHeard || this.isFull) {
      // The effect is dropped, but its file is loaded to be ready the next time.
      this.#sounds.get(sound.src)
      return
    }
    this.treatAsEffect(this.add(sound))
    this.#wake()
  }

  #mix(cue: Cue): void {
    const { volume, speed, loop, bus, at, range } = cue.settings
    cue.level = volume > 0 ? Math.min(volume * busLevel(this.world.service(Buses), bus), MAX_LEVEL) || 0 : 0
    cue.pan = 0
    cue.speed = playableSpeed(speed)
    cue.loop = loop
    if (at) spatializeForNearest(cue, at, range, this.views[0].views)
  }

  #shouldEnd(cue: Cue, now: number): boolean {
    if (cue.voice?.hasEnded || cue.sound.hasFailed) return true
    if (cue.scope !== 0 && !this.world.openScopes.includes(cue.scope)) return true
    if (cue.hasStarted) return false
    if (now > cue.deadline) return true
    // Of the sounds asked for before the first gesture, only the long-running ones wait for it.
    return cue.wasLocked && cue.sound.buffer !== undefined && !isLongRunning(cue)
  }

  #giveVoices(output: AudioNode): void {
    const waiting = this.#waiting
    // The loudest go first. Loops may wait for a voice frame after frame, so they alone do not cause a sort.
    if (waiting.some(({ loop }) => !loop)) waiting.sort((a, b) => b.level - a.level)
    let started: Cue[] | undefined
    for (const cue of waiting) {
      const isNewOneShot = !cue.loop && !cue.hasStarted
      const isDuplicate = isNewOneShot && started !== undefined && isRedundant(cue, started)
      if (isDuplicate || (isLongRunning(cue) && !admitLongRunning(cue, this.#sounding))) {
        if (!cue.loop) cue.end()
        continue
      }
      if (!isLongRunning(cue)) makeRoomForEffect(cue, this.#sounding)
      if (isNewOneShot) {
        started ??= []
        started.push(cue)
      }
      const buffer = cue.sound.buffer!
      cue.voice = new Voice(output, buffer, cue.loop ? cue.seconds % buffer.duration : cue.seconds, cue, this.#wake)
      cue.hasStarted = true
      this.#sounding.push(cue)
    }
  }
}

export const MixerService = /* @__PURE__ */ defineService('playset/Mixer', {
  create: (world) => new Mixer(world),
  dispose: (mixer) => mixer.dispose(),
})

/** Updates the mixer at the end of a view's frame. `Sound` and `playSound` share this drawer. */
export const createMixerDrawer = /* @__PURE__ */ inMainView(drawMixer)

function drawMixer(view: View): Drawer {
  const mixer = view.world.service(MixerService)
  const { views } = mixer
  views.push(view)
  return {
    finish() {
      if (views[0] === view) mixer.update()
    },
    dispose() {
      views.splice(views.indexOf(view), 1)
      if (views.length === 0) mixer.silence()
    },
  }
}
