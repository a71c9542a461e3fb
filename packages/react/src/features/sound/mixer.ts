import { defineService, onSound, type PlayedSound } from '#core'
import { playableSpeed } from '#core/features/sound/played-sounds.js'
import { OpenScopes } from '#core/kernel/scene/scopes.js'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import type { Drawer, View } from '../../engine.js'
import { claimAudioDevice } from './audio-device.js'
import { Buses, busLevel } from './buses.js'
import { Cue, type CueSettings } from './cue.js'
import { placeSound } from './place-sound.js'
import { SoundLibrary } from './sound-library.js'
import { admitLasting, isLasting, isRedundant, makeRoomForEffect } from './voice-limits.js'
import { Voice } from './voice.js'

/** An effect whose file takes longer no longer belongs to its cause. */
const MAX_LATE_MILLISECONDS = 1000
/** Bounds what gathers while no frames are drawn. */
const MAX_CUES = 4096
const MAX_LEVEL = 16

/** Turns one world's sounds into voices, while a view shows it. */
export class Mixer {
  /** The first one's camera hears. */
  readonly views: View[] = []
  readonly #device = claimAudioDevice()
  readonly #library: SoundLibrary
  readonly #cues: Cue[] = []
  /** Refilled by each update. */
  readonly #sounding: Cue[] = []
  readonly #waiting: Cue[] = []
  readonly #wake = (): void => this.world.wake()

  constructor(private readonly world: WorldInternals) {
    this.#library = new SoundLibrary(world, this.#wake)
    if (!this.#device) return
    this.#device.value.listeners.add(this.#wake)
    onSound(world, (sound) => sound.entity === undefined && this.#addEffect(sound))
  }

  get hasDevice(): boolean {
    return this.#device !== undefined
  }

  get isFull(): boolean {
    return this.#cues.length >= MAX_CUES
  }

  add(settings: CueSettings): Cue {
    const cue = new Cue(settings, this.#library.get(settings.src), !this.#device!.value.isUnlocked)
    this.#cues.push(cue)
    return cue
  }

  /** From now on it plays soon or never, and ends with the present `<Scene>`. */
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
      if (this.#isSpent(cue, now)) cue.end()
      if (cue.isOver) continue
      cues[kept++] = cue
      if (this.world.paused && !cue.settings.whilePaused) cue.pause()
      else if (cue.voice) this.#sounding.push(cue)
      else if (output && cue.sound.buffer) this.#waiting.push(cue)
      cue.voice?.apply(cue)
    }
    cues.length = kept
    if (this.#waiting.length > 0) this.#giveVoices(output!)
    // Popped, since emptying an array at once would free its memory in every frame.
    while (this.#sounding.pop() ?? this.#waiting.pop());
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
    // One that is dropped is still loaded, to be there the next time.
    if (!isHeard || this.isFull) return void this.#library.get(sound.src)
    this.treatAsEffect(this.add(sound))
    this.#wake()
  }

  #mix(cue: Cue): void {
    const { volume, speed, loop, bus, at, range } = cue.settings
    cue.level = volume > 0 ? Math.min(volume * busLevel(this.world.service(Buses), bus), MAX_LEVEL) || 0 : 0
    cue.pan = 0
    cue.speed = playableSpeed(speed)
    cue.loop = loop
    if (at) placeSound(cue, at, range, this.views[0].camera)
  }

  #isSpent(cue: Cue, now: number): boolean {
    if (cue.voice?.hasEnded || cue.sound.hasFailed) return true
    if (cue.scope !== 0 && !this.world.service(OpenScopes).open.includes(cue.scope)) return true
    if (cue.hasStarted) return false
    return now > cue.deadline || (cue.wasLocked && !!cue.sound.buffer && !isLasting(cue))
  }

  #giveVoices(output: AudioNode): void {
    const waiting = this.#waiting
    // Loops may wait for a voice frame after frame, and need no order.
    if (waiting.some(({ loop }) => !loop)) waiting.sort((a, b) => b.level - a.level)
    let started: Cue[] | undefined
    for (const cue of waiting) {
      const isNewOneShot = !cue.loop && !cue.hasStarted
      if ((isNewOneShot && isRedundant(cue, started ?? [])) || (isLasting(cue) && !admitLasting(cue, this.#sounding))) {
        if (!cue.loop) cue.end()
        continue
      }
      if (!isLasting(cue)) makeRoomForEffect(cue, this.#sounding)
      if (isNewOneShot) (started ??= []).push(cue)
      const buffer = cue.sound.buffer!
      cue.voice = new Voice(output, buffer, cue.loop ? cue.seconds % buffer.duration : cue.seconds, cue, this.#wake)
      cue.hasStarted = true
      this.#sounding.push(cue)
    }
  }
}

export const Mixing = /* @__PURE__ */ defineService('playset/Mixer', {
  create: (world) => new Mixer(internalsOf(world)),
  dispose: (mixer) => mixer.dispose(),
})

/** Lets a view's frames drive the mixer, after every other drawer. */
export function hearThrough(view: View): Drawer {
  const mixer = view.world.service(Mixing)
  const { views } = mixer
  // Effects and `Sound` each bring a drawer, and one is enough.
  if (views.includes(view)) return { dispose() {} }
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
