import { color, defineComponent, IMAGE_EXTENSIONS, oneOf, vec2, type Component, type NoFields } from '../../engine.js'

const schema = {
  /**
   * `auto` is `phong`, except that a glTF model keeps its own shading. `standard` is PBR. With no `Skybox` or other
   * `scene.environment`, its metal mirrors a studio, which is as bright as the scene's lights.
   */
  type: /* @__PURE__ */ oneOf('auto', 'phong', 'standard', 'unlit'),
  /** Multiplies the map, the model's own colours and the `color` of the `MeshRenderer`. */
  color: /* @__PURE__ */ color(),
  /** Light that the surface gives off, on top of any that the model does. It lights nothing else. */
  emissive: /* @__PURE__ */ color('#000000'),
  /** Multiplies `emissive`, and the model's own glow. From 0 up. */
  emissiveIntensity: 1,
  /** From 0 to 1. Below 1, it blends with what is behind. */
  opacity: 1,
  /** PBR only. From 0, a mirror, to 1, matt. At -1 it is the model's own, or else 0.5, or 1 with a `roughnessMap`. */
  roughness: -1,
  /** PBR only. From 0 to 1. At -1 it is the model's own, or else 0. */
  metalness: -1,
  /** The URL of a colour image, in sRGB. Parts that are more than half clear are cut out. */
  map: '',
  /** The URL of a tangent-space normal map whose green points up the image, as in OpenGL and glTF. */
  normalMap: '',
  /** How deep the `normalMap` looks. */
  normalScale: 1,
  /** The URL of an image whose green multiplies `roughness`. */
  roughnessMap: '',
  /** The URL of an sRGB image that multiplies `emissive`, or glows alone while that is black. Not for `unlit`. */
  emissiveMap: '',
  /** How many times the maps fit, a model's own too: one number, or `[across, down]`. */
  repeat: /* @__PURE__ */ vec2(1),
  /** Blends the maps' neighbouring pixels. `false` keeps them crisp, for pixel art. */
  smooth: true,
  /** The faces that are drawn. `auto` leaves that to the shape or model. */
  side: /* @__PURE__ */ oneOf('auto', 'front', 'back', 'double'),
  /** Blends by the map's alpha, in place of cutting out. */
  transparent: false,
  /**
   * Whether it casts a shadow, while the game has `shadows`. Nothing is cast at `opacity` 0. Above that, a see-through
   * entity casts a full shadow.
   */
  castShadow: true,
  /** Whether shadows fall on it, while the game has `shadows`. */
  receiveShadow: true,
}

const hints = {
  emissiveIntensity: { min: 0, max: 5, step: 0.01 },
  opacity: { min: 0, max: 1, step: 0.01 },
  roughness: { min: 0, max: 1, step: 0.01 },
  metalness: { min: 0, max: 1, step: 0.01 },
  map: { url: IMAGE_EXTENSIONS },
  normalMap: { url: IMAGE_EXTENSIONS },
  normalScale: { min: 0, max: 3, step: 0.01 },
  roughnessMap: { url: IMAGE_EXTENSIONS },
  emissiveMap: { url: IMAGE_EXTENSIONS },
}

/** The surface of its entity's `MeshRenderer`, `Md2Character` or `Sprite`. What it does not set stays as it is. */
export const Material: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/Material',
  schema,
  { hints },
)
