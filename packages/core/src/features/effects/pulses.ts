import { defineService, type ColorLike, type World } from '../../engine.js'
import { OptionReader, type CameraKey, type EffectOptions } from './effect-options.js'

/** How a camera shakes. */
export interface ShakeOptions extends EffectOptions {
  /** How far the picture moves at first, as a share of its height. So one value suits 2D, 3D and any zoom. Default 0.02. */
  readonly strength?: number | undefined
  /** The seconds in which it dies away. Default 0.4. */
  readonly duration?: number | undefined
  /** About how many times a second it swings. Default 14. */
  readonly frequency?: number | undefined
}

/** How a camera flashes. */
export interface FlashOptions extends EffectOptions {
  /** Default white. */
  readonly color?: ColorLike | undefined
  /** How much it covers at first, from 0 to 1. Default 1. */
  readonly opacity?: number | undefined
  /** The seconds in which it dies away. Default 0.25. */
  readonly duration?: number | undefined
}

/** An effect that starts at its strongest and dies away. */
export interface Pulse {
  readonly camera: CameraKey
  readonly strength: number
  /** In real seconds. `Infinity` keeps it at full strength. */
  duration: number
  /** The tick that started it. */
  readonly tick: number
  /** The real seconds since its first frame, or `undefined` before that. */
  age: number | undefined
}

export interface Shake extends Pulse {
  readonly frequency: number
}

export interface Flash extends Pulse {
  readonly color: string
}

/** Past this many of a kind, the weakest one that has an end is dropped. Only the strongest shows anyway. */
const MAX_PULSES = 64

/** The running shakes and flashes. The drawing half ages and removes them. */
export const Pulses = /* @__PURE__ */ defineService('playset/Pulses', {
  create: () => ({ shakes: [] as Shake[], flashes: [] as Flash[], /** Real seconds of shaking. */ clock: 0 }),
})

/** How strong it is now. */
export function strengthOf({ strength, duration, age = 0 }: Pulse): number {
  return age < duration ? strength * (1 - age / duration) : 0
}

function add<Kind extends Pulse>(world: World, list: Kind[], pulse: Kind): Kind {
  if (list.length >= MAX_PULSES) {
    const worthOf = (each: Pulse): number => (each.duration === Infinity ? Infinity : strengthOf(each))
    const weakest = list.reduce((least, each) => (worthOf(each) < worthOf(least) ? each : least))
    list.splice(list.indexOf(weakest), 1)
  }
  list.push(pulse)
  world.wake()
  return pulse
}

/** Whether what happens now has happened before, and so must not be shown again. */
export const isRepeat = (world: World): boolean => world.rerunning || world.restoring

/** Starts a shake whatever the world is doing. `caller` is for errors. */
export function startShake(world: World, caller: string, options: ShakeOptions | undefined): Shake | undefined {
  const read = new OptionReader(world, caller, options, ['strength', 'duration', 'frequency', 'camera'])
  const strength = read.number('strength', 0.02, 1, "a share of the view's height,")
  const frequency = read.number('frequency', 14, 60, 'swings per second,')
  const duration = read.duration(0.4)
  const camera = read.camera()
  if (camera === undefined) return undefined
  const shake = { camera, strength, frequency, duration, tick: world.tick, age: undefined }
  return add(world, world.service(Pulses).shakes, shake)
}

/** Shakes the picture. This one only queues the shake: the `shakeCamera` of `playset` also has it drawn. */
export function shakeCamera(world: World, options?: ShakeOptions): void {
  if (!world.disposed && !isRepeat(world)) startShake(world, 'shakeCamera', options)
}

/** Covers the picture with a colour that fades away. This one only queues it: the `flashCamera` of `playset` also has it drawn. */
export function flashCamera(world: World, options?: FlashOptions): void {
  if (world.disposed || isRepeat(world)) return
  const read = new OptionReader(world, 'flashCamera', options, ['color', 'opacity', 'duration', 'camera'])
  const look = { color: read.color('#ffffff'), strength: read.number('opacity', 1, 1), duration: read.duration(0.25) }
  const camera = read.camera()
  if (camera === undefined) return
  add(world, world.service(Pulses).flashes, { ...look, camera, tick: world.tick, age: undefined })
}
