import { Cast } from '../animation/cast.js'
import { defineService, type Service } from '../ecs/services.js'
import { internalsOf } from '../world/world.js'
import { md2Asset } from './md2-asset.js'
import { Md2Character } from './md2-character.js'
import { md2ClipSource, type Md2Clips } from './md2-clip-source.js'
import type { Md2Model } from './parse-md2.js'

/** The model of each `Md2Character`. */
export const Md2Cast: Service<Cast<Md2Model>> = /* @__PURE__ */ defineService('playset/Md2Cast', {
  create: (world) =>
    new Cast(internalsOf(world), {
      component: Md2Character,
      asset: md2Asset,
      spareFiles: 0,
      readsFile: (src) => src !== '',
      clipsFor(read, model, report) {
        const src = read('src') as string
        return src ? md2ClipSource(src, model, read('clips') as Md2Clips, report) : undefined
      },
    }),
  restore: (cast) => cast.restore(),
})
