import * as core from '#core'
import type { JsxComponent } from '../entity/with-jsx.js'
import { withOwnEntity } from '../sky/with-own-entity.js'
import { withDrawer } from '../view/drawer.js'
import { EmitterDrawer } from './emitter-drawer.js'

/** A stream or a burst of particles from its entity. They stay in the world when it moves or dies. */
export const Particles: JsxComponent<typeof core.Particles.schema, core.NoFields> = /* @__PURE__ */ withOwnEntity(
  /* @__PURE__ */ withDrawer(core.Particles, (view) => new EmitterDrawer(view)),
)
