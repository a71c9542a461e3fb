import * as core from '#core'
import type { JsxComponent } from '../../bindings/index.js'
import { inMainView, withDrawer, withOwnEntity } from '../../engine.js'
import { EmitterDrawer } from './emitter-drawer.js'

/**
 * A stream or a burst of particles from its entity, or from one of its own where none encloses it. A change of props
 * applies to the particles born after it.
 *
 * - Particles are only drawn. They collide with nothing, and never touch `world.random`, entity numbers or any other
 *   state.
 * - They follow game time, stay in the world when their emitter moves or dies, and go with their `<Scene>`. A moving
 *   emitter leaves an even trail, and a `teleport` leaves none.
 * - A hidden emitter emits nothing, and its burst waits until it is shown.
 * - Under an orthographic camera the default `speed` and `size` are in eighths of the view's height, so they suit a
 *   game in pixels. Values that you give are never scaled. In a system, a default that depends on something else reads
 *   as -1.
 * - With `frameloop="demand"`, frames are drawn until the last particle has died.
 * - Flat particles are painted among sprites and tile layers by their emitter's z, over those of equal z. In 3D they
 *   are hidden by solid things, painted over sprites, and not sorted by distance.
 * - A number that makes no sense reaches `onError` once as `INVALID_PARTICLES`, and nothing is emitted.
 *
 * All particles with one `src` and `blending` are one draw call, whatever their emitters and other props. In 2D each z
 * is a draw call of its own, up to 16, and further ones join the nearest. A draw call keeps 65,536 particles, and
 * beyond that the oldest make way. The GPU works out each particle from what was written at its birth, so a living one
 * costs no CPU time.
 */
export const Particles: JsxComponent<typeof core.Particles.schema, core.NoFields> = /* @__PURE__ */ withOwnEntity(
  /* @__PURE__ */ withDrawer(
    core.Particles,
    /* @__PURE__ */ inMainView((view) => new EmitterDrawer(view)),
  ),
)
