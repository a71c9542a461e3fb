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
  /** Pixels at the left of the image to leave out, besides the margin. Default 0. */
  readonly left?: number
  /** Pixels at the top of the image to leave out, besides the margin. Default 0. */
  readonly top?: number
}

const schema = {
  /**
   * The URL of an image, or of an Aseprite or TexturePacker sheet (`.json`). No tick runs while a sheet loads. The game
   * does not wait for an image, whose sprites appear when it arrives. Up to 64 sheets and 64 images stay loaded after
   * their last sprite, until the `<Scene>` changes. `camera:` and a name shows what the camera with that `texture` draws.
   */
  src: '',
  /**
   * The URL of a sheet's image, for when a bundler has renamed it. Default: the one that the sheet names, beside it.
   */
  image: '',
  /** Cuts an image into frames. */
  grid: /* @__PURE__ */ object<SpriteGrid | null>(null),
  /** The number or name of the frame to show while the `Animator` names no clip. Default: play the first clip. */
  frame: /* @__PURE__ */ object<number | string | null>(null),
  /** Clips by name. They follow the sheet's own, which are its tags and `animations`. */
  clips: /* @__PURE__ */ object<SpriteClips>({}),
  /** The point that sits on the entity, from (0, 0) at the bottom left to (1, 1). Default: the pivot, or the centre. */
  anchor: /* @__PURE__ */ object<readonly [x: number, y: number] | Readonly<Vec2> | null>(null),
  /** Mirrors it left to right, about its anchor. */
  flipX: false,
  /** Mirrors it top to bottom, about its anchor. */
  flipY: false,
  /** Multiplies its colours. Sprites are unlit, so with white their colours on screen are the file's. */
  tint: /* @__PURE__ */ color(),
  /** Multiplies its alpha, from 0 to 1. */
  opacity: 1,
  /** Puts lower sprites in front, as in a top-down game. At one depth, sprites with this are in front of the rest. */
  sortY: false,
  /**
   * Turns it to face the camera; `'upright'` turns it about Y only. A pixel is still one unit, so scale it down in 3D.
   */
  billboard: /* @__PURE__ */ object<boolean | 'upright'>(false),
  /**
   * Blends its pixels when scaled or turned, for art that is not pixel art. A frame never shows its neighbours in the
   * image, so a sheet needs padding only if a smooth sprite is shrunk to less than half.
   */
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
