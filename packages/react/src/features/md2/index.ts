// Draws Quake 2 models. Every frame of a model is in one texture, and the vertex shader blends the frames that each
// character's `Animator` is at, so all characters with one model and skin are one batch of an `Instancer`.

import * as core from '#core/features/md2/index.js'
import { withDrawer } from '../../engine.js'
import { Md2Drawer } from './md2-drawer.js'

/**
 * A Quake 2 model, played by its `Animator`. All characters with one model and skin are one draw call, whatever their
 * clips and tints. Weapons and mirrored entities add one each. An error reaches `onError` once for a whole crowd, and
 * the game goes on.
 *
 * A clip is a run of frames whose names differ only in their numbers, played at 10 frames a second. A name that recurs
 * becomes `walk`, `walk_2`. Where a model has `pain1` or `death1` but no `pain` or `death`, those are other names for
 * them.
 *
 * A model with 198 frames has Quake 2's player layout. Whatever it calls its frames, it has the clips `stand`, `run`,
 * `attack`, `pain1` to `pain3`, `jump`, `flip`, `salute`, `taunt`, `wave`, `point`, `crstand`, `crwalk`, `crattack`,
 * `crpain`, `crdeath` and `death1` to `death3`.
 */
export const Md2Character = /* @__PURE__ */ withDrawer(core.Md2Character, (view) => new Md2Drawer(view))
