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
 * What drives an action, as plain data: one control (a `KeyboardEvent.code`, `'MouseLeft'`, `'GamepadA'`, ...), or
 * several from `axis` or `directions`.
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
