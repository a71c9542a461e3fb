import { onSound, Sound, type Entity } from '#core'
import type { SoundRun } from '#core/features/sound/sound-runs.js'
import { SoundRuns } from '#core/features/sound/sound.js'
import type { Drawer, View } from '../../engine.js'
import type { Cue, CueSettings } from './cue.js'
import { createMixerDrawer, MixerService, type Mixer } from './mixer.js'
import { isLongRunning } from './voice-limits.js'

/** A timed sound that starts later than this skips ahead, to end when the simulation says it does. */
const MAX_LAG_SECONDS = 0.25

/** One entity's run, and the cue that plays it. */
interface Source {
  readonly entity: Entity
  readonly run: SoundRun
  readonly settings: { -readonly [Name in keyof CueSettings]: CueSettings[Name] }
  readonly position: { x: number; y: number; z: number }
  readonly cue: Cue
}

/** Keeps a cue in step with each `Sound` that plays. */
export class SoundDrawer implements Drawer {
  readonly #mixer: Mixer
  readonly #stopListening: () => void
  #sources: Source[] = []
  #version = -1

  constructor(private readonly view: View) {
    this.#mixer = view.world.service(MixerService)
    view.drawer(createMixerDrawer, 'playset/mixer')
    // A cue is added as soon as its run starts, because a short run may already be over by the next frame.
    this.#stopListening = onSound(view.world, (sound) => {
      if (sound.entity !== undefined && this.#isListening && !this.#mixer.isFull) this.#add(sound.entity, sound.at)
    })
  }

  /** Of several views of a world, only one plays its sounds. */
  get #isListening(): boolean {
    return this.#mixer.hasDevice && this.#mixer.views[0] === this.view
  }

  draw(): void {
    if (!this.#isListening) return
    const { world } = this.view
    const runs = world.service(SoundRuns)
    if (this.#version !== runs.version) this.#matchRuns(runs.byEntity)
    this.#version = runs.version
    for (let i = 0; i < this.#sources.length; i++) {
      const source = this.#sources[i]
      const { cue, run, entity } = source
      if (cue.isOver) continue
      this.#copySettings(source)
      if (cue.hasStarted || !runs.timed.has(entity)) {
        if (run.isOver && !cue.hasStarted) this.#playTail(cue)
        continue
      }
      const seconds = runs.secondsAt(run, world.tick)
      cue.seconds = seconds > MAX_LAG_SECONDS ? seconds : 0
    }
  }

  dispose(): void {
    this.#stopListening()
    for (const { cue } of this.#sources) cue.end()
  }

  /** Drops the sources whose runs are gone, and adds one for each run that has none. */
  #matchRuns(runs: ReadonlyMap<Entity, SoundRun>): void {
    const kept: Source[] = []
    for (const source of this.#sources) {
      if (runs.get(source.entity) === source.run) kept.push(source)
      else if (source.run.isOver) this.#playTail(source.cue)
      else source.cue.end()
    }
    this.#sources = kept
    const known = new Set(kept.map(({ run }) => run))
    for (const [entity, run] of runs) if (!known.has(run) && !run.isOver) this.#add(entity, undefined)
  }

  #add(entity: Entity, at: CueSettings['at']): void {
    const { world } = this.view
    const run = world.service(SoundRuns).byEntity.get(entity)!
    const { src, volume, speed, loop, bus, range, whilePaused } = world.get(entity, Sound)
    const settings = { src, volume, speed, loop, bus, range, whilePaused, at }
    const cue = this.#mixer.add(settings)
    // An untimed sound that had played to its end before the save starts past that end, and so stays silent.
    if (run.isResumed) cue.seconds = Math.max(0, world.service(SoundRuns).secondsAt(run, world.tick))
    this.#sources.push({ entity, run, settings, position: { x: 0, y: 0, z: 0 }, cue })
  }

  /** Audio runs a little behind the ticks, so a cue plays on after its run has ended, unless it is far behind. */
  #playTail(cue: Cue): void {
    const isLeftBehind = cue.hasStarted ? isLongRunning(cue) && this.view.world.timeScale > 1 : cue.seconds > 0
    if (isLeftBehind) cue.end()
    else this.#mixer.treatAsEffect(cue)
  }

  #copySettings({ entity, settings, position }: Source): void {
    const { world, poses } = this.view
    const sound = world.get(entity, Sound)
    settings.volume = sound.volume
    settings.speed = sound.speed
    settings.loop = sound.loop
    settings.bus = sound.bus
    settings.range = sound.range
    settings.whilePaused = sound.whilePaused
    settings.at = sound.spatial ? position : undefined
    if (!sound.spatial) return
    const matrix = poses.matrixAt(world.entities.indexOf(entity))
    position.x = matrix[9]
    position.y = matrix[10]
    position.z = matrix[11]
  }
}
