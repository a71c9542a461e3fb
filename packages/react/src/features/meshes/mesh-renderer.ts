import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { MeshDrawer } from './mesh-drawer.js'

/** Draws a built-in shape or a model. Entities with the same one share a draw call, whatever their colours. */
export const MeshRenderer = /* @__PURE__ */ withDrawer(core.MeshRenderer, (view) => new MeshDrawer(view))
