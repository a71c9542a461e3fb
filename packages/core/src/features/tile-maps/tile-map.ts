import {
  color,
  defineComponent,
  defineService,
  IMAGE_EXTENSIONS,
  object,
  type Component,
  type EntityContext,
  type FieldRule,
  type NoFields,
  type Service,
} from '../../engine.js'
import type { ArrayMapValues, TileLegend } from './array-map.js'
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
   * `'cells'` makes every tile fill its cell, and `'tiles'` uses only the shapes from Tiled's collision editor. By
   * default a tile with shapes uses them, flipped and offset as it is drawn, and any other tile fills its cell.
   */
  readonly shapes?: 'cells' | 'tiles' | undefined
}

/**
 * The layers that collide. A key is the name of a tile or object layer, its path such as `'Level/Ground'`, or a group,
 * which stands for the layers in it that have no entry of their own. A string value is the `layer` of the colliders.
 *
 * A key such as `'Ground/water'` takes only some tiles or objects of a layer: those with that class or gid, or whose
 * property of that name is true. So it also takes the value, name or group of an IntGrid value, an enum tag, and a
 * character of a legend. It wins over the layer's own entry, and of several that fit, the first does.
 *
 * Hidden layers collide too. Layer offsets count, and parallax does not. In an object layer, rectangles, ellipses,
 * capsules, polygons and tile objects are solid, and a polyline is one pixel thick. Points and text do not collide.
 *
 * The colliders are ordinary child entities, so `world.parent(hit.entity)` is the map. Within each chunk of 32 × 32
 * cells, rectangles and isometric cells merge into a few large shapes. Each staggered or hexagonal cell, slope and
 * circle is an entity of its own, and counts towards the world's `capacity`.
 */
export type MapCollision = Readonly<Record<string, string | LayerCollision | undefined>>

const normalMapsRule: FieldRule = {
  accepts: (value) =>
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every((url) => typeof url === 'string'),
  expectation: "URLs by the file names of the map's images, as in { 'tiles.png': 'tiles-normal.png' }",
}

const schema = {
  /**
   * The URL of a Tiled map, in XML or JSON, or of an LDtk project. No tick runs while it loads, and the next one sees all its colliders and
   * objects. Maps appear in the order they were asked for, once every load that holds the clock has ended, so entity
   * numbers do not depend on the network. A map that fails to load reaches `onError`, and the game goes on without it.
   */
  src: '',
  /** The name or `iid` of the level of an LDtk project. Default: its first. */
  level: '',
  /**
   * The cells of a map that has no `src`: the rows of one layer, which is called `Tiles`, or rows for each layer by name,
   * back to front. The map is there at once, and its colliders before the next tick. It is made anew, without its edits,
   * only when the content of this field or of the five below changes.
   */
  tiles: /* @__PURE__ */ object<ArrayMapValues['tiles']>(null, {
    accepts: (value) => typeof value === 'object',
    expectation: "rows, such as [[1, 0], [1, 1]] or ['#.', '##']",
  }),
  /** What the characters in `tiles` stand for, such as `{ '#': 1, '@': 'Hero' }`. Objects are in the layer `Objects`. */
  legend: /* @__PURE__ */ object<TileLegend>({}),
  /** The URL of the image that `tiles` are cut from, numbered from 1 in reading order. Without one, nothing is drawn. */
  tileset: '',
  /** The pixels of a cell of `tiles`, and of a tile in the `tileset`: one number, or the width and height. */
  tileSize: /* @__PURE__ */ object<ArrayMapValues['tileSize']>(16),
  /** The pixels between the edge of the `tileset` and its tiles. */
  tileMargin: 0,
  /** The pixels between two tiles of the `tileset`. */
  tileSpacing: 0,
  /** The layers that collide, such as `{ Ground: 'solid' }`. Default: none. */
  collide: /* @__PURE__ */ object<MapCollision>({}),
  /** `false` hides its layers. Its colliders and the entities of its objects stay. */
  visible: true,
  /** Layers or groups that are not drawn, such as an IntGrid that is only for collision. They still collide. */
  hide: /* @__PURE__ */ object<readonly string[]>([], {
    accepts: (value) => Array.isArray(value) && value.every((name) => typeof name === 'string'),
    expectation: 'a list of the names of layers',
  }),
  /** Blends neighbouring pixels within each tile. By default each pixel on screen shows one pixel of one tile. */
  smooth: false,
  /** Multiplies the colours of every layer. */
  tint: /* @__PURE__ */ color(),
  /** Multiplies the opacity of every layer, from 0 to 1. */
  opacity: 1,
  /** Whether lights fall on it, while there is a `Lighting2D`. A layer with the property `lit` set to false is left out. */
  lit: true,
  /**
   * The URLs of normal maps for `Lighting2D`, by the file names of the map's images, as in
   * `{ 'tiles.png': 'maps/tiles-normal.png' }`. Each has the size of its image, and its green points up, as in OpenGL.
   */
  normalMaps: /* @__PURE__ */ object<Readonly<Record<string, string>>>({}, normalMapsRule),
}

export type TileMapSchema = typeof schema

/** The loaded map of each entity. */
export const TileMaps: Service<WorldMaps> = /* @__PURE__ */ defineService('playset/TileMaps', {
  create: (world) => new WorldMaps(world, TileMap),
  save: (maps) => maps.save(),
  hash: (maps) => maps.hash(),
  restore: (maps, saved, { updated }) => maps.restore(saved as SavedMaps | undefined, updated),
  dispose: (maps) => maps.dispose(),
})

const load = ({ world, entity }: EntityContext): void => world.service(TileMaps).load(entity)

/** A map from Tiled, LDtk or an array, with its top left corner at the entity. One pixel is one unit, and Y is up. */
export const TileMap: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/TileMap', schema, {
  services: [TileMaps],
  hints: {
    src: { url: ['tmx', 'tmj', 'xml', 'json', 'ldtk'] },
    tileset: { url: IMAGE_EXTENSIONS },
    opacity: { min: 0, max: 1, step: 0.01 },
  },
  onAdd: load,
  onChange: {
    src: load,
    level: load,
    tiles: load,
    legend: load,
    tileset: load,
    tileSize: load,
    tileMargin: load,
    tileSpacing: load,
    hide: ({ world, entity }) => world.service(TileMaps).hideLayers(entity),
    collide: ({ world, entity }) => world.service(TileMaps).rebuildColliders(entity),
  },
  onRemove: ({ world, entity }) => world.service(TileMaps).unload(entity),
})
