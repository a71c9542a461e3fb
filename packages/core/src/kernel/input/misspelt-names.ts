// Development only. Any name may yet be driven by `input.set`, so only one that looks like a slip is warned of.
// A name is checked before its channel is made, and therefore once.

import { nearestName } from '../../base/errors/nearest-name.js'
import { commonControls, NICKNAMES } from './control-names.js'
import type { InputHub } from './input-hub.js'
import type { Input } from './input.js'

/** Names of keys that games also give to actions of their own, such as the buttons of a touch pad. */
const ALSO_ACTIONS =
  /^([abxy]|up|down|left|right|enter|escape|return|shift|control|alt|tab|home|end|pause|delete|insert|minus|slash)$/

/** Warns if a name that `input[method]` meets for the first time is a slip away from an action or a control. */
export function checkInputName(hub: InputHub, method: keyof Input, name: string): void {
  if (typeof name !== 'string' || commonControls().includes(name)) return
  const actions = Object.keys(JSON.parse(hub.boundJson) as object)
  const mayBeControl = method !== 'set' && !ALSO_ACTIONS.test(name)
  const meant = nearestName(name, actions) ?? (mayBeControl ? nearestControl(name) : undefined)
  const otherwise = ` If it is an action that only input.set drives, give it no controls: actions={{ ${name}: [] }}.`
  if (meant) warn(`input.${method}("${name}")`, meant, /^[a-z]\w+$/i.test(name) ? otherwise : '')
}

/** Warns if a name that has to be a control is a slip away from one. `user` says where it was given. */
export function checkControlName({ channels }: InputHub, code: string, user: string): void {
  const meant = typeof code === 'string' && !channels.has(code) && nearestControl(code)
  if (meant) warn(user, meant, '')
}

function warn(user: string, meant: string, advice: string): void {
  console.warn(`Playset: ${user} names no action or control. Did you mean "${meant}"?${advice}`)
}

function nearestControl(name: string): string | undefined {
  const controls = commonControls()
  if (controls.includes(name)) return undefined
  const lower = name.toLowerCase()
  if (Object.hasOwn(NICKNAMES, lower)) return NICKNAMES[lower]
  const completed = [lower, `key${lower}`, `digit${lower}`, `arrow${lower}`]
  const whole = controls.find((control) => completed.includes(control.toLowerCase()))
  // Words such as "place" and "spade" are actions, so a slip of a letter counts only in the case that controls have.
  return whole ?? (/^[A-Z]/.test(name) ? nearestName(name, controls) : undefined)
}
