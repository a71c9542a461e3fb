// What a `<playset-view>` fetches for its first `skin` on an OBJ or glTF model.
import { MaterialDrawer } from '../../features/materials/material-drawer.js'
import type { View } from '../../render/view/view.js'

export { Material } from '#core'
export const createDrawer = (view: View): MaterialDrawer => new MaterialDrawer(view)
