// Draws Quake 2 models. Every frame of a model is in one texture, and the vertex shader blends the frames that each
// character's `Animator` is at, so all characters with one model and skin are one batch of an `Instancer`.

import * as core from '#core/features/md2/index.js'
import { withDrawer } from '../../engine.js'
import { Md2Drawer } from './md2-drawer.js'

/** A Quake 2 model, played by its `Animator`. All characters with one model and skin are one draw call. */
export const Md2Character = /* @__PURE__ */ withDrawer(core.Md2Character, (view) => new Md2Drawer(view))
