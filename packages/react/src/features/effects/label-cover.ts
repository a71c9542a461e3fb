import type { View } from '../../engine.js'

/** Tells the DOM over a canvas how much of the picture is covered, in a CSS variable. Labels fade by it. */
export class LabelCover {
  #shown = 0

  constructor(
    private readonly view: View,
    private readonly variable: `--playset-${string}`,
  ) {}

  set(amount: number): void {
    if (amount === this.#shown) return
    this.#shown = amount
    const { element, renderer } = this.view.main
    // Labels are beside the canvas, which in a bare `<Stage>` is the view's element. The stand-in renderer has no canvas.
    const canvas = renderer.domElement
    const style = (element && element !== canvas ? element : canvas?.parentElement)?.style
    if (amount > 0) style?.setProperty(this.variable, String(amount))
    else style?.removeProperty(this.variable)
  }
}
