// How devices and frames write to the input of a world.

import type { Actions } from './bindings.js'
import { FRAME, LIVE, TICK } from './button.js'
import type { InputHub } from './input-hub.js'

// An analogue control goes down and comes up at different depths, so a trembling finger is one press.
const PRESS_DEPTH = 0.5
const RELEASE_DEPTH = 0.4

/** The view's direction comes in steps of about 0.02°, so that a replay holds it exactly in a small number. */
export const YAW_STEP = Math.PI / 8192

/** Whether a control is bound to an action or was ever read. Reading `pointer.wheel` uses `'Wheel'`. */
export function isUsed({ channels }: InputHub, code: string): boolean {
  const control = channels.get(code)
  return (
    control?.wasRead || [...channels.values()].some(({ controls }) => controls.some(({ source }) => source === control))
  )
}

/** Replaces all bindings. That can release an action, but is never a press. */
export function setActions(hub: InputHub, actions: Actions = {}): void {
  if (JSON.stringify(actions) === hub.boundJson) return
  hub.bindActions(actions)
  for (const channel of hub.channels.values()) {
    if (channel.isDriven()) channel.merged.held = true
    else channel.merged.change(false, hub.paused)
  }
  hub.onChange?.()
}

/** Reports a device's control, from 0 (up) to 1 (fully down). */
export function setControl(hub: InputHub, code: string, value: number): void {
  const channel = hub.channel(code)
  channel.isDevice = true
  hub.write(channel, value, 0, value >= (channel.direct.held ? RELEASE_DEPTH : PRESS_DEPTH))
}

/** Reports a control that went down before the game could hear it. It is held from now on, but is no press. */
export function holdControl(hub: InputHub, code: string): void {
  const channel = hub.channel(code)
  channel.isDevice = true
  channel.direct.held = true
  channel.write(1, 0, true, hub.paused)
  for (const each of hub.channels.values()) each.merged.held ||= each.isDriven()
  hub.noteChange()
}

/** Reports a mouse button or a finger. Whoever reads a press finds the pointer where it is at this call. */
export function setPointerButton(hub: InputHub, code: string, value: number): void {
  const channel = hub.channel(code)
  const { x, y } = hub.pointersAhead[TICK]
  const positions = (channel.pressPositions ??= [[], []])
  // By position and not by `push`, as a pause, a restore or a full backlog drops presses.
  if (value) channel.direct.presses.forEach((waiting, reader) => (positions[reader][waiting] = { x, y }))
  setControl(hub, code, value)
}

/** Lets go of every control, and of every value from `input.set`. */
export function releaseAll(hub: InputHub): void {
  for (const channel of hub.channels.values()) hub.write(channel, 0, 0, false)
}

/** Reports where the pointer is (-1 to 1, y up) and how far it moved (CSS pixels, y down). */
export function movePointer(hub: InputHub, x: number, y: number, dx: number, dy: number): void {
  for (const pointer of hub.pointersAhead) {
    pointer.x = x
    pointer.y = y
  }
  addMotion(hub, dx, dy, 0)
}

/** Reports the wheel, in CSS pixels. */
export function turnWheel(hub: InputHub, delta: number): void {
  addMotion(hub, 0, 0, delta)
}

/** Reports whether the view has pointer lock. */
export function setPointerLocked(hub: InputHub, locked: boolean): void {
  if (locked === hub.pointersAhead[TICK].locked) return
  for (const pointer of hub.pointersAhead) pointer.locked = locked
  hub.noteChange()
}

/** The view's rotation about +Y, where 0 looks down -Z. */
export function setViewYaw(hub: InputHub, radians: number): void {
  for (const pointer of hub.pointersAhead) pointer.yaw = Math.round(radians / YAW_STEP) * YAW_STEP
}

/** Until `endFrame`, reads outside a tick get this frame's sample. */
export function beginFrame(hub: InputHub): void {
  hub.sample(FRAME)
  hub.idleReader = FRAME
}

export function endFrame(hub: InputHub): void {
  hub.idleReader = LIVE
}

function addMotion(hub: InputHub, dx: number, dy: number, wheel: number): void {
  for (let reader = hub.paused ? FRAME : TICK; reader <= FRAME; reader++) {
    const pointer = hub.pointersAhead[reader]
    pointer.dx += dx
    pointer.dy += dy
    pointer.wheel += wheel
  }
  hub.noteChange()
}
