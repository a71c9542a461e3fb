import { RenderLayer } from '#core'
import type { Drawer, View } from '../../engine.js'

/** Tells a view's poses which layer each entity with a `RenderLayer` is on. */
export function createLayerDrawer({ world, poses }: View): Drawer {
  const layers = world.store(RenderLayer)
  const changes = world.changes(RenderLayer)
  return {
    order: -3,
    followPoses() {
      const { items, size } = changes.take()
      if (size === 0) return
      for (let i = 0; i < size; i++)
        poses.setLayer(items[i], layers.has(items[i]) ? layers.columns.name[items[i]] : undefined)
      poses.update()
    },
    dispose: () => changes.dispose(),
  }
}
