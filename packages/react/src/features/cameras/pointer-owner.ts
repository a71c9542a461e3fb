import type { Input } from '#core'
import { viewAt, type View } from '../../engine.js'

/** What a controller reads of the pointer. */
export type PointerMotion = Pick<Input['pointer'], 'dx' | 'dy' | 'wheel' | 'locked'>

/** For the cameras that the pointer does not steer. */
export const STILL_POINTER: PointerMotion = { dx: 0, dy: 0, wheel: 0, locked: false }

/** Finds the view whose camera the pointer steers: the one under it, or the one in which a drag or a capture began. */
export class PointerOwner {
  #owner: View | undefined

  constructor(
    private readonly view: View,
    private readonly dragButtons: readonly string[],
  ) {}

  /** `canCapture` says whether a view's camera would turn with a captured mouse. */
  find(input: Input, canCapture: (view: View) => boolean): View {
    const { views, main } = this.view
    if (views.length === 1) return main
    const before = this.#owner && views.includes(this.#owner) ? this.#owner : undefined
    if (input.pointer.locked) this.#owner = before && canCapture(before) ? before : (views.find(canCapture) ?? main)
    else this.#owner = before && this.#isDragGoingOn(input) ? before : viewAt(main, input.pointer)
    return this.#owner
  }

  #isDragGoingOn(input: Input): boolean {
    return this.dragButtons.some((button) => !input.pressed(button) && (input.held(button) || input.released(button)))
  }
}
