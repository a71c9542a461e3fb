import type { WorldInternals } from '#core/kernel/world/world.js'
import { createDaylight } from '../../features/lights/daylight.js'
import { Frames } from '../../render/view/frames.js'
import { ViewInternals, type ViewHost } from '../../render/view/view-internals.js'

/** When a host draws: in every frame, when it is asked to, or when a program says so. */
export type FrameMode = 'always' | 'demand' | 'never'

/** A view in a host's scene, with the drawers that every host has. It asks for a frame whenever it needs one. */
export class HostedView {
  readonly view: ViewInternals
  readonly #stopObserving: () => void
  /** The stand-in renderer has no canvas. */
  readonly #canvas: Partial<EventTarget> | undefined
  #isResting = false

  constructor(
    world: WorldInternals,
    host: ViewHost,
    private readonly invalidate: () => void,
  ) {
    this.view = new ViewInternals(world, host)
    this.view.addHostDrawer(createDaylight, 'playset/lights')
    host.scene.add(this.view.root)
    this.#stopObserving = world.observe({ woke: invalidate })
    this.#canvas = host.renderer.domElement
    this.#canvas?.addEventListener?.('webglcontextrestored', invalidate)
    invalidate()
  }

  /** Gets the scene ready to be rendered, `seconds` after the last frame. */
  update(seconds: number, mode: FrameMode): void {
    const { view } = this
    const { world } = view
    // The time since the last frame was spent asleep. Simulating it would start every movement with a jump.
    if (this.#isResting) seconds = Math.min(seconds, 1 / world.tickRate)
    // While a test steps the world by hand, real time must not move cameras and frame callbacks either.
    if (world.service(Frames).isSteppedByHand && mode !== 'never') seconds = 0
    // Whoever draws frames by hand also decides when time passes.
    view.update(seconds, mode !== 'never')
    this.#isResting = mode === 'demand' && !view.needsFrame
    // Only the first write to a component since its changes were collected wakes a host, and no tick may come to do that.
    if (this.#isResting) world.registry.collectChanges(false)
    else if (mode === 'demand') this.invalidate()
  }

  dispose(): void {
    this.#stopObserving()
    this.view.dispose()
    this.#canvas?.removeEventListener?.('webglcontextrestored', this.invalidate)
  }
}
