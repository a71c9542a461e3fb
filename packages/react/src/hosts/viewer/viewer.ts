import { Box3, type PerspectiveCamera } from 'three'
import { Extents, type PlaysetError } from '#core'
import { boundsOfView } from '../../render/picking/bounds-of.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { AutoOrbit } from '../embed/auto-orbit.js'
import type { CameraChange, ViewerOptions } from './viewer-api.js'

export interface ViewerEvents {
  onCameraChange(change: CameraChange): void
  onError(error: PlaysetError): void
}

/** What a viewer needs of the embed that it is part of. */
export interface ViewerHost {
  /** The positioned element that takes the focus. */
  readonly box: HTMLElement
  readonly canvas: HTMLCanvasElement
  /** The automatic camera. */
  readonly camera: PerspectiveCamera
  /** Asks for a frame. */
  redraw(): void
}

export class Viewer {
  isActive = false
  isMotionReduced = false
  readonly bounds = new Box3()
  #orbit: AutoOrbit | undefined
  #options: ViewerOptions = {}

  constructor(readonly events: ViewerEvents) {}

  setOptions(options: ViewerOptions): void {
    this.#options = options
  }

  attach({ box, canvas, camera, redraw }: ViewerHost): () => void {
    this.#orbit = new AutoOrbit(camera, redraw)
    return this.#orbit.attach(box, canvas)
  }

  beforeViewUpdate(seconds: number, isInUse: boolean): void {
    Object.assign(this.#orbit!, { isInUse, isActive: this.isActive })
    this.#orbit!.update(seconds, Number(this.#options.autoRotate ?? 0))
  }

  frame(view: ViewInternals): boolean {
    const hasContent = boundsOfView(view, this.bounds)
    if (view.world.service(Extents).size > 0) this.#orbit!.faceFront()
    this.#orbit!.frame(this.bounds)
    return hasContent
  }

  afterViewUpdate(_view: ViewInternals): void {}

  forgetContent(): void {}
}
