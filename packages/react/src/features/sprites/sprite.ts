import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { SpriteDrawer } from './sprite-drawer.js'

/** A picture on its entity's XY plane, one unit per pixel, played by its `Animator`. Batches form by themselves. */
export const Sprite = /* @__PURE__ */ withDrawer(core.Sprite, (view) => new SpriteDrawer(view))
