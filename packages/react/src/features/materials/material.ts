import type { Material as ThreeMaterial } from 'three'
import { defineComponent, Material as MaterialData, type NoFields, type Schema } from '#core'
import type { JsxComponent } from '../../bindings/index.js'
import { withDrawer, type View } from '../../engine.js'
import { MaterialDefinition } from './material-definition.js'
import { MaterialDrawer } from './material-drawer.js'
import { checkOptions, componentOptionsOf, type MaterialOptions } from './material-options.js'

const createMaterialDrawer = (view: View): MaterialDrawer => new MaterialDrawer(view)

/**
 * The surface of its entity's `MeshRenderer` or `Md2Character`. What it does not set stays as the model has it:
 * textures, cut-outs, vertex colours, sides and a glTF model's shading. With neither, it applies to a `Sprite`, as that says.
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
 * lights with N·L above 0. Colours are given in sRGB, lit in linear space and shown in sRGB. Only PBR is tone mapped.
 */
export const Material = /* @__PURE__ */ withDrawer(MaterialData, createMaterialDrawer)

/**
 * Makes a tag that draws its entity's shape, model, character or sprite in your own way, still batched. `name` is the name
 * of the component.
 *
 * Given options, it adds GLSL to the surface that the entity has anyway, with its textures, its `Material` and its
 * shadow. The `fields` are those of any component, and entities that differ only in them share a draw call. An entity
 * can have several such tags, which run in the order of their names. GLSL that does not compile reaches `onError` once,
 * as `INVALID_SHADER`, and is left out. In a glTF model that is too large for a batch, or has lines or points, `position`
 * and `normal` are in the space of each mesh, and `vertex` runs before skinning.
 *
 * Given a three.js material alone, it draws with that in place of a model's materials and textures, tinted by the
 * entity's `color`. Of a `Material` beside it, only `color` and the shadow fields count. `{ material }` keeps the textures.
 * Either way the material stays yours: a change to it or to its uniforms shows in the next frame that is drawn, and
 * Playset never disposes of it.
 *
 * `onBeforeCompile` works, and so does a `ShaderMaterial`, which finds the entity's colour in the attribute
 * `instanceColor` where `USE_INSTANCING_COLOR` is defined. If its vertex shader uses neither `instanceMatrix` nor
 * `<project_vertex>`, then within `main` the `modelMatrix`, `modelViewMatrix` and `normalMatrix` are the instance's. On
 * an MD2 character, `position` and `normal` are posed there too.
 */
export function defineMaterial<S extends Schema = NoFields>(
  name: string,
  look: ThreeMaterial | MaterialOptions<S>,
): JsxComponent<S> {
  const isBare = (look as ThreeMaterial | undefined)?.isMaterial === true
  const options = (isBare ? { material: look } : look) as MaterialOptions<Schema>
  if (!isBare) checkOptions(name, options)
  const component = defineComponent(name, options.fields as S, componentOptionsOf(options))
  const definition = new MaterialDefinition(component, options, isBare)
  return withDrawer(component, (view) => drawerOf(view).addCustomTag(definition))
}

function drawerOf(view: View): MaterialDrawer {
  return view.drawer(createMaterialDrawer, MaterialData.name)
}
