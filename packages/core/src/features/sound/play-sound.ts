import {
  isEntityHolder,
  PlaysetError,
  type Target,
  type Vec2Like,
  type Vec3,
  type Vec3Like,
  type World,
} from '../../engine.js'
import { announceSound, DEFAULT_BUS, reportSoundError, type PlayedSound } from './played-sounds.js'

/** How `playSound` plays. */
export interface PlaySoundOptions {
  /** Multiplies the file's level. Default 1. */
  readonly volume?: number | undefined
  /** Multiplies its pace and pitch, from 1/16 to 16. `world.timeScale` does not. Default 1. */
  readonly speed?: number | undefined
  /** The bus whose volume and mute apply, beside the master's. Default `'effects'`. */
  readonly bus?: string | undefined
  /** Makes it spatial: a point in world coordinates, or an entity, ref or name whose position is taken now. */
  readonly at?: Target | Vec3Like | Vec2Like | undefined
  /**
   * The distance at which it has faded out. Its level is `(1 - distance / range)²`. With a perspective camera the
   * distance is from the camera, and the default is 50 units. With an orthographic one it is from the view's centre,
   * ignoring depth, and the default is 1.5 times the view's longer side.
   */
  readonly range?: number | undefined
  /** For menus: it is heard while the game is paused, and outlasts a change of scene. Default `false`. */
  readonly whilePaused?: boolean | undefined
}

/**
 * Plays a file once. It makes no entity and changes no state, so it outlives whatever caused it.
 *
 * This one only tells the listeners of `onSound`. For a page to play it, give the game the `Sound` of `playset`:
 * `<Game uses={[Sound]}>`.
 */
export function playSound(world: World, src: string, options: PlaySoundOptions = {}): void {
  if (world.disposed) return
  const { volume = 1, speed = 1, bus = DEFAULT_BUS, range = 0, whilePaused = false } = options
  const at = options.at === undefined ? undefined : pointOf(world, options.at)
  const { tick } = world
  const sound = { src, tick, volume, speed, bus, loop: false, whilePaused, at, range, entity: undefined }
  const problem = problemWith(sound)
  if (!problem) return announceSound(world, sound)
  reportSoundError(world, new PlaysetError('INVALID_SOUND', `playSound cannot play "${src}": ${problem}`))
}

/** The values are left out of the message, so that a mistake made in every tick is still reported once. */
function problemWith({ src, volume, speed, range, at }: PlayedSound): string | undefined {
  if (typeof src !== 'string' || src === '') return "that is not a URL. Call it as playSound(world, 'jump.wav')."
  if (!(volume >= 0 && volume < Infinity)) return 'its volume is out of range. Give a finite number, 0 or more.'
  if (!(speed > 0 && speed < Infinity)) return 'its speed is out of range. Give a finite number above 0.'
  if (!(range >= 0)) return 'its range is negative or not a number. Give a distance, or 0 for the default.'
  if (at && !Number.isFinite(at.x + at.y + at.z)) {
    return 'its "at" is not a finite point. Give an entity, a ref, a name, [x, y, z] or { x, y, z }.'
  }
  return undefined
}

/** `undefined` for a target that is gone, whose sound is then heard from nowhere in particular. */
function pointOf(world: World, at: Target | Vec3Like | Vec2Like): Vec3 | undefined {
  if (typeof at !== 'object' || at === null || isEntityHolder(at)) {
    const entity = world.resolve(at)
    return entity === undefined ? undefined : world.worldPosition(entity)
  }
  const parts = at as Record<0 | 1 | 2 | 'x' | 'y' | 'z', number>
  return { x: parts.x ?? parts[0], y: parts.y ?? parts[1], z: parts.z ?? parts[2] ?? 0 }
}
