// What a `<playset-view>` fetches for its first MD2 file.
import { Md2Drawer } from '../../features/md2/md2-drawer.js'
import type { View } from '../../render/view/view.js'

export { Md2Character } from '#core/features/md2/index.js'
export const createDrawer = (view: View): Md2Drawer => new Md2Drawer(view)
