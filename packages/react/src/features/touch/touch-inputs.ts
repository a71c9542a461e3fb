import { defineService, type World } from '#core'
import { internalsOf } from '#core/kernel/world/world.js'

/** What one world's touch controls share. */
export const TouchInputs = /* @__PURE__ */ defineService('playset/TouchInputs', {
  create: () => ({
    /** By action, the push of each control that is held. */
    pushes: new Map<string, Map<object, readonly [x: number, y: number]>>(),
    /** The default places that are taken, such as "right 0". */
    slots: new Set<string>(),
    sawTouch: false,
  }),
})

/** As with keys, the strongest push each way counts: two controls are no faster, and opposite ones cancel. */
const combine = (values: number[]): number => Math.max(0, ...values) + Math.min(0, ...values)

/** Sets one control's part of an action. */
export function push(world: World, action: string, control: object, x: number, y: number): void {
  const { pushes } = world.service(TouchInputs)
  const held = pushes.get(action) ?? new Map<object, readonly [number, number]>()
  pushes.set(action, held)
  if (x || y) held.set(control, [x, y])
  else if (!held.delete(control)) return
  const all = [...held.values()]
  // A finger is no part of a save: a restore leaves it where it is.
  internalsOf(world).inputHub.channel(action).isDevice = true
  world.input.set(action, [combine(all.map((each) => each[0])), combine(all.map((each) => each[1]))])
}
