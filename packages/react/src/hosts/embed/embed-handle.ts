import { PlaysetError } from '#core'
import type { CameraOrbit, HotspotPlace, SurfacePoint, ViewerMethods, ViewerVector } from '../viewer/viewer-api.js'
import type { EmbedCore } from './embed-core.js'

/** The methods and live properties of an embed: what the `ref` of an `<Embed>` gets, and what a `<playset-view>` has. */
export interface EmbedHandle extends ViewerMethods {
  /** Whether the embed has loaded, and shows its content. */
  readonly loaded: boolean
  /** Starts to load an embed whose `reveal` is `'manual'`. */
  dismissPoster(): void
  /**
   * A picture of the view, at the size of its canvas and without its HUD. It waits for the files that are loading, and
   * also works out of sight. The default type is `'image/png'`, in which the background is clear. A JPEG has the
   * `background` if that is a colour, or else white. It rejects with `RENDER_FAILED` if the embed has nothing to show.
   */
  toBlob(options?: { mimeType?: string | undefined; qualityArgument?: number | undefined }): Promise<Blob>
  /** The picture that shows now, as a `data:` URL. Unlike `toBlob` it waits for nothing, and throws where that rejects. */
  toDataURL(mimeType?: string, qualityArgument?: number): string

  /** The names of the material variants of the embed's models. Empty until they have loaded. */
  readonly availableVariants: readonly string[]
  /** The names of the clips of the embed's models. Empty until they have loaded. */
  readonly availableAnimations: readonly string[]
  /** The length of the clip that plays, in seconds. */
  readonly duration: number
  /** Seconds into that clip. Write it to seek. */
  currentTime: number
  /** Ends a pause, and starts a clip that has finished again. With `repetitions: 1` the clip plays once, and with more it loops. */
  play(options?: { repetitions?: number | undefined }): void
  /** Pauses the world, until `play` is called or `paused` changes. */
  pause(): void

  /** Whether `ar` is set, and this device has a viewer that can be given the model. */
  readonly canActivateAR: boolean
  /** Opens the model in that viewer. Call it from a click. It does nothing where there is none. */
  activateAR(): Promise<void>
}

/** `<playset-view>` forwards every member of this class. */
export class Handle implements EmbedHandle {
  readonly #core: EmbedCore

  constructor(core: EmbedCore) {
    this.#core = core
  }

  get loaded(): boolean {
    return this.#core.state.status === 'ready'
  }

  dismissPoster(): void {
    this.#core.note({ isRevealed: true })
  }

  async toBlob({ mimeType, qualityArgument }: Parameters<EmbedHandle['toBlob']>[0] = {}): Promise<Blob> {
    const canvas = (await this.#core.nextPicture()) ? this.#picture(mimeType) : undefined
    const blob = canvas && (await new Promise<Blob | null>((done) => canvas.toBlob(done, mimeType, qualityArgument)))
    if (blob) return blob
    throw noPicture('toBlob', 'failed to load, has no size or has left the page')
  }

  toDataURL(mimeType?: string, qualityArgument?: number): string {
    const canvas = this.loaded ? this.#picture(mimeType) : undefined
    if (!canvas) throw noPicture('toDataURL', 'has not loaded')
    return canvas.toDataURL(mimeType, qualityArgument)
  }

  #picture(mimeType: string | undefined): HTMLCanvasElement | undefined {
    const { controller, options } = this.#core
    const source = controller?.host.canvas
    return source && mimeType === 'image/jpeg' ? onBackground(source, options.background) : source
  }

  get availableVariants(): readonly string[] {
    return this.#core.controller?.models.variants ?? []
  }

  get availableAnimations(): readonly string[] {
    return this.#core.controller?.models.clips ?? []
  }

  get duration(): number {
    return this.#core.controller?.models.animator?.duration ?? 0
  }

  get currentTime(): number {
    return this.#core.controller?.models.animator?.time ?? 0
  }

  set currentTime(time: number) {
    this.#core.controller?.models.seek(time)
  }

  play({ repetitions }: Parameters<EmbedHandle['play']>[0] = {}): void {
    this.#core.controller?.models.play(repetitions)
    this.#core.note({ isPausedByCall: false })
    this.#core.options.onPlay?.()
  }

  pause(): void {
    this.#core.note({ isPausedByCall: true })
    this.#core.options.onPause?.()
  }

  getCameraOrbit(): CameraOrbit {
    return this.#core.viewer.getCameraOrbit()
  }

  getCameraTarget(): ViewerVector {
    return this.#core.viewer.getCameraTarget()
  }

  getFieldOfView(): number {
    return this.#core.viewer.getFieldOfView()
  }

  jumpCameraToGoal(): void {
    this.#core.viewer.jumpCameraToGoal()
  }

  resetCamera(): void {
    this.#core.viewer.resetCamera()
  }

  positionAndNormalFromPoint(clientX: number, clientY: number): SurfacePoint | null {
    return this.#core.viewer.positionAndNormalFromPoint(clientX, clientY)
  }

  getDimensions(): ViewerVector {
    return this.#core.viewer.getDimensions()
  }

  getBoundingBoxCenter(): ViewerVector {
    return this.#core.viewer.getBoundingBoxCenter()
  }

  updateHotspot(hotspot: Parameters<EmbedHandle['updateHotspot']>[0]): void {
    this.#core.viewer.updateHotspot(hotspot)
  }

  queryHotspot(name: string): HotspotPlace | null {
    return this.#core.viewer.queryHotspot(name)
  }

  get canActivateAR(): boolean {
    return this.#core.state.canActivateAR
  }

  async activateAR(): Promise<void> {
    this.#core.ar?.open()
  }
}

function noPicture(method: string, reason: string): PlaysetError {
  const message = `${method} has no picture to give, because the embed ${reason}. Call it on an embed that shows.`
  return new PlaysetError('RENDER_FAILED', message)
}

/** JPEG has no clear pixels, and a browser would make them black. */
function onBackground(source: HTMLCanvasElement, background: string | undefined): HTMLCanvasElement {
  const { width, height } = source
  const canvas = Object.assign(source.ownerDocument.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d')!
  // A canvas ignores a style that is no colour.
  for (const style of ['#fff', background ?? '#fff']) {
    context.fillStyle = style
    context.fillRect(0, 0, width, height)
  }
  if (width > 0 && height > 0) context.drawImage(source, 0, 0)
  return canvas
}
