import type { Material as ThreeMaterial } from 'three'
import { defineComponent, Material as MaterialData, PlaysetError, type NoFields } from '#core'
import type { JsxComponent } from '../../bindings/index.js'
import { withDrawer, type View } from '../../engine.js'
import { MaterialDrawer } from './material-drawer.js'
import type { CustomMaterialTag } from './style.js'

const createMaterialDrawer = (view: View): MaterialDrawer => new MaterialDrawer(view)

/**
 * The surface of its entity's `MeshRenderer` or `Md2Character`. What it does not set stays as the model has it:
 * textures, cut-outs, vertex colours, sides and a glTF model's shading.
 *
 * A map can be PNG, JPEG, WebP, AVIF, GIF, BMP, TGA or PCX. An entity's maps appear together, once each has loaded or
 * failed. Until then it shows the maps that it had before, or none. A file that fails reaches `onError` once, and the
 * rest is drawn.
 *
 * Entities that differ only in `color`, `emissive`, `emissiveIntensity`, `opacity`, `roughness` and `metalness` share a
 * draw call, and changing those compiles no shader. Each other combination of fields is a draw call per shape or model
 * part, and so are see-through entities beside solid ones. Equal materials are one three.js material in all the views
 * of a renderer. Materials and maps are freed after their last user. Shaders stay until the last view goes, so only the
 * first use of each kind of surface compiles one.
 *
 * The see-through instances of a draw call are drawn from far to near, by their origins. three.js orders the draw calls
 * by their centres, so two kinds of see-through thing that mingle can blend in the wrong order. A see-through shape
 * hides nothing. A model that fades goes on writing depth, so that its far limbs do not show over its near ones.
 *
 * The default `phong` surface is lit per fragment. With the normal N, the direction to a light L, its reflection R and
 * the direction to the eye V, it is `surface × ambient + Σ light × (surface × N·L + 0.5 × max(R·V, 0)³²)`, over the
 * lights with N·L above 0. Colours are given in sRGB, lit in linear space and shown in sRGB, with no tone mapping.
 */
export const Material = /* @__PURE__ */ withDrawer(MaterialData, createMaterialDrawer)

/**
 * Makes a tag that draws its entity's mesh or character with a three.js material, still batched and tinted by its
 * `color`. `name` is the name of the component.
 *
 * The material stays yours: a change to it or to its uniforms shows in the next frame that is drawn, and Playset never
 * disposes of it. It replaces a model's materials and textures. Of a `Material` beside it, only `color` and the shadow
 * fields count.
 *
 * `onBeforeCompile` works, and so does a `ShaderMaterial`, which finds the entity's colour in the attribute
 * `instanceColor` where `USE_INSTANCING_COLOR` is defined. If its vertex shader uses neither `instanceMatrix` nor
 * `<project_vertex>`, then within `main` the `modelMatrix`, `modelViewMatrix` and `normalMatrix` are the instance's. On
 * an MD2 character, `position` and `normal` are posed there too.
 */
export function defineMaterial(name: string, material: ThreeMaterial): JsxComponent<NoFields> {
  if (!material?.isMaterial) {
    const fix = 'Give one after the name, such as new MeshToonMaterial().'
    throw new PlaysetError('INVALID_VALUE', `defineMaterial("${name}") got no three.js material. ${fix}`)
  }
  const custom: CustomMaterialTag = { customMaterial: material }
  const tag = { ...defineComponent(name), ...custom }
  return withDrawer(tag, (view) => drawerOf(view).addCustomTag(tag))
}

function drawerOf(view: View): MaterialDrawer {
  return view.drawer(createMaterialDrawer, MaterialData.name)
}
