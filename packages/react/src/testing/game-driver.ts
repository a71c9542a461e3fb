import { MathUtils } from 'three'
import { PlaysetError, type AssetStatus, type PlayedSound, type Target, type Vec3, type World } from '#core'
import { movePointer, setControl, setPointerButton, turnWheel } from '#core/kernel/input/devices.js'
import { checkControlName } from '#core/kernel/input/misspelt-names.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Picks } from '#core/services/pointing/picks.js'
import { Sync } from '../bindings/world/react-sync.js'
import { TestMouse, type MousePlace } from './test-mouse.js'

/** Where on an entity a test points. */
export interface PointAt {
  /** In world space. Default: the entity's position. */
  readonly point?: Readonly<Vec3> | undefined
  /** The name of the model's object or node there. Default `''`. */
  readonly part?: string | undefined
}

/** What a test does with the pointer, in the units of `input.pointer`. */
export interface PointerMove {
  /** From -1 at the view's left edge to 1 at its right. Default: where it is. */
  readonly x?: number | undefined
  /** From -1 at the view's bottom edge to 1 at its top. Default: where it is. */
  readonly y?: number | undefined
  /** CSS pixels moved to the right. Default 0. */
  readonly dx?: number | undefined
  /** CSS pixels moved down the screen. Default 0. */
  readonly dy?: number | undefined
  /** CSS pixels scrolled down. Default 0. */
  readonly wheel?: number | undefined
}

/** Plays a game by hand, in a test or in a story. */
export interface GameDriver {
  /** The game's world, to read and to write to between steps. */
  readonly world: World
  /** Every sound started so far, by `<Sound>` or `playSound`, in order. No file is read, except for a timed sound. */
  readonly sounds: readonly PlayedSound[]
  /** Presses a key, by its `KeyboardEvent.code`, or any other control such as `'GamepadA'` or `'MouseLeft'`. */
  keyDown: (code: string) => void
  /** Releases what `keyDown` pressed. */
  keyUp: (code: string) => void
  /** Moves `input.pointer`, or turns its wheel, to aim or look. It picks nothing: that is for `pointAt`. */
  movePointer: (move: PointerMove) => void
  /** Clicks an entity, given by number, name or ref, for the next tick. Does nothing while paused. */
  click: (target: Target, at?: PointAt) => void
  /** Moves the mouse over an entity, or with `null` off everything, for the next tick. */
  hover: (target: Target | null, at?: PointAt) => void
  /**
   * Moves the mouse, for the next tick, as a player would: `input.pointer` goes there, and what is drawn there is hovered
   * over. From then on `keyDown('MouseLeft')` and `keyUp` press there, so a test can stop halfway through a drag. It first
   * awaits all files, so that models and pictures can be hit.
   */
  pointAt: (place: MousePlace) => Promise<void>
  /** Points at a place, presses and releases the left button, and runs one tick. What is drawn in front gets the click. */
  clickAt: (place: MousePlace) => Promise<void>
  /**
   * Presses at one place, moves in a straight line to another over `ticks` (default 10), and releases. The press and the
   * release take a tick each. Both places are found on the screen before the press.
   */
  drag: (from: MousePlace, to: MousePlace, options?: { readonly ticks?: number }) => Promise<void>
  /**
   * Runs this many ticks (default 1), each with a frame, and flushes React after each. When paused, only the frames
   * run. It first awaits the loads that hold the clock, so `step(0)` gets past a `<Scene preload>` without running a
   * tick. A model that is only drawn holds nothing, and is not awaited.
   */
  step: (ticks?: number) => Promise<void>
  /** Runs one frame of this length in seconds, with however many ticks fall into it. It awaits loads as `step` does. */
  frame: (seconds: number) => Promise<void>
}

/** The parts of a driver that differ between Node and a page. */
interface DriverHost {
  readonly sounds: readonly PlayedSound[]
  /** Runs `work` and what it causes in React, and rejects with what game code threw. */
  readonly run: (work: () => void) => Promise<void>
  readonly drawFrame: (seconds: number) => void
}

function nextWake(world: WorldInternals): Promise<void> {
  return new Promise((resolve) => {
    const stop = world.observe({
      woke() {
        stop()
        resolve()
      },
    })
  })
}

export function createDriver(world: WorldInternals, { sounds, run, drawFrame }: DriverHost): GameDriver {
  const sync = world.service(Sync)
  const mouse = new TestMouse(world)

  /** Waits for loads outside `act`, so that one game's slow file never keeps another waiting. */
  async function play(seconds: number, runTicks: () => void): Promise<void> {
    let isHeld = false
    await world.ready()
    await run(() => {
      sync.flush()
      isHeld = world.held
      if (isHeld) return
      runTicks()
      drawFrame(seconds)
    })
    if (isHeld) await play(seconds, runTicks)
  }

  function pickEntity(kind: 'click' | 'hover', target: Target | null, { point, part }: PointAt = {}): void {
    if (target === null) return void world.service(Picks).add(kind, 0, { x: 0, y: 0, z: 0 })
    const entity = world.resolve(target)
    if (entity === undefined) {
      const message = `Cannot ${kind} ${JSON.stringify(target)}: there is no such entity. Give a living one, or its name.`
      throw new PlaysetError('DEAD_ENTITY', message)
    }
    world.service(Picks).add(kind, entity, point ?? world.worldPosition(entity), part)
  }

  function setKey(user: string, code: string, value: number): void {
    checkControlName(world.inputHub, code, `${user}("${code}")`)
    if (code === 'MouseLeft') return mouse.setLeftButton(value > 0)
    const set = String(code).startsWith('Mouse') ? setPointerButton : setControl
    set(world.inputHub, code, value)
  }

  function move(given: PointerMove): void {
    const [current] = world.inputHub.pointersAhead
    const { x = current.x, y = current.y, dx = 0, dy = 0, wheel = 0 } = given
    if (typeof given !== 'object' || Array.isArray(given) || ![x, y, dx, dy, wheel].every(Number.isFinite)) {
      throw new PlaysetError('INVALID_INPUT', 'movePointer takes { x, y, dx, dy, wheel }, as finite numbers.')
    }
    movePointer(world.inputHub, x, y, dx, dy)
    turnWheel(world.inputHub, wheel)
  }

  async function step(ticks: number = 1): Promise<void> {
    if (ticks === 0) await play(0, () => {})
    for (let i = 0; i < ticks; i++) await play(1 / world.tickRate, () => world.step(world.paused ? 0 : 1))
  }

  /** A frame may ask for further files, such as the image of a sheet that has arrived. */
  async function drawAllFiles(): Promise<void> {
    let drawn: AssetStatus | undefined
    while (drawn !== world.assets) {
      while (world.assets.loading) await nextWake(world)
      drawn = world.assets
      await step(0)
    }
  }

  async function drag(from: MousePlace, to: MousePlace, { ticks = 10 } = {}): Promise<void> {
    if (!Number.isInteger(ticks) || ticks < 1) {
      throw new PlaysetError('INVALID_INPUT', `drag cannot take ${ticks} ticks. Give a whole number from 1 up.`)
    }
    await drawAllFiles()
    const start = mouse.find('drag', from)
    const end = mouse.find('drag', to)
    mouse.moveTo(start)
    mouse.setLeftButton(true)
    await step()
    for (let i = 1; i <= ticks; i++) {
      const { lerp } = MathUtils
      mouse.moveTo(
        mouse.atPixel(lerp(start.clientX, end.clientX, i / ticks), lerp(start.clientY, end.clientY, i / ticks)),
      )
      await step()
    }
    mouse.setLeftButton(false)
    await step()
  }

  return {
    world,
    sounds,
    keyDown: (code) => setKey('keyDown', code, 1),
    keyUp: (code) => setKey('keyUp', code, 0),
    movePointer: move,
    click: (target, at) => pickEntity('click', target, at),
    hover: (target, at) => pickEntity('hover', target, at),
    async pointAt(place) {
      await drawAllFiles()
      mouse.moveTo(mouse.find('pointAt', place))
    },
    async clickAt(place) {
      await drawAllFiles()
      mouse.moveTo(mouse.find('clickAt', place))
      mouse.setLeftButton(true)
      mouse.setLeftButton(false)
      await step()
    },
    drag,
    step,
    frame: (seconds) => play(seconds, () => world.advance(seconds)),
  }
}
