import {
  color,
  defineComponent,
  defineService,
  object,
  type Component,
  type EntityContext,
  type NoFields,
  type Service,
} from '../../engine.js'
import { WorldMaps, type SavedMaps } from './world-maps.js'

/** How one layer of a map collides. */
export interface LayerCollision {
  /** The `layer` of its colliders. Default: `'default'`. */
  readonly layer?: string | undefined
  /**
   * Blocks only what lands from above. A `oneWay` property in Tiled, on a tile, shape or object, wins. Default: false.
   */
  readonly oneWay?: boolean | undefined
  /**
   * `'cells'` ignores the shapes drawn on tiles, and `'tiles'` uses nothing else. Default: a tile's shapes, else its
   * cell.
   */
  readonly shapes?: 'cells' | 'tiles' | undefined
}

/** The layers that collide, by name or by path such as `'Level/Ground'`. A string is the `layer` of the colliders. */
export type MapCollision = Readonly<Record<string, string | LayerCollision | undefined>>

const schema = {
  /** The URL of a Tiled map, in XML or JSON. No tick runs while it loads. */
  src: '',
  /** The layers that collide, such as `{ Ground: 'solid' }`. Default: none. */
  collide: /* @__PURE__ */ object<MapCollision>({}),
  /** `false` hides its layers. Its colliders and the entities of its objects stay. */
  visible: true,
  /** Blends neighbouring pixels of the art. Default: crisp pixels. */
  smooth: false,
  /** Multiplies the colours of every layer. */
  tint: /* @__PURE__ */ color(),
  /** Multiplies the opacity of every layer, from 0 to 1. */
  opacity: 1,
}

export type TileMapSchema = typeof schema

/** The loaded map of each entity. */
export const TileMaps: Service<WorldMaps> = /* @__PURE__ */ defineService('playset/TileMaps', {
  create: (world) => new WorldMaps(world, TileMap),
  save: (maps) => maps.save(),
  restore: (maps, saved) => maps.restore(saved as SavedMaps | undefined),
  dispose: (maps) => maps.dispose(),
})

const load = ({ world, entity }: EntityContext): void => world.service(TileMaps).load(entity)

/** A Tiled map, with its top left corner at the entity. One pixel is one unit, and Y is up. */
export const TileMap: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/TileMap', schema, {
  services: [TileMaps],
  hints: { src: { url: ['tmx', 'tmj', 'xml', 'json'] }, opacity: { min: 0, max: 1, step: 0.01 } },
  onAdd: load,
  onChange: { src: load, collide: ({ world, entity }) => world.service(TileMaps).rebuildColliders(entity) },
  onRemove: ({ world, entity }) => world.service(TileMaps).unload(entity),
})
