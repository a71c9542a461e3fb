import {
  Animator,
  color,
  defineComponent,
  defineService,
  IMAGE_EXTENSIONS,
  object,
  Playback,
  withClips,
  type ClipSource,
  type Component,
  type EntityContext,
  type NoFields,
  type Vec2,
} from '../../engine.js'
import type { SpriteSheet } from '../../formats.js'
import { isSheetUrl, sheetAsset } from './sheet-asset.js'
import { SpriteClipCache, type SpriteClips, type SpriteClipSet } from './sprite-clips.js'

/** How an image is cut into equal frames, numbered from 0 in reading order. Give a size or a count for each axis. */
export interface SpriteGrid {
  /** The width of one frame, in pixels. Default: what `columns` leaves. */
  readonly width?: number
  /** The height of one frame, in pixels. Default: what `rows` leaves. */
  readonly height?: number
  /** The frames across. Default: as many of `width` as fit, or else 1. */
  readonly columns?: number
  /** The frames down. Default: as many of `height` as fit, or else 1. */
  readonly rows?: number
  /** Pixels round the whole grid. Default 0. */
  readonly margin?: number
  /** Pixels between frames. Default 0. */
  readonly spacing?: number
}

const schema = {
  /** The URL of an image, or of an Aseprite or TexturePacker sheet (`.json`). No tick runs while a sheet loads. */
  src: '',
  /** The URL of a sheet's image. Default: the one that the sheet names, looked for beside it. */
  image: '',
  /** Cuts an image into frames. */
  grid: /* @__PURE__ */ object<SpriteGrid | null>(null),
  /** The number or name of the frame to show while the `Animator` names no clip. Default: play the first clip. */
  frame: /* @__PURE__ */ object<number | string | null>(null),
  /** Clips by name, beside the sheet's own. */
  clips: /* @__PURE__ */ object<SpriteClips>({}),
  /** The point that sits on the entity, from (0, 0) at the bottom left to (1, 1). Default: the pivot, or the centre. */
  anchor: /* @__PURE__ */ object<readonly [x: number, y: number] | Readonly<Vec2> | null>(null),
  /** Mirrors it left to right, about its anchor. */
  flipX: false,
  /** Mirrors it top to bottom, about its anchor. */
  flipY: false,
  /** Multiplies its colours. */
  tint: /* @__PURE__ */ color(),
  /** Multiplies its alpha, from 0 to 1. */
  opacity: 1,
  /** Among sprites at one depth, those with this are painted after the rest, the highest first. */
  sortY: false,
  /** Turns it to face the camera; `'upright'` turns it about Y only. */
  billboard: /* @__PURE__ */ object<boolean | 'upright'>(false),
  /** Blends its pixels when scaled or turned, for art that is not pixel art. */
  smooth: false,
  /** `false` hides this sprite alone, and not the entity's children. Its clips play on. */
  visible: true,
}

const hints = {
  src: { url: /* @__PURE__ */ IMAGE_EXTENSIONS.concat('json') },
  image: { url: IMAGE_EXTENSIONS },
  opacity: { min: 0, max: 1, step: 0.01 },
}

const ClipCache = /* @__PURE__ */ defineService('playset/SpriteClips', { create: () => new SpriteClipCache() })

const clipSource: ClipSource<typeof schema, SpriteSheet> = {
  asset: sheetAsset,
  readsFile: isSheetUrl,
  hasClipsWithoutFile: true,
  reloadOn: ['clips'],
  clipsOf({ world, values: { src, clips, frame }, file: sheet, report }) {
    const hasFailed = !sheet && isSheetUrl(src)
    const variants = world.service(ClipCache).get(src, sheet, hasFailed ? null : clips, report)
    return frame === null ? variants.playing : variants.still
  },
}

/** While the `Animator` names no clip, a sprite with a `frame` rests, and one without plays its first clip. */
function followFrame({ world, entity }: EntityContext): void {
  const animations = world.service(Playback)
  const index = world.entities.indexOf(entity)
  const current = animations.clipSetAt(index) as Partial<SpriteClipSet> | undefined
  if (!current?.variants) return
  const wanted = world.store(Sprite).columns.frame[index] === null ? current.variants.playing : current.variants.still
  if (wanted !== current) animations.replaceClipSet(entity, wanted)
}

/** A picture on its entity's XY plane, one unit per pixel, played by its `Animator`. */
export const Sprite: Component<typeof schema, NoFields> = /* @__PURE__ */ withClips(
  /* @__PURE__ */ defineComponent('playset/Sprite', schema, {
    requires: [Animator],
    hints,
    onChange: { frame: followFrame },
  }),
  clipSource,
)
