import type { Material as ThreeMaterial } from 'three'
import { defineComponent, Material as MaterialData, PlaysetError, type NoFields } from '#core'
import type { JsxComponent } from '../../bindings/index.js'
import { withDrawer, type View } from '../../engine.js'
import { MaterialDrawer } from './material-drawer.js'
import type { CustomMaterialTag } from './style.js'

const createMaterialDrawer = (view: View): MaterialDrawer => new MaterialDrawer(view)

/** The surface of its entity's mesh or character. Entities that differ only in colours, opacity or finish share a draw. */
export const Material = /* @__PURE__ */ withDrawer(MaterialData, createMaterialDrawer)

/**
 * Makes a tag that draws its entity's mesh or character with a three.js material, still batched and tinted. The
 * material stays yours: change it at any time, and dispose of it yourself. `name` is that of the component.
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
