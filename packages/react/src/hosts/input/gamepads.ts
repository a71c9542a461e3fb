import { setControl } from '#core/kernel/input/devices.js'
import type { InputHub } from '#core/kernel/input/input-hub.js'

/** The buttons of the standard mapping, in its order. */
const BUTTONS = [
  'A',
  'B',
  'X',
  'Y',
  'LB',
  'RB',
  'LT',
  'RT',
  'Back',
  'Start',
  'LeftStick',
  'RightStick',
  'Up',
  'Down',
  'Left',
  'Right',
  'Home',
]
const STICKS = ['LeftStick', 'RightStick']
const STICK_DIRECTIONS = ['Left', 'Right', 'Up', 'Down']
const STICK_DEAD_ZONE = 0.2
const TRIGGER_DEAD_ZONE = 0.05

/** Makes a function that writes gamepads to the hub as if they were one. Given none, it releases every control. */
export function createGamepadReader(hub: InputHub): (pads: readonly (Gamepad | null)[]) => void {
  const stickControls = STICKS.flatMap((stick) => STICK_DIRECTIONS.map((direction) => stick + direction))
  const codes = [...BUTTONS, ...stickControls].map((name) => `Gamepad${name}`)
  const values = new Float64Array(codes.length)
  const sent = new Float64Array(codes.length)

  function raise(index: number, value: number): void {
    if (value > values[index]) values[index] = value
  }

  function read({ buttons, axes }: Gamepad): void {
    for (let i = 0; i < BUTTONS.length; i++) if (buttons[i]?.value > TRIGGER_DEAD_ZONE) raise(i, buttons[i].value)
    for (let stick = 0; stick < STICKS.length; stick++) {
      const x = axes[stick * 2]
      const y = axes[stick * 2 + 1]
      const length = Math.sqrt(x * x + y * y)
      if (!(length > STICK_DEAD_ZONE)) continue
      // The dead zone is round, so it bends no direction, and the push rises from 0 at its rim.
      const scale = (Math.min(length, 1) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE) / length
      const first = BUTTONS.length + stick * STICK_DIRECTIONS.length
      raise(first + (x < 0 ? 0 : 1), Math.abs(x) * scale)
      raise(first + (y < 0 ? 2 : 3), Math.abs(y) * scale)
    }
  }

  return (pads) => {
    values.fill(0)
    for (const pad of pads) if (pad?.mapping === 'standard') read(pad)
    // Controls that went down are sent first: a stick that swings from left to right must not release its action on the way.
    for (let i = 0; i < codes.length; i++) if (values[i] > sent[i]) setControl(hub, codes[i], values[i])
    for (let i = 0; i < codes.length; i++) if (values[i] < sent[i]) setControl(hub, codes[i], values[i])
    sent.set(values)
  }
}
