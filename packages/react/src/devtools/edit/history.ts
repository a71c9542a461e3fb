/** How many steps can be undone. */
export const MAX_STEPS = 200

/** One edit. `undo` and `redo` return false, and change nothing, if the game has since removed what was edited. */
export interface Step {
  /** Completes "Undo ...". */
  readonly label: string
  /** Steps that have the same key and come from one gesture, such as the drag of a slider, merge into one. */
  readonly key?: string
  readonly undo: () => boolean
  readonly redo: () => boolean
}

/** The edits that can be undone and redone. */
export class History {
  readonly done: Step[] = []
  readonly undone: Step[] = []
  #isGestureOpen = false

  /** Adds an edit that has just been made. */
  record(step: Step): void {
    const last = this.done.at(-1)
    if (this.#isGestureOpen && step.key !== undefined && step.key === last?.key) {
      this.done[this.done.length - 1] = { ...step, undo: last.undo }
    } else {
      this.done.push(step)
      if (this.done.length > MAX_STEPS) this.done.shift()
    }
    this.undone.length = 0
    this.#isGestureOpen = true
  }

  /** Forgets all steps. Call it when a restore has replaced the state that they were made in. */
  clear(): void {
    this.done.length = 0
    this.undone.length = 0
  }

  /** Ends the current gesture, so that the next edit is a step of its own. */
  endGesture(): void {
    this.#isGestureOpen = false
  }

  /** Undoes the last step that still applies. Returns the steps that it dropped because they do not. */
  undo(): Step[] {
    return this.#move(this.done, this.undone, (step) => step.undo())
  }

  redo(): Step[] {
    return this.#move(this.undone, this.done, (step) => step.redo())
  }

  #move(from: Step[], to: Step[], apply: (step: Step) => boolean): Step[] {
    this.endGesture()
    const dropped: Step[] = []
    for (let step = from.pop(); step; step = from.pop()) {
      if (apply(step)) {
        to.push(step)
        break
      }
      dropped.push(step)
    }
    return dropped
  }
}
