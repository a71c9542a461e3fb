import { defineService, getInputChannel, type Vec2, type World } from '#core'

/** What one world's touch controls share. */
export const TouchInputs = /* @__PURE__ */ defineService('playset/TouchInputs', {
  create: () => ({
    /** By action, how far each control that is held pushes it. */
    pushes: new Map<string, Map<object, Vec2>>(),
    /** The cells of the corners' grids that hold a control, such as "right 0". */
    takenCells: new Set<string>(),
    /** Whether a finger has touched the page. */
    sawTouch: false,
  }),
})

/** As with keys, the strongest push each way counts: two controls are no faster, and opposite ones cancel. */
const combine = (values: number[]): number => Math.max(0, ...values) + Math.min(0, ...values)

/** Sets how far one control pushes an action, and gives the action what all of its controls come to. */
export function setPush(world: World, action: string, control: object, x: number, y: number): void {
  const { pushes } = world.service(TouchInputs)
  const held = pushes.get(action) ?? new Map<object, Vec2>()
  pushes.set(action, held)
  const isReleased = !x && !y
  if (isReleased && !held.has(control)) return
  if (isReleased) held.delete(control)
  else held.set(control, { x, y })

  const all = [...held.values()]
  const total = { x: combine(all.map((push) => push.x)), y: combine(all.map((push) => push.y)) }
  getInputChannel(world, action).setFromDevice(total)
}
