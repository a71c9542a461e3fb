import { Cast } from '../animation/cast.js'
import { Playback } from '../animation/playback.js'
import type { AssetType } from '../assets/asset-cache.js'
import type { Entity } from '../ecs/entities.js'
import { defineService, type Service } from '../ecs/services.js'
import { extensionOf } from '../files/paths.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import type { SpriteSheet } from './parse-sprite-sheet.js'
import { SpriteClipSources, type SpriteClips, type SpriteClipSource } from './sprite-clip-source.js'
import { Sprite } from './sprite.js'

/** The parser is fetched with the first sheet, beside the file. */
const sheetAsset: AssetType<SpriteSheet> = {
  name: 'sprite sheet',
  async load(url, { read }) {
    const [bytes, { parseSpriteSheet }] = await Promise.all([read(url), import('./parse-sprite-sheet.js')])
    return parseSpriteSheet(bytes, { file: url })
  },
}

/** Bundlers inline small files as data URLs. */
export function isSheetUrl(src: string): boolean {
  return src.startsWith('data:') ? src.startsWith('data:application/json') : extensionOf(src) === 'json'
}

class Sprites extends Cast<SpriteSheet> {
  readonly #world: WorldInternals

  constructor(world: WorldInternals) {
    const sources = new SpriteClipSources()
    super(world, {
      component: Sprite,
      asset: sheetAsset,
      spareFiles: 64,
      readsFile: isSheetUrl,
      clipsFor(read, sheet, report) {
        const src = read('src') as string
        const hasFailed = !sheet && isSheetUrl(src)
        const source = sources.get(src, sheet, hasFailed ? null : (read('clips') as SpriteClips), report)
        return read('frame') === null ? source.playing : source.still
      },
    })
    this.#world = world
  }

  /** A sprite that was given a frame no longer plays its first clip unasked, and the other way round. */
  noteFrame(entity: Entity): void {
    const world = this.#world
    const playback = world.service(Playback)
    const index = world.entities.indexOf(entity)
    const source = playback.sourceAt(index) as SpriteClipSource | undefined
    if (source?.owner !== Sprite.name) return
    const { playing, still } = source.forms
    const wanted = world.registry.store(Sprite).table.column('frame')[index] === null ? playing : still
    if (wanted !== source) playback.setSource(entity, wanted)
  }
}

/** The sheet of each `Sprite`. */
export const SpriteCast: Service<Sprites> = /* @__PURE__ */ defineService('playset/SpriteCast', {
  create: (world) => new Sprites(internalsOf(world)),
  restore: (cast) => cast.restore(),
})
