import type { CameraChange, ViewerOptions } from '../viewer/viewer-api.js'

export const TONE_MAPPINGS = [
  'auto',
  'commerce',
  'neutral',
  'aces',
  'agx',
  'cineon',
  'reinhard',
  'linear',
  'none',
] as const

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

  /**
   * The URL of an equirectangular image or `.hdr` file, which lights the models in place of the studio. This and the
   * five that follow stand for a `Skybox`, a `ToneMapping` and a `ContactShadow`. Where the scene has its own, that
   * counts. Embeds that show one world share them.
   */
  readonly environmentImage?: string | undefined
  /** The same, and also shown behind the models. It takes the place of `environmentImage`. */
  readonly skyboxImage?: string | undefined
  /** Multiplies the light on PBR surfaces. Default 1. */
  readonly exposure?: number | undefined
  /** The curve from light to colour. `'auto'` and `'commerce'` mean `'neutral'`, the default. */
  readonly toneMapping?: (typeof TONE_MAPPINGS)[number] | undefined
  /** How dark the soft shadow under the models is; 0 is none. Default 1, or 0 with `shadows`. */
  readonly shadowIntensity?: number | undefined
  /** How blurred that shadow is, from 0 to 1. Default 1. */
  readonly shadowSoftness?: number | undefined

  /**
   * The material variant to show, on each glTF model that has one of this name. It is written to their `variant`. A name
   * that none has is reported, unless it is left over from an earlier model that had it.
   */
  readonly variantName?: string | undefined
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

  /** Called when the embed has loaded and takes the poster's place, and again when another file has replaced its first glTF model. */
  readonly onLoad?: (() => void) | undefined
  /** Called while files load, up to 10 times a second. `totalProgress` follows the bytes from 0, and always ends at 1. */
  readonly onProgress?: ((progress: { totalProgress: number }) => void) | undefined
  /** Called in each frame in which the automatic camera has moved. */
  readonly onCameraChange?: ((change: CameraChange) => void) | undefined
  /** Called when a change of `variantName` shows, its textures having loaded. */
  readonly onVariantApplied?: (() => void) | undefined
  /** Called when a change of `environmentImage` or `skyboxImage` shows. */
  readonly onEnvironmentChange?: (() => void) | undefined
  /** Called when a clip that does not loop has reached its end. */
  readonly onFinished?: (() => void) | undefined
  /** Called after the methods `play` and `pause`. */
  readonly onPlay?: (() => void) | undefined
  readonly onPause?: (() => void) | undefined
  /** Called when an Android phone turns out to have no AR viewer. The button then goes. */
  readonly onArStatus?: ((change: { status: 'failed' }) => void) | undefined
  /** Called when the banner of Apple's viewer is tapped. Apple's parameters in the fragment of `iosSrc` add a banner. */
  readonly onQuickLookButtonTapped?: (() => void) | undefined
}
