import type { RootState, RootStore } from '@react-three/fiber'
import { Box3, type PerspectiveCamera } from 'three'
import { Extents, Transform, type World } from '#core'
import { setRootRunning } from '../../bindings/peer-internals.js'
import { boundsOfView } from '../../render/picking/bounds-of.js'
import { Frames } from '../../render/view/frames.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { AutoOrbit } from './auto-orbit.js'

/** A file that has loaded may name another, and three.js children activate their places a frame late. */
const SETTLING_FRAMES = 2
/** The most time that the camera moves on by in one frame, in seconds. */
const LONGEST_STEP = 0.1
/** The same for the first frame of a movement, whose time since the last frame was spent asleep. */
const LONGEST_FIRST_STEP = 1 / 60

/** `'missing'` is an embed with nothing to show, because its files failed. */
export type LoadOutcome = 'ready' | 'missing'

/** Runs and stops one embed's frames, frames its content, and tells when that has loaded. */
export class EmbedController {
  readonly orbit: AutoOrbit
  /** Radians per second that the camera turns by itself. */
  spin = 0
  readonly #bounds = new Box3()
  #isSuspended = false
  #isTurning = false
  #framesToSettle = SETTLING_FRAMES
  /** The loading status, shape and entity count of the last frame. A change in them has the content framed again. */
  #status: unknown
  #aspect = 0
  #entityCount = 0

  constructor(
    private readonly world: World,
    private readonly store: RootStore,
    camera: PerspectiveCamera,
    private readonly onLoaded: (outcome: LoadOutcome) => void,
  ) {
    this.orbit = new AutoOrbit(camera, () => store.getState().invalidate())
  }

  setRunning(isRunning: boolean): void {
    const { clock, invalidate } = this.store.getState()
    const view = this.#findView()
    setRootRunning(this.store, isRunning)
    if (view) view.isRunning = isRunning
    // The time for which it was stopped does not count.
    clock.oldTime = performance.now()
    invalidate()
  }

  setSuspended(isSuspended: boolean): void {
    this.#isSuspended = isSuspended
    this.#framesToSettle = SETTLING_FRAMES
    this.store.getState().invalidate()
  }

  /** Moves the camera. That comes first, because the view's labels, sprites and shadows depend on it. */
  beforeViewUpdate({ camera, controls, invalidate }: RootState, seconds: number): void {
    const { orbit } = this
    orbit.isInUse = camera === orbit.camera && !controls
    const step = Math.min(seconds, this.#isTurning ? LONGEST_STEP : LONGEST_FIRST_STEP)
    this.#isTurning = orbit.isInUse && orbit.update(step, this.spin)
    if (this.#isTurning) invalidate()
  }

  /** Frames the content and reports its loading, now that the view knows what it will draw. */
  afterViewUpdate({ size, camera, invalidate }: RootState): void {
    const status = this.world.assets
    const aspect = size.width / size.height
    const entityCount = this.world.query(Transform).entities.length
    const mayHaveFilled = entityCount !== this.#entityCount && this.#bounds.isEmpty()
    if (status !== this.#status || aspect !== this.#aspect || mayHaveFilled) this.#framesToSettle = SETTLING_FRAMES
    this.#status = status
    this.#aspect = aspect
    this.#entityCount = entityCount
    if (this.#framesToSettle === 0 || status.loading || this.#isSuspended) return

    const view = this.#findView()
    const hasContent = view && boundsOfView(view, this.#bounds)
    if (camera === this.orbit.camera && !this.orbit.wasMoved) {
      if (this.world.service(Extents).size > 0) this.orbit.faceFront()
      this.orbit.frame(this.#bounds)
    }
    invalidate()
    this.#framesToSettle--
    if (this.#framesToSettle === 0) this.onLoaded(hasContent || status.errors.length === 0 ? 'ready' : 'missing')
  }

  #findView(): ViewInternals | undefined {
    const { scene } = this.store.getState()
    return this.world.service(Frames).views.find(({ host }) => host.scene === scene)
  }
}
