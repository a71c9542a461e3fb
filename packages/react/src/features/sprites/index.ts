// Draws sprites. All of a view's sprites are sorted into one painting order (`DrawOrder`) and kept in that order in two
// instance buffers (`SpriteBatches`). The order is cut into draw calls (`SpriteRun`) only where a tile layer comes between
// or a ninth image is needed. Every frame of every image is in one table, so animating a sprite writes one number.

import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { SpriteDrawer } from './sprite-drawer.js'

/** A picture on its entity's XY plane, one unit per pixel, played by its `Animator`. Batches form by themselves. */
export const Sprite = /* @__PURE__ */ withDrawer(core.Sprite, (view) => new SpriteDrawer(view))
