import { defineComponent } from '../ecs/definitions.js'
import { color, vec3 } from '../ecs/fields.js'

/** Light from far away, like the sun's. At `intensity` 1, a surface that faces it shows its full colour. */
export const DirectionalLight = /* @__PURE__ */ defineComponent('playset/DirectionalLight', {
  /** The way the light travels, turned with its entity. */
  direction: /* @__PURE__ */ vec3(-0.4, -1, -0.3),
  color: /* @__PURE__ */ color(),
  intensity: 1,
})

/** Light that reaches every surface alike. It replaces the default ambient light of 0.15. */
export const AmbientLight = /* @__PURE__ */ defineComponent('playset/AmbientLight', {
  color: /* @__PURE__ */ color(),
  intensity: 0.15,
})
