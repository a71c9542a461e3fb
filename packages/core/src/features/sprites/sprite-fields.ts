import { color, IMAGE_EXTENSIONS, object, oneOf, vec2, type FieldRule, type Vec2 } from '../../engine.js'
import type { SpriteBorders } from '../../formats.js'
import type { SpriteClips } from './sprite-clips.js'
import type { SpriteGrid } from './sprite-grid.js'
import { imagesRule, type SpriteImage } from './sprite-images.js'

const SIDES: readonly string[] = ['left', 'top', 'right', 'bottom']

const isLength = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value < Infinity

const bordersRule: FieldRule = {
  accepts: (value) =>
    typeof value === 'object'
      ? Object.entries(value ?? {}).every(([side, length]) => SIDES.includes(side) && isLength(length ?? 0))
      : isLength(value),
  expectation: 'pixels from 0 up, as one number or as { left, top, right, bottom }',
}

export const spriteSchema = {
  /**
   * The URL of an image, of an Aseprite or TexturePacker sheet (`.json`), or of an XML atlas. No tick runs while a sheet
   * loads. The game does not wait for an image, whose sprites appear when it arrives. Up to 64 sheets and 64 images stay
   * loaded after their last sprite, until the `<Scene>` changes. `camera:` and a name shows what the camera with that
   * `texture` draws.
   */
  src: '',
  /**
   * The URL of a sheet's image, for when a bundler has renamed it. Default: the one that the sheet names, beside it.
   */
  image: '',
  /**
   * In place of `src`: the URLs of up to 4,096 images, of which each is a frame, named by its URL. They play as the clip
   * `all` unless there are `clips`, and appear once all have loaded.
   */
  images: /* @__PURE__ */ object<readonly SpriteImage[]>([], imagesRule),
  /** Cuts an image into frames. With no `clips`, they are the clip `all`, which plays once the `Animator` names it. */
  grid: /* @__PURE__ */ object<SpriteGrid | null>(null),
  /**
   * The number or name of the frame to show while the `Animator` names no clip, or the name of an Aseprite slice.
   * Default: play the first clip.
   */
  frame: /* @__PURE__ */ object<number | string | null>(null),
  /** Clips by name. They follow the sheet's own, which are its tags and `animations`. */
  clips: /* @__PURE__ */ object<SpriteClips>({}),
  /**
   * Its width and height in pixels, before its `Transform` scales it. At -1 a side is the frame's own, and anything else
   * below 0 counts as 0. The picture is stretched to this size, unless it has `borders` or is `tiled`.
   */
  size: /* @__PURE__ */ vec2(-1),
  /**
   * Makes it a nine-slice: so many pixels along each edge are not stretched by `size`. Give one number, or any of
   * `{ left, top, right, bottom }`. Borders shrink where `size` has no room for them. Default: those of the sheet's frame.
   */
  borders: /* @__PURE__ */ object<number | Partial<SpriteBorders> | null>(null, bordersRule),
  /** Repeats the frame from the top left to fill `size`, in place of stretching it. Only what is between `borders` repeats. */
  tiled: false,
  /** Moves a `tiled` picture right and up within the sprite, in pixels. Change it in each tick to scroll. */
  tileOffset: /* @__PURE__ */ vec2(),
  /** The point that sits on the entity, from (0, 0) at the bottom left to (1, 1). Default: the pivot, or the centre. */
  anchor: /* @__PURE__ */ object<readonly [x: number, y: number] | Readonly<Vec2> | null>(null),
  /** Mirrors it left to right, about its anchor. */
  flipX: false,
  /** Mirrors it top to bottom, about its anchor. */
  flipY: false,
  /** Multiplies its colours. With white and no `Lighting2D`, its colours on screen are the file's. */
  tint: /* @__PURE__ */ color(),
  /** Multiplies its alpha, from 0 to 1. */
  opacity: 1,
  /** How far its colours are replaced by `flashColor`, from 0 to 1, as for a hit. It keeps its shape, and shows in the dark. */
  flash: 0,
  /** The colour that `flash` fades it to. */
  flashColor: /* @__PURE__ */ color(),
  /**
   * How it mixes with what is behind. `'additive'` adds its light, as fire does, `'multiply'` darkens, as a shadow does,
   * and `'screen'` brightens without burning out. Only a `'normal'` sprite is lit.
   */
  blending: /* @__PURE__ */ oneOf('normal', 'additive', 'multiply', 'screen'),
  /** Whether lights fall on it, while there is a `Lighting2D`. With `false` it shows its own colours. */
  lit: true,
  /**
   * The URL of a normal map for `Lighting2D`, of the same size and layout as its image. Green points up the frame, as in
   * OpenGL.
   */
  normalMap: '',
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

export const spriteHints = {
  src: { url: /* @__PURE__ */ IMAGE_EXTENSIONS.concat('json', 'xml') },
  image: { url: IMAGE_EXTENSIONS },
  size: { unit: 'px', automatic: -1 },
  tileOffset: { unit: 'px' },
  opacity: { min: 0, max: 1, step: 0.01 },
  flash: { min: 0, max: 1, step: 0.01 },
  normalMap: { url: IMAGE_EXTENSIONS },
}
