import { defineComponent, defineService, type World } from '#core'
import { withDrawer } from '../../engine.js'
import { LabelDrawer } from './label-drawer.js'
import { LabelLayer } from './label-layer.js'
import type { Pin } from './pin.js'

/** No entity has it: it only brings the drawer to a world's views. */
const Labelled = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/Label', {}, { presentation: true }),
  (view) => new LabelDrawer(view, view.world.service(LabelLayers).byCanvas),
)

/** A world's layer on each canvas that has labels. */
class WorldLabels {
  readonly byCanvas = new Map<HTMLCanvasElement, LabelLayer>()

  constructor(private readonly world: World) {}

  /** Gives a function that removes it again. */
  add(canvas: HTMLCanvasElement, pin: Pin): () => void {
    const { byCanvas } = this
    this.world.use(Labelled)
    const layer = byCanvas.get(canvas) ?? new LabelLayer(canvas)
    byCanvas.set(canvas, layer)
    layer.add(pin)
    return () => {
      layer.remove(pin)
      if (layer.pins.length > 0) return
      // A root cannot be unmounted during a commit, and the same commit may bring another label.
      queueMicrotask(() => {
        if (layer.pins.length > 0 || byCanvas.get(canvas) !== layer) return
        byCanvas.delete(canvas)
        layer.dispose()
      })
    }
  }
}

export const LabelLayers = /* @__PURE__ */ defineService('playset/LabelLayers', {
  create: (world): WorldLabels => new WorldLabels(world),
})
