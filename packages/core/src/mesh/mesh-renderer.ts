import { defineComponent } from '../ecs/definitions.js'
import { color, oneOf } from '../ecs/fields.js'

/** Draws a built-in shape or a model. Entities with the same one share a draw call, whatever their colours. */
export const MeshRenderer = /* @__PURE__ */ defineComponent('playset/MeshRenderer', {
  /** Each is centred and fits a unit cube, except the capsule, which is 2 tall. Plane and torus face +Z. */
  shape: /* @__PURE__ */ oneOf('box', 'sphere', 'plane', 'cylinder', 'cone', 'capsule', 'torus'),
  /** The URL of an OBJ model, which is drawn in place of the shape. */
  src: '',
  /** Multiplies a model's own colours. */
  color: /* @__PURE__ */ color(),
  visible: true,
})
