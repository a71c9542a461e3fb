import * as core from '#core'
import type { JsxComponent } from '../../bindings/index.js'
import { withDrawer, withOwnEntity } from '../../engine.js'
import { EmitterDrawer } from './emitter-drawer.js'

/** A stream or a burst of particles from its entity. They stay in the world when it moves or dies. */
export const Particles: JsxComponent<typeof core.Particles.schema, core.NoFields> = /* @__PURE__ */ withOwnEntity(
  /* @__PURE__ */ withDrawer(core.Particles, (view) => new EmitterDrawer(view)),
)
