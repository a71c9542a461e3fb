/** How many steps can be undone. */
export const MAX_STEPS = 200

/** One edit. Each way gives false, and changes nothing, where the game has since removed what the edit was about. */
export interface Step {
  /** Completes "Undo ...". */
  readonly label: string
  /** Steps with one key and from one gesture, such as a slide, become one. */
  readonly key?: string
  readonly undo: () => boolean
  readonly redo: () => boolean
}

/** The edits that can be undone and redone. */
export class History {
  readonly done: Step[] = []
  readonly undone: Step[] = []
  #isGestureOpen = false

  /** Takes an edit that has just been made. */
  record(step: Step): void {
    const last = this.done.at(-1)
    if (this.#isGestureOpen && step.key !== undefined && step.key === last?.key) {
      this.done[this.done.length - 1] = { ...step, undo: last.undo }
    } else if (this.done.push(step) > MAX_STEPS) {
      this.done.shift()
    }
    this.undone.length = 0
    this.#isGestureOpen = true
  }

  /** For when the world is no longer the one that the steps were made in. */
  clear(): void {
    this.done.length = this.undone.length = 0
  }

  /** The next edit is a step of its own. */
  endGesture(): void {
    this.#isGestureOpen = false
  }

  /** Gives the steps that it dropped on the way, as they no longer apply. */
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
