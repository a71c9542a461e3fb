import { addAfterEffect } from '@react-three/fiber'
import { uncoveredParts, type Drawer, type View, type ViewSettings } from '../../engine.js'
import { LabelLayer } from './label-layer.js'
import { LabelPlacer } from './label-placer.js'

interface FurtherLabels {
  readonly layer: LabelLayer
  readonly placer: LabelPlacer
}

/** Places the labels of a main view, and their copies in each further viewport, in the frame that draws their entities. */
export class LabelDrawer implements Drawer {
  readonly #placer: LabelPlacer
  readonly #further = new Map<View, FurtherLabels>()
  /** The layer that `<Label>` fills, and the settings of the views, when the layers were last arranged. */
  #main: LabelLayer | undefined
  #arranged: readonly ViewSettings[] = []
  /** The host's own camera may move after `finish`, as drei's controls move it. The labels are then placed again. */
  readonly #stopWatching = addAfterEffect(() => {
    if (this.#placer.hasCameraMoved()) this.finish()
  })

  constructor(
    private readonly view: View,
    private readonly layers: ReadonlyMap<HTMLCanvasElement, LabelLayer>,
  ) {
    this.#placer = new LabelPlacer(view)
  }

  finish(): void {
    const main = this.layers.get(this.view.renderer.domElement)
    if (main !== this.#main || !this.#isArranged) this.#arrange(main)
    if (!main) return
    this.#placer.place(main, main)
    if (this.#further.size > 0) for (const { layer, placer } of this.#further.values()) placer.place(layer, main)
  }

  dispose(): void {
    this.#stopWatching()
    for (const view of this.#further.keys()) this.#remove(view)
  }

  get #isArranged(): boolean {
    const { views } = this.view
    for (let i = 0; i < views.length; i++) if (views[i].settings !== this.#arranged[i]) return false
    return views.length === this.#arranged.length
  }

  /** Gives each viewport a layer, in the order of painting, and clips it to what those above it leave. */
  #arrange(main: LabelLayer | undefined): void {
    const { views, pictureSize, renderer } = this.view
    const onScreen = views.filter(({ settings }) => settings.viewport)
    for (const view of this.#further.keys()) if (main !== this.#main || !onScreen.includes(view)) this.#remove(view)
    this.#main = main
    this.#arranged = views.map(({ settings }) => settings)
    if (!main) return

    let below = main
    onScreen.forEach((view, i) => {
      if (i > 0 && !this.#further.has(view))
        this.#further.set(view, { layer: new LabelLayer(renderer.domElement), placer: new LabelPlacer(view) })
      const layer = this.#further.get(view)?.layer ?? main
      // Moving an element that is in its place would take the focus from a button in it.
      if (layer !== main && below.container.nextSibling !== layer.container) below.container.after(layer.container)
      below = layer
      const viewport = view.settings.viewport!
      const covers = onScreen.slice(i + 1).filter(({ settings }) => settings.background?.opacity !== 0)
      const shown = uncoveredParts(
        viewport,
        covers.map(({ settings }) => settings.viewport!),
      )
      layer.setArea(viewport, shown, pictureSize)
      layer.setCamera(view.cameraEntity)
    })
  }

  #remove(view: View): void {
    const { layer } = this.#further.get(view)!
    this.#further.delete(view)
    for (const box of this.#main!.boxes) box.copies.delete(layer)
    layer.container.remove()
    // A root cannot be unmounted during a commit.
    queueMicrotask(() => layer.dispose())
  }
}
