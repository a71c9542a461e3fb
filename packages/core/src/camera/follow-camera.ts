import { defineComponent } from '../ecs/definitions.js'
import { target, vec3 } from '../ecs/fields.js'
import { Camera } from './camera.js'

/** Keeps its entity's camera at an offset from a target, looking at it, each drawn frame. */
export const FollowCamera = /* @__PURE__ */ defineComponent(
  'playset/FollowCamera',
  {
    /** An entity, a ref or a name. While there is none alive, the camera holds still. */
    target: /* @__PURE__ */ target(),
    /** From the target to the camera, in world space. */
    offset: /* @__PURE__ */ vec3(0, 4, 8),
    /** From the target to the point that is looked at, in world space. */
    lookOffset: /* @__PURE__ */ vec3(),
    /** How many seconds the camera lags behind. 0 is rigid. */
    damping: 0.15,
  },
  { requires: [Camera], presentation: true },
)
