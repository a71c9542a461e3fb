import type { Vec3 } from '#core'

/**
 * How the automatic camera stands and moves, in model-viewer's syntax. Angles take `deg` or `rad`, and lengths `m`, `cm` or
 * `mm`, where a metre is one unit. A term that is `auto` or left out is chosen for you. Text of another form reports
 * `INVALID_ATTRIBUTE` and counts as not given.
 */
export interface ViewerOptions {
  /**
   * Where the camera stands: its angle round the target from +Z, its angle down from straight above, and its distance.
   * At a distance of `100%` the content just fits from every side. `auto` is `0deg 75deg 101%`. Default
   * `'30deg 75deg auto'`, or face on for a tile map.
   */
  readonly cameraOrbit?: string | undefined
  /** The point that the camera looks at and turns round, such as `'0m 1.2m 0m'`. Default: the middle of the content. */
  readonly cameraTarget?: string | undefined
  /**
   * From the top of the picture to the bottom, and more in a box that is too narrow for the content. The content is
   * framed for the value that it loads with, so a later change zooms. Default `'30deg'`.
   */
  readonly fieldOfView?: string | undefined
  /** The least of each term of the orbit. Default: any angle round, `4deg` and `20%`, or less if `cameraOrbit` is. */
  readonly minCameraOrbit?: string | undefined
  /** The most of each term of the orbit. Default: any angle round, `176deg` and `500%`, or more if `cameraOrbit` is. */
  readonly maxCameraOrbit?: string | undefined
  /** Once the camera is as near as it may come, zooming in narrows the view to this. Default: `fieldOfView`. */
  readonly minFieldOfView?: string | undefined
  /** Once the camera is as far as it may go, zooming out widens the view to this. Default: `fieldOfView`. */
  readonly maxFieldOfView?: string | undefined
  /** Whether the user can move the camera. Default true. */
  readonly cameraControls?: boolean | undefined
  /** Leaves the wheel to the page, and ignores a pinch and the keys that zoom. Default false. */
  readonly disableZoom?: boolean | undefined
  /** Keeps the user from moving the target. Default false. */
  readonly disablePan?: boolean | undefined
  /**
   * Lets a finger move the camera with no tap first. With `'pan-y'` a swipe that starts up or down still scrolls the page,
   * with `'pan-x'` one to the side does, and with `'none'` none does. Default: all scroll until a tap, and then none.
   */
  readonly touchAction?: 'pan-y' | 'pan-x' | 'none' | undefined
  /** Turns the automatic camera round the content, in radians per second; `true` is 0.5. Default false. */
  readonly autoRotate?: boolean | number | undefined
  /** The speed of `autoRotate` as an angle, such as `'30deg'`. Here `auto` and `100%` are a turn in 64 seconds. */
  readonly rotationPerSecond?: string | undefined
  /** `'auto'` shows a brief hint that the view can be turned, unless the user has already turned it. Default `'auto'`. */
  readonly interactionPrompt?: 'auto' | 'none' | undefined
  /** How long the loaded view is in sight before that hint, in milliseconds. Default 3,000. */
  readonly interactionPromptThreshold?: number | undefined
}

/** Where a camera stands. As text it is a `cameraOrbit`. */
export interface CameraOrbit {
  /** Radians round the target, from +Z towards +X. */
  readonly theta: number
  /** Radians down from straight above the target. */
  readonly phi: number
  /** The distance from the target. */
  readonly radius: number
  toString(): string
}

/** A point or direction in world space. As text it is a `cameraTarget`, or a hotspot's position or normal. */
export interface ViewerVector extends Readonly<Vec3> {
  toString(): string
}

/** A point of what is drawn, and the way that its surface faces. */
export interface SurfacePoint {
  readonly position: ViewerVector
  readonly normal: ViewerVector
}

/** Where a hotspot is. */
export interface HotspotPlace {
  readonly position: ViewerVector
  /** Missing if it was given none. */
  readonly normal: ViewerVector | undefined
  /** CSS pixels from the picture's top left corner, and a depth that is from -1 to 1 for what the camera can see. */
  readonly canvasPosition: ViewerVector
  /** False while its normal faces away. */
  readonly facingCamera: boolean
}

/** What moved the camera: the user, `autoRotate`, or, for `'none'`, a change of the options or of the content. */
export interface CameraChange {
  readonly source: 'user-interaction' | 'automatic' | 'none'
}

/** What a page can ask of the camera of an `<Embed>` or a `<playset-view>`. */
export interface ViewerMethods {
  /** Where the automatic camera is now, which may be on its way somewhere. */
  getCameraOrbit(): CameraOrbit
  /** What the automatic camera looks at now. */
  getCameraTarget(): ViewerVector
  /** The automatic camera's present angle from the top of the picture to the bottom, in degrees. */
  getFieldOfView(): number
  /** Ends the camera's move at once. That includes a move for options that change before the next frame. */
  jumpCameraToGoal(): void
  /** Moves the camera back to where the options put it, as the Home key does. */
  resetCamera(): void
  /** The surface that is drawn at an event's `clientX` and `clientY`, or `null`. These are the numbers for a hotspot. */
  positionAndNormalFromPoint(clientX: number, clientY: number): SurfacePoint | null
  /** The size of the content as it was framed: over the whole of its clip, and without a floor. Zero until it has loaded. */
  getDimensions(): ViewerVector
  /** The middle of that box. */
  getBoundingBoxCenter(): ViewerVector
  /** Moves a hotspot, by writing its attributes. Its `name` is its `slot`, or the `name` of a `<Hotspot>`. */
  updateHotspot(hotspot: { name: string; position?: string | undefined; normal?: string | undefined }): void
  /** Where the hotspot of a name is now, as for drawing a line to it. `null` if there is none, or nothing has loaded. */
  queryHotspot(name: string): HotspotPlace | null
}
