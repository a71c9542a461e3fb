import type { Drawer } from '../../view/drawer.js'
import type { View } from '../../view/view.js'

/** Draws every `TileMap`. */
export class TileMapDrawer implements Drawer {
  constructor(readonly view: View) {}

  dispose(): void {}
}
