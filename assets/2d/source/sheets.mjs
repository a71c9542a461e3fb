// Packs frames into an image, and describes them as Aseprite and TexturePacker do.
import { picture } from './picture.mjs'

/** @typedef {import('./picture.mjs').Picture} Picture */
/** @typedef {Record<string, { frames: Picture[], milliseconds?: number | number[] }>} Clips */

/** Keeps neighbours from showing when a sheet is drawn smoothly. */
const GAP = 2

/**
 * A row for each clip, and a tag to match. All frames have one size.
 * @param {string} name @param {Clips} clips @param {number} [pivotHeight] in pixels above their lower edge
 */
export function asepriteSheet(name, clips, pivotHeight) {
  const rows = Object.entries(clips)
  const { width: w, height: h } = rows[0][1].frames[0]
  const image = picture(Math.max(...rows.map(([, clip]) => clip.frames.length)) * (w + GAP), rows.length * (h + GAP))
  /** @type {object[]} */
  const frames = []
  const frameTags = rows.map(([tag, { frames: pictures, milliseconds = 100 }], row) => {
    pictures.forEach((each, column) => {
      const [x, y] = [column * (w + GAP) + 1, row * (h + GAP) + 1]
      image.stamp(each, x, y)
      frames.push({
        filename: `${tag} ${column}`,
        frame: { x, y, w, h },
        rotated: false,
        trimmed: false,
        spriteSourceSize: { x: 0, y: 0, w, h },
        sourceSize: { w, h },
        pivot: pivotHeight && { x: 0.5, y: 1 - pivotHeight / h },
        duration: Array.isArray(milliseconds) ? milliseconds[column] : milliseconds,
      })
    })
    return { name: tag, from: frames.length - pictures.length, to: frames.length - 1, direction: 'forward' }
  })
  return { image, json: { frames, meta: { ...metaOf(name, image), frameTags } } }
}

/**
 * Trims each frame, turns the tall ones on their side, and packs them in shelves. Each pivots on its lower edge.
 * @param {string} name @param {Record<string, Picture | Picture[]>} things a list becomes an animation
 */
export function packedSheet(name, things, width = 192) {
  const atlas = picture(width, 512)
  /** @type {Record<string, object>} */
  const frames = {}
  let [x, y, bottom] = [1, 1, 0]

  /** @param {string} key @param {Picture} whole */
  function pack(key, whole) {
    const box = boundsOf(whole)
    const rotated = box.h > box.w
    const upright = whole.cropped(box.x, box.y, box.w, box.h)
    const stored = rotated ? upright.turned() : upright
    if (x + stored.width >= width) [x, y] = [1, bottom + GAP]
    atlas.stamp(stored, x, y)
    frames[key] = {
      frame: { x, y, w: box.w, h: box.h },
      rotated,
      trimmed: box.w < whole.width || box.h < whole.height,
      spriteSourceSize: box,
      sourceSize: { w: whole.width, h: whole.height },
      pivot: { x: 0.5, y: 1 },
    }
    x += stored.width + GAP
    bottom = Math.max(bottom, y + stored.height)
    return key
  }

  /** @type {Record<string, string[]>} */
  const animations = {}
  for (const [key, thing] of Object.entries(things)) {
    if (Array.isArray(thing)) animations[key] = thing.map((each, n) => pack(`${key}-${n}`, each))
    else pack(key, thing)
  }
  const image = atlas.cropped(0, 0, width, bottom + 1)
  return { image, json: { frames, animations, meta: metaOf(name, image) } }
}

/** @param {string} name @param {Picture} image */
const metaOf = (name, { width, height }) => ({
  image: `${name}.png`,
  format: 'I8',
  size: { w: width, h: height },
  scale: '1',
})

/** @param {Picture} image */
function boundsOf({ pixels, width }) {
  const drawn = pixels.flatMap((colour, i) => (colour === '.' ? [] : [i]))
  const [xs, ys] = [drawn.map((i) => i % width), drawn.map((i) => Math.floor(i / width))]
  const [x, y] = [Math.min(...xs), Math.min(...ys)]
  return { x, y, w: Math.max(...xs) - x + 1, h: Math.max(...ys) - y + 1 }
}
