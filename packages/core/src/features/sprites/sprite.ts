import {
  Animator,
  defineComponent,
  defineService,
  Playback,
  withClips,
  type ClipSource,
  type Component,
  type EntityContext,
  type NoFields,
} from '../../engine.js'
import { ALL, SpriteClipCache, type SpriteClipSet } from './sprite-clips.js'
import { spriteHints, spriteSchema } from './sprite-fields.js'
import { spriteFileAsset, isSheetUrl, type SpriteFile } from './sprite-file.js'
import { needsImageSize } from './sprite-grid.js'
import { listImages, nameOfImages } from './sprite-images.js'

const ClipCache = /* @__PURE__ */ defineService('playset/SpriteClips', { create: () => new SpriteClipCache() })

/** Whether the clip `all` is asked for on a grid whose frames only its image can count. No other sprite waits for an image. */
function playsUncountedGrid({ world, entity }: EntityContext): boolean {
  const index = world.entities.indexOf(entity)
  const sprites = world.store(Sprite).columns
  const grid = sprites.grid[index]
  if (!grid || !needsImageSize(grid)) return false
  const clips = sprites.clips[index] ?? {}
  if (Object.hasOwn(clips, ALL)) return Object.keys(clips[ALL] ?? {}).every((option) => option === 'fps')
  const animators = world.store(Animator)
  if (!animators.has(index)) return false
  const { clip, blends } = animators.columns
  return clip[index] === ALL || Object.values(blends[index]).some((points) => Object.hasOwn(points, ALL))
}

const clipSource: ClipSource<typeof spriteSchema, SpriteFile> = {
  asset: spriteFileAsset,
  readsFile: (src, context) => isSheetUrl(src) || playsUncountedGrid(context),
  followsAnimator: true,
  hasClipsWithoutFile: true,
  reloadOn: ['clips', 'grid', 'images'],
  nameWithoutFile: ({ images, clips }) => nameOfImages(listImages(images, clips)),
  clipsOf({ world, values, file, report }) {
    const variants = world.service(ClipCache).get(values, file, report)
    return values.frame === null ? variants.playing : variants.still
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
export const Sprite: Component<typeof spriteSchema, NoFields> = /* @__PURE__ */ withClips(
  /* @__PURE__ */ defineComponent('playset/Sprite', spriteSchema, {
    requires: [Animator],
    hints: spriteHints,
    onChange: { frame: followFrame },
  }),
  clipSource,
)
