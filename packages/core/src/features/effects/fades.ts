import {
  defineComponent,
  defineService,
  TICK_TOLERANCE,
  type ColorLike,
  type Component,
  type EventType,
  type NoFields,
  type Target,
  type Tick,
  type World,
} from '../../engine.js'
import { OptionReader, type CameraKey, type EffectOptions } from './effect-options.js'

/** How a picture fades. */
export interface FadeOptions extends EffectOptions {
  /** Default: the colour that covers the picture now, or else black. */
  readonly color?: ColorLike | undefined
  /** In seconds, rounded up to whole ticks. Default 0.5. */
  readonly duration?: number | undefined
  /**
   * An event, alone or with its values, for the tick in which the fade is due to end. It is a delayed event like any other:
   * it is saved, ends with its `<Scene>`, and still comes if another fade takes over.
   */
  readonly emit?: EventType | readonly [EventType, object] | undefined
}

/** How a picture fades out. */
export interface FadeOutOptions extends FadeOptions {
  /** How much it covers in the end, from 0 to 1. Default 1. */
  readonly opacity?: number | undefined
}

/** How far a fade has come. */
export interface FadeStatus {
  /** How much of the picture is covered, from 0 to 1. */
  readonly opacity: number
  /** Whether that has yet to reach its goal. */
  readonly running: boolean
  /** Whether it reaches its goal in the tick that is running. */
  readonly finished: boolean
}

/** The cover of one camera, or of the whole picture. It is saved as it is, so its fields are for good. */
export interface Fade {
  readonly camera: CameraKey
  readonly color: string
  readonly from: number
  readonly to: number
  /** The numbers of completed ticks at which it is at `from` and at `to`. */
  readonly start: number
  readonly end: number
  /** The names of the events that were emitted for its end. */
  readonly events: readonly string[]
}

/** Stands for a ref that holds no entity. No camera shows its fade, but that still ends on time. */
export const NO_CAMERA = ''

interface FadeState {
  fades: readonly Fade[]
}

export const Fades = /* @__PURE__ */ defineService<FadeState>('playset/Fades', {
  create: () => ({ fades: [] }),
  save: ({ fades }) => (fades.length > 0 ? fades : undefined),
  hash: () => undefined,
  restore(state, saved) {
    state.fades = Array.isArray(saved) ? saved : []
  },
})

/** The ticks that will have been completed when this one is, or that are now. */
const nowOf = (world: World): number => world.tick + Number(world.ticking)

/** `ticks` may have a fraction. */
export function opacityAt({ from, to, start, end }: Fade, ticks: number): number {
  return ticks >= end ? to : from + (to - from) * Math.max(0, (ticks - start) / (end - start))
}

function isOver(world: World, { camera, to, end }: Fade): boolean {
  return (to === 0 && end <= world.tick) || (typeof camera === 'number' && camera > 0 && !world.isAlive(camera))
}

function dropFinishedFades({ world }: Tick): void {
  const state = world.service(Fades)
  if (state.fades.some((fade) => isOver(world, fade))) state.fades = state.fades.filter((fade) => !isOver(world, fade))
}

const isAtRest = (world: World): boolean => world.service(Fades).fades.every(({ end }) => end <= world.tick)

/**
 * No entity has this component. It brings the system that keeps ticks going while a fade runs. A save lists it for that
 * system, so a restore also starts the drawer that the drawing half gives it.
 */
export const CameraEffects: Component<NoFields, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/CameraEffects',
  {},
  { systems: [[dropFinishedFades, { name: 'playset/fades', phase: 'late', idle: isAtRest }]] },
)

/** Where a fade leads. */
export interface FadeGoal {
  readonly camera: CameraKey
  readonly to: number
  readonly duration: number
  /** `''` keeps the colour that covers the picture now. */
  readonly color: string
  /** Where it starts if nothing covers the picture. */
  readonly from?: number
}

function put(world: World, fade: Fade): Fade {
  const state = world.service(Fades)
  state.fades = [...state.fades.filter(({ camera }) => camera !== fade.camera), fade]
  // A rewind has to know of a fade that no tick has started.
  if (!world.ticking) world.noteChange()
  return fade
}

/** Starts a fade from where the picture is, unless one with the same goal is under way or there. Gives that one. */
export function fadeTo(world: World, { camera, to, duration, color, from = 0 }: FadeGoal): Fade {
  world.use(CameraEffects)
  const now = nowOf(world)
  const before = world.service(Fades).fades.find((fade) => fade.camera === camera)
  const isSame = before?.to === to && (color === '' || color === before.color)
  // A cover that has arrived stays as it is. A picture that is clear may fade in again.
  if (isSame && (before.end > now ? duration > 0 : to > 0)) return before
  const ticks = Math.max(1, Math.ceil(duration * world.tickRate - TICK_TOLERANCE))
  const opacity = before ? opacityAt(before, now) : from
  const look = { color: color || before?.color || '#000000', from: duration > 0 ? opacity : to, to }
  return put(world, { camera, ...look, start: now, end: now + ticks, events: [] })
}

/** Uncovers every camera at once. */
export function clearFades(world: World): void {
  const state = world.tryService(Fades)
  if (state) state.fades = []
}

function emitAtEnd(world: World, fade: Fade, { emit }: FadeOptions, read: OptionReader<FadeOptions>): void {
  if (emit === undefined) return
  const [type, values] = Array.isArray(emit) ? emit : [emit]
  if (type?.kind !== 'event') return read.refuse('emit', 'an event from defineEvent, or [event, values]')
  if (fade.events.includes(type.name)) return
  world.emit(type, values, { delay: Math.max(0, fade.end - nowOf(world)) / world.tickRate, whileFrozen: true })
  put(world, { ...fade, events: [...fade.events, type.name] })
}

/** Covers the picture with a colour, which stays. This one keeps the state: the `fadeOut` of `playset` also has it drawn. */
export function fadeOut(world: World, options?: FadeOutOptions): void {
  if (world.disposed) return
  const read = new OptionReader(world, 'fadeOut', options, ['color', 'opacity', 'duration', 'camera', 'emit'])
  const goal = { to: read.number('opacity', 1, 1), duration: read.duration(0.5), color: read.color('') }
  emitAtEnd(world, fadeTo(world, { ...goal, camera: read.camera() ?? NO_CAMERA }), options ?? {}, read)
}

/** Uncovers the picture. This one keeps the state: the `fadeIn` of `playset` also has it drawn. */
export function fadeIn(world: World, options?: FadeOptions): void {
  if (world.disposed) return
  const read = new OptionReader(world, 'fadeIn', options, ['color', 'duration', 'camera', 'emit'])
  const goal = { to: 0, duration: read.duration(0.5), color: read.color('') }
  const camera = read.camera() ?? NO_CAMERA
  const others = camera === 0 ? world.service(Fades).fades.filter((fade) => fade.camera !== 0) : []
  for (const other of others) fadeTo(world, { ...goal, camera: other.camera })
  emitAtEnd(world, fadeTo(world, { ...goal, camera, from: others.length > 0 ? 0 : 1 }), options ?? {}, read)
}

/** The fade of the whole picture, or of a camera as its fade named it. It is the same in every run, and in Node. */
export function getFade(world: World, camera?: Target | null): FadeStatus {
  const key = new OptionReader(world, 'getFade', { camera }, ['camera']).camera() ?? NO_CAMERA
  const fade = world.tryService(Fades)?.fades.find((each) => each.camera === key)
  const now = nowOf(world)
  if (!fade) return { opacity: 0, running: false, finished: false }
  return { opacity: opacityAt(fade, now), running: now < fade.end, finished: world.ticking && now === fade.end }
}
