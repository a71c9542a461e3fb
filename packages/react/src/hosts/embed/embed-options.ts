import type { CameraChange, ViewerOptions } from '../viewer/viewer-api.js'

/**
 * What `<Embed>` takes as props, and `<playset-view>` as attributes and events: `autoRotate` is `auto-rotate`, and
 * `onArStatus` is `ar-status`. All of it can change at any time.
 */
export interface EmbedOptions extends ViewerOptions {
  /** Says what the embed shows, for those who cannot see it. */
  readonly alt?: string | undefined
  /** A CSS background behind the scene. Default: none, so the page shows through. */
  readonly background?: string | undefined

  /** `'eager'` loads at once, wherever the embed is on the page. By default it loads when it nears the viewport. */
  readonly loading?: 'auto' | 'lazy' | 'eager' | undefined
  /** `'manual'` loads nothing until the poster is clicked or pressed, or `dismissPoster` is called. Default `'auto'`. */
  readonly reveal?: 'auto' | 'manual' | undefined

  /** The clip to play, on each model that has one of this name. It is written to the model's `Animator`. */
  readonly animationName?: string | undefined
  /** The milliseconds that it takes to blend in another clip. Default 150. */
  readonly animationCrossfadeDuration?: number | undefined

  /** Shows a button that opens the model in a phone's own AR viewer, where there is one. */
  readonly ar?: boolean | undefined
  /** The viewers that may be used, with spaces between. Default `'scene-viewer quick-look'`. */
  readonly arModes?: string | undefined
  /** `'fixed'` keeps the model at its true size in AR. Default `'auto'`. */
  readonly arScale?: 'auto' | 'fixed' | undefined
  /** `'wall'` has Android's viewer hang the model on a wall. Default `'floor'`. */
  readonly arPlacement?: 'floor' | 'wall' | undefined
  /** The URL of the model as a USDZ or Reality file, without which an iPhone or iPad offers no AR. */
  readonly iosSrc?: string | undefined

  /** Called once, when the embed has loaded and takes the poster's place. */
  readonly onLoad?: (() => void) | undefined
  /** Called while files load, up to 10 times a second. `totalProgress` follows the bytes from 0, and always ends at 1. */
  readonly onProgress?: ((progress: { totalProgress: number }) => void) | undefined
  /** Called in each frame in which the automatic camera has moved. */
  readonly onCameraChange?: ((change: CameraChange) => void) | undefined
  /** Called when a clip that does not loop has reached its end. */
  readonly onFinished?: (() => void) | undefined
  /** Called when an Android phone turns out to have no AR viewer. The button then goes. */
  readonly onArStatus?: ((change: { status: 'failed' }) => void) | undefined
  /** Called when the banner of Apple's viewer is tapped. Apple's parameters in the fragment of `iosSrc` add a banner. */
  readonly onQuickLookButtonTapped?: (() => void) | undefined
}
