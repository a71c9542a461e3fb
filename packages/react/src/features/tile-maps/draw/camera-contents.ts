import { LOD, Matrix4, type Camera } from 'three'
import type { LayerContent } from './drawn-layer.js'

/** The most cameras of a game's own that a layer keeps content for. A cube camera is six. */
const MAX_OTHER_CAMERAS = 8

/** An object that is told of each camera as three.js gathers what that one draws. A `LOD` is the one kind that is. */
export class CameraNotice extends LOD {
  constructor(private readonly notice: (camera: Camera) => void) {
    super()
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
  }

  override update(camera: Camera): void {
    this.notice(camera)
  }
}

/**
 * A layer's content holds only what one camera sees. So each three.js camera that a game renders the scene with, as for a
 * reflection or a minimap of its own, gets a copy.
 */
export class CameraContents {
  /** From the one that was used longest ago. */
  readonly #others = new Map<Camera, LayerContent>()
  #camera: Camera | undefined
  readonly #pose = new Matrix4()
  readonly #projection = new Matrix4()

  constructor(private readonly own: LayerContent) {}

  get hasOthers(): boolean {
    return this.#others.size > 0
  }

  get isAnimated(): boolean {
    if (this.hasOthers) for (const content of this.#others.values()) if (content.isAnimated) return true
    return this.own.isAnimated
  }

  /** Whether the last `take` was for this camera, as it is now. */
  isReadyFor(camera: Camera): boolean {
    return (
      camera === this.#camera &&
      this.#pose.equals(camera.matrixWorld) &&
      this.#projection.equals(camera.projectionMatrix)
    )
  }

  /** The content that is to be brought up to date for a camera. `isOwn` says whether that is the view's. */
  take(camera: Camera, isOwn: boolean): LayerContent {
    this.#camera = camera
    this.#pose.copy(camera.matrixWorld)
    this.#projection.copy(camera.projectionMatrix)
    if (isOwn) return this.own
    const others = this.#others
    const isFull = !others.has(camera) && others.size === MAX_OTHER_CAMERAS
    const earlier = isFull ? others.keys().next().value! : camera
    const content = others.get(earlier) ?? this.own.copy?.() ?? this.own
    others.delete(earlier)
    others.set(camera, content)
    return content
  }

  dispose(): void {
    for (const content of new Set([this.own, ...this.#others.values()])) content.dispose()
  }
}
