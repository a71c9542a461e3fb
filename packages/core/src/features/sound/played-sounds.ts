import { defineService, type Entity, type PlaysetError, type Vec3, type World } from '../../engine.js'
import { internalsOf } from '../../kernel/world/world.js'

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

/** No part of the simulation: unlike events, these are never saved, and they are told while paused too. */
export const Audience = /* @__PURE__ */ defineService('playset/SoundAudience', {
  create: () => ({ listeners: new Set<(sound: PlayedSound) => void>(), reported: new Set<string>() }),
})

/** Calls `listener` at once for each sound that starts. Gives a function that stops it. */
export function onSound(world: World, listener: (sound: PlayedSound) => void): () => void {
  const { listeners } = world.service(Audience)
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

export function announceSound(world: World, sound: PlayedSound): void {
  if (world.rerunning) return
  if (world.restoring && !(sound.whilePaused && sound.entity === undefined)) return
  for (const listener of world.service(Audience).listeners) listener(sound)
}

/** Reports a file, or a mistake, once however often it is played. */
export function reportSoundError(world: World, error: PlaysetError): void {
  const { reported } = world.service(Audience)
  const key = error.url ?? error.message
  if (reported.has(key)) return
  reported.add(key)
  internalsOf(world).report(error)
}

/** The speed at which a sound really plays. */
export function playableSpeed(speed: number): number {
  return Number.isNaN(speed) ? 1 : Math.min(Math.max(speed, 1 / 16), 16)
}
