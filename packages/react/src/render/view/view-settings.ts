import type { Color } from 'three'
import { DEFAULT_LAYER, WHOLE_PICTURE, type Entity, type ScreenRect } from '#core'

/** What a view shows, and where its picture goes. It is replaced when any of it changes. */
export interface ViewSettings {
  /** The entity whose camera draws, or 0 for the host's own. */
  readonly cameraEntity: Entity
  /** Its part of the whole picture, or `undefined` if it draws into a texture. */
  readonly viewport: ScreenRect | undefined
  /** The name of that texture, or `''`. */
  readonly texture: string
  /** In CSS pixels, or for a texture in its own. `undefined` if it fills the picture. */
  readonly size: { readonly width: number; readonly height: number } | undefined
  /** The layers that it sees. Entities on any other count as hidden. */
  readonly layers: readonly string[]
  /** What is behind all that it draws. `undefined` for the scene's own background and sky. */
  readonly background: { readonly color: Readonly<Color>; readonly opacity: number } | undefined
  /** Whether it is on screen with no other view under it, as each half of a split screen is, and a minimap is not. */
  readonly isBase: boolean
}

/** The settings of a view that draws with its host's camera. */
export const HOST_SETTINGS: ViewSettings = {
  cameraEntity: 0,
  viewport: WHOLE_PICTURE,
  texture: '',
  size: undefined,
  layers: [DEFAULT_LAYER],
  background: undefined,
  isBase: true,
}
