import type { View } from '../../engine.js'

/** Tells the DOM over a canvas how much of the picture is covered, in a CSS variable. Labels fade by it. */
export class LabelCover {
  #shown = 0

  constructor(
    private readonly view: View,
    private readonly variable: '--playset-fade' | '--playset-transition',
  ) {}

  set(amount: number): void {
    if (amount === this.#shown) return
    this.#shown = amount
    // The stand-in renderer has no canvas.
    const style = (this.view.element ?? this.view.renderer.domElement?.parentElement)?.style
    if (amount > 0) style?.setProperty(this.variable, String(amount))
    else style?.removeProperty(this.variable)
  }
}
