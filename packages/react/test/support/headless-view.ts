import { createWorld, type WorldOptions } from 'playset'
import { PerspectiveCamera, Scene, type WebGLRenderer } from 'three'
import { onTestFinished } from 'vitest'
import { internalsOf } from '#core/kernel/world/world.js'
import { createDaylight } from '../../src/features/lights/daylight.js'
import { ViewInternals } from '../../src/render/view/view-internals.js'

/** A view of a world with no React and, unless one is given, no renderer. `view.update(seconds)` is a frame. */
export function createView(world = internalsOf(createWorld()), renderer = {} as WebGLRenderer) {
  const camera = new PerspectiveCamera(60)
  camera.position.z = 4
  const host = { renderer, scene: new Scene(), camera, size: { width: 64, height: 64 } }
  const view = new ViewInternals(world, host)
  host.scene.add(view.root)
  view.addHostDrawer(createDaylight, 'playset/lights')
  onTestFinished(() => view.dispose())
  return { world, view, host }
}

export const newWorld = (options?: WorldOptions) => internalsOf(createWorld(options))
