import { defineService, type Entity, type PlaysetError, type Vec3, type World } from '../../engine.js'

export const DEFAULT_BUS: string = 'effects'

/** A sound that the game started, whether or not anyone could hear it. */
export interface PlayedSound {
  /** The URL of its file. */
  readonly src: string
  /** `world.tick` when it started. */
  readonly tick: number
  /** Its own, before buses and distance. */
  readonly volume: number
  /** What its pace and pitch are multiplied by. */
  readonly speed: number
  /** The name of the bus that it plays on. */
  readonly bus: string
  /** Whether it repeats, which only a `Sound` can. */
  readonly loop: boolean
  /** Whether it is heard while the game is paused. */
  readonly whilePaused: boolean
  /** Where a spatial sound started, in world coordinates. */
  readonly at: Readonly<Vec3> | undefined
  /** The distance at which a spatial sound has faded out; 0 for the default. */
  readonly range: number
  /** The entity of a `Sound`; `undefined` for `playSound`. */
  readonly entity: Entity | undefined
}

/** Sounds are not sent as events, because they must not be saved, and must reach listeners while the game is paused. */
const SoundListeners = /* @__PURE__ */ defineService('playset/SoundListeners', {
  create: () => ({ listeners: new Set<(sound: PlayedSound) => void>(), reported: new Set<string>() }),
})

/**
 * Calls `listener` at once for each sound that starts, for captions, a server or a test. The listener must not change
 * the simulation. Gives a function that stops it.
 */
export function onSound(world: World, listener: (sound: PlayedSound) => void): () => void {
  const { listeners } = world.service(SoundListeners)
  listeners.add(listener)
  return () => {
    listeners.delete(listener)
  }
}

/** Tells the listeners, unless the sound is only a side effect of a rewind or a restore. */
export function announceSound(world: World, sound: PlayedSound): void {
  const isMenuEffect = sound.whilePaused && sound.entity === undefined
  if (world.rerunning || (world.restoring && !isMenuEffect)) return
  for (const listener of world.service(SoundListeners).listeners) listener(sound)
}

/** Reports each bad file, and each other mistake, once, however often the sound is played. */
export function reportSoundError(world: World, error: PlaysetError): void {
  const { reported } = world.service(SoundListeners)
  const key = error.url ?? error.message
  if (reported.has(key)) return
  reported.add(key)
  world.report(error)
}

/** The speed at which a sound really plays. */
export function playableSpeed(speed: number): number {
  return Number.isNaN(speed) ? 1 : Math.min(Math.max(speed, 1 / 16), 16)
}
