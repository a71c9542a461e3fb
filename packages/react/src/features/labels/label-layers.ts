import { defineComponent, defineService, type World } from '#core'
import { inMainView, withDrawer } from '../../engine.js'
import { LabelDrawer } from './label-drawer.js'
import { LabelLayer } from './label-layer.js'
import type { LabelBox } from './label-box.js'

/** No entity has this component. A world that uses it starts the labels' drawer in each of its views. */
const Labelled = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/Label', {}, { presentation: true }),
  /* @__PURE__ */ inMainView((view) => new LabelDrawer(view, view.world.service(LabelLayers).byCanvas)),
)

/** A world's layer on each canvas that has labels. */
class WorldLabels {
  readonly byCanvas = new Map<HTMLCanvasElement, LabelLayer>()

  constructor(private readonly world: World) {}

  /** Shows a label over a canvas. Gives a function that removes it, and the layer with its last label. */
  add(canvas: HTMLCanvasElement, box: LabelBox): () => void {
    const { byCanvas } = this
    this.world.use(Labelled)
    const layer = byCanvas.get(canvas) ?? new LabelLayer(canvas)
    byCanvas.set(canvas, layer)
    layer.add(box)
    return () => {
      layer.remove(box)
      if (layer.boxes.length > 0) return
      // A root cannot be unmounted during a commit, and the same commit may bring another label.
      queueMicrotask(() => {
        if (layer.boxes.length > 0 || byCanvas.get(canvas) !== layer) return
        byCanvas.delete(canvas)
        layer.dispose()
      })
    }
  }
}

export const LabelLayers = /* @__PURE__ */ defineService('playset/LabelLayers', {
  create: (world): WorldLabels => new WorldLabels(world),
})
