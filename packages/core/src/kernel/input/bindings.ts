import { PlaysetError } from '../../base/errors/playset-error.js'

/** Controls that push an action along x (right is +) and y (up is +). */
export interface Directions {
  /** The control that pushes towards +y. */
  readonly up?: string
  /** The control that pushes towards -y. */
  readonly down?: string
  /** The control that pushes towards -x. */
  readonly left?: string
  /** The control that pushes towards +x. */
  readonly right?: string
}

/**
 * What drives an action, as plain data that can be stored: one control, or several from `axis` or `directions`. A
 * control is one of these:
 *
 * - Any `KeyboardEvent.code`, such as `KeyW`, `Space`, `ShiftLeft` or `ArrowUp`. A code is a place on the keyboard,
 *   whatever its layout.
 * - `MouseLeft` (also a finger or pen), `MouseMiddle` or `MouseRight`.
 * - `Gamepad` followed by `A`, `B`, `X`, `Y`, `LB`, `RB`, `Back`, `Start`, `Home`, `LeftStick`, `RightStick`, `Up`,
 *   `Down`, `Left` or `Right`.
 * - The analogue `GamepadLT` and `GamepadRT`, and `GamepadLeftStick` or `GamepadRightStick` followed by `Up`, `Down`,
 *   `Left` or `Right`. As a button, an analogue control goes down at 0.5 and comes up below 0.4.
 *
 * Common slips, such as `'w'` or `'Shift'`, throw `INVALID_BINDING`. The list of key codes is open, so any other
 * unknown name is taken for a key, with a warning in development if it is close to a known one.
 *
 * All gamepads with the browser's standard mapping act as one, and others are ignored. Sticks have a round dead zone of
 * 0.2. Browsers report gamepads only when asked, which is once per frame, so a gamepad does not wake a game that rests
 * under `frameloop="demand"`.
 */
export type Binding = string | Directions

/**
 * A game's actions by name: `{ jump: ['Space', 'GamepadA'], move: [wasd, leftStick] }`. An empty list declares one that
 * only `input.set` or a touch control drives.
 */
export type Actions = Readonly<Record<string, Binding | readonly Binding[]>>

/** Binds two controls to the ends of `input.axis`, -1 and 1. */
export function axis(negative: string, positive: string): Binding {
  return { left: negative, right: positive }
}

/** Binds up to four controls to `input.vector`. */
export function directions({ up, down, left, right }: Directions): Binding {
  return { up, down, left, right }
}

/** The keys where W, A, S and D are on a US keyboard, whatever the layout. */
export const wasd: Binding = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }
/** The arrow keys. */
export const arrows: Binding = /* @__PURE__ */ fourWays('Arrow')
/** A gamepad's direction pad. */
export const dpad: Binding = /* @__PURE__ */ fourWays('Gamepad')
/** A gamepad's left stick. */
export const leftStick: Binding = /* @__PURE__ */ fourWays('GamepadLeftStick')
/** A gamepad's right stick. */
export const rightStick: Binding = /* @__PURE__ */ fourWays('GamepadRightStick')

function fourWays(prefix: string): Binding {
  return { up: prefix + 'Up', down: prefix + 'Down', left: prefix + 'Left', right: prefix + 'Right' }
}

/** One control of an action, and which way it pushes. A plain button has no direction. */
export interface BoundControl {
  readonly control: string
  readonly direction: keyof Directions | undefined
}

// The list of codes is open, so this only refuses what people write by mistake: 'w', 'W', 'Keyw', 'Shift', 'Up'.
const CONTROL = /^(?!(Shift|Control|Ctrl|Alt|Meta|Esc|Up|Down|Left|Right|Key[a-z\d])$)[A-Z]\w+$/

/** Flattens and checks the bindings of one action. */
export function controlsOf(action: string, bindings: Actions[string]): BoundControl[] {
  return [bindings].flat().flatMap((binding) => {
    const entries = binding && typeof binding === 'object' ? Object.entries(binding) : [[undefined, binding ?? null]]
    return entries.flatMap(([direction, control]): BoundControl[] => {
      if (control === undefined) return []
      if (typeof control !== 'string' || !CONTROL.test(control) || !/^(up|down|left|right|)$/.test(direction ?? '')) {
        throw new PlaysetError(
          'INVALID_BINDING',
          `Action "${action}" cannot be bound to ${JSON.stringify(binding)}. Give a KeyboardEvent.code such as 'KeyW', ` +
            `axis() or directions().`,
        )
      }
      return [{ control, direction: direction as BoundControl['direction'] }]
    })
  })
}
