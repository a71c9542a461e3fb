import type { PlaysetError } from '#core'
import { TONE_MAPPINGS, type EmbedOptions } from '../embed/embed-options.js'
import type { AttributeRule } from './attributes.js'

/** The attributes that choose the model of a `<playset-view>`. */
export interface ModelProps {
  readonly src?: string
  /** `'md2'` for an MD2 file whose URL does not end in `.md2`. OBJ and glTF are told by their content. */
  readonly format?: string
  readonly skin?: string
  readonly weapon?: string
  readonly weaponSkin?: string
  readonly loop?: boolean
  readonly speed?: number
}

/** All of its attributes, and a callback for each of its events. */
export interface ViewProps extends ModelProps, Omit<EmbedOptions, 'onLoad'> {
  readonly clip?: string
  readonly paused?: boolean
  readonly poster?: string
  readonly onLoad: (model: { clips: readonly string[]; url: string }) => void
  /** Gives `false` to keep the error out of the console. */
  readonly onError: (error: PlaysetError) => boolean
}

type EventName = keyof ViewProps & `on${string}`

export const VIEW_ATTRIBUTES: Record<Exclude<keyof ViewProps, EventName>, AttributeRule> = {
  src: 'string',
  format: 'string',
  skin: 'string',
  weapon: 'string',
  weaponSkin: 'string',
  clip: 'string',
  loop: 'boolean',
  speed: 'number',
  paused: 'boolean',
  poster: 'string',
  alt: 'string',
  background: 'string',
  autoRotate: 'boolean',
  rotationPerSecond: 'string',
  cameraOrbit: 'string',
  cameraTarget: 'string',
  fieldOfView: 'string',
  minCameraOrbit: 'string',
  maxCameraOrbit: 'string',
  minFieldOfView: 'string',
  maxFieldOfView: 'string',
  cameraControls: 'boolean',
  disableZoom: 'boolean',
  disablePan: 'boolean',
  touchAction: ['pan-y', 'pan-x', 'none'],
  interactionPrompt: ['auto', 'none'],
  interactionPromptThreshold: 'number',
  loading: ['auto', 'lazy', 'eager'],
  reveal: ['auto', 'manual'],
  environmentImage: 'string',
  skyboxImage: 'string',
  exposure: 'number',
  toneMapping: TONE_MAPPINGS,
  shadowIntensity: 'number',
  shadowSoftness: 'number',
  variantName: 'string',
  animationName: 'string',
  animationCrossfadeDuration: 'number',
  ar: 'boolean',
  arModes: 'string',
  arScale: ['auto', 'fixed'],
  arPlacement: ['floor', 'wall'],
  iosSrc: 'string',
}

export const VIEW_EVENTS: readonly EventName[] = [
  'onLoad',
  'onError',
  'onProgress',
  'onCameraChange',
  'onVariantApplied',
  'onEnvironmentChange',
  'onFinished',
  'onPlay',
  'onPause',
  'onArStatus',
  'onQuickLookButtonTapped',
]
