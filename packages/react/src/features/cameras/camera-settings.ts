// Turns the fields of one `Camera` or `Camera2D` into the settings of its view.

import { MathUtils } from 'three'
import {
  Camera,
  Camera2D,
  DEFAULT_LAYER,
  WHOLE_PICTURE,
  type Entity,
  type Values,
  type Viewport,
  type ViewportLength,
  type World,
} from '#core'
import { maxTextureSizeOf, type View, type ViewSettings } from '../../engine.js'
import { PIXEL_TOLERANCE } from './pixel-grid.js'

const MAX_TEXTURE_SIDE = 4096

type PictureValues = Pick<
  Values<typeof Camera.schema>,
  'priority' | 'viewport' | 'layers' | 'background' | 'texture' | 'textureSize'
>

/** A `Camera2D` takes the place of a `Camera` on its entity. */
export function pictureValuesOf(world: World, entity: Entity): PictureValues {
  return world.tryGet(entity, Camera2D) ?? world.get(entity, Camera)
}

/** `undefined` for a camera whose viewport has no pixels. `report` gets what completes "The camera of entity 3 ...". */
export function readSettings(view: View, entity: Entity, report: (problem: string) => void): ViewSettings | undefined {
  const { viewport, layers, background, texture, textureSize } = pictureValuesOf(view.world, entity)
  const place = texture
    ? { viewport: undefined, size: validTextureSize(view, textureSize, report) }
    : placeViewport(view, viewport)
  if (!place) return undefined
  const isHud = !texture && viewport === null && !layers.includes(DEFAULT_LAYER)
  const behind = readBackground(view, background || (isHud ? 'transparent' : ''))
  return { cameraEntity: entity, ...place, texture, layers, background: behind, isBase: false }
}

function validTextureSize(
  view: View,
  { x, y }: PictureValues['textureSize'],
  report: (problem: string) => void,
): View['size'] {
  const most = Math.min(MAX_TEXTURE_SIDE, maxTextureSizeOf(view))
  const [width, height] = [x, y].map((side) => MathUtils.clamp(Math.round(side) || 1, 1, most))
  if (width !== Math.round(x) || height !== Math.round(y))
    report(`has the textureSize [${x}, ${y}]. Give a width and a height from 1 to ${most} pixels.`)
  return { width, height }
}

/** Its edges lie between device pixels. */
function placeViewport(view: View, given: Viewport | null): Pick<ViewSettings, 'viewport' | 'size'> | undefined {
  if (!given) return { viewport: WHOLE_PICTURE, size: undefined }
  const { pictureSize, pixelRatio } = view
  const across = placeSpan(given.left, given.width, given.right, pictureSize.width, pixelRatio)
  const down = placeSpan(given.top, given.height, given.bottom, pictureSize.height, pixelRatio)
  if (across.share <= 0 || down.share <= 0) return undefined
  if (across.share === 1 && down.share === 1) return { viewport: WHOLE_PICTURE, size: undefined }
  return {
    viewport: { x: across.start, y: down.start, width: across.share, height: down.share },
    size: { width: across.cssPixels, height: down.cssPixels },
  }
}

type Length = ViewportLength | undefined

function placeSpan(
  before: Length,
  size: Length,
  after: Length,
  wholeCss: number,
  ratio: number,
): { start: number; share: number; cssPixels: number } {
  const whole = Math.max(1, Math.floor(wholeCss * ratio + PIXEL_TOLERANCE))
  const pixels = (length: Length = 0): number =>
    typeof length === 'number' ? length * ratio : (parseFloat(length) / 100) * whole
  let from = pixels(before)
  let to = whole - pixels(after)
  if (size !== undefined && before === undefined && after !== undefined) from = to - pixels(size)
  else if (size !== undefined) to = from + pixels(size)
  const [first, end] = [from, to].map((edge) => MathUtils.clamp(Math.round(edge + PIXEL_TOLERANCE), 0, whole))
  return { start: first / whole, share: (end - first) / whole, cssPixels: (end - first) / ratio }
}

/** three.js has no colours with an alpha, so that is split off here. */
function readBackground({ colors }: View, css: string): ViewSettings['background'] {
  if (css === '') return undefined
  if (css === 'transparent') return { color: colors.parse('black'), opacity: 0 }
  const hex = /^(#[\da-f]{6})([\da-f]{2})$/i.exec(css) ?? /^(#[\da-f]{3})([\da-f])$/i.exec(css)
  if (hex) return { color: colors.parse(hex[1]), opacity: parseInt(hex[2].padEnd(2, hex[2]), 16) / 255 }
  const call = /^(rgb|hsl)a?\(([^,]+,[^,]+,[^,]+),\s*([\d.]+)(%?)\s*\)$/.exec(css)
  if (!call) return { color: colors.parse(css), opacity: 1 }
  const [, space, channels, alpha, percent] = call
  return {
    color: colors.parse(`${space}(${channels})`),
    opacity: Math.min(Number(alpha) / (percent ? 100 : 1), 1) || 0,
  }
}
