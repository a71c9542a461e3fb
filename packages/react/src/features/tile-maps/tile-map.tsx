import type { ReactNode } from 'react'
import { TileMap as MapData, type MapObject } from '#core'
import { Entity, type TagProps } from '../../bindings/index.js'
import { useOptionalEntity, withDrawer } from '../../engine.js'
import { TileMapDrawer } from './draw/tile-map-drawer.js'
import { MapObjects } from './map-objects.js'

/** The fields of `TileMap`, and what only its JSX has. */
export interface TileMapProps extends Omit<TagProps<typeof MapData.schema>, 'children'> {
  /** Gives the map an entity of its own with this name, also inside an `<Entity>`. */
  readonly name?: string | undefined
  /**
   * Is called for each object of the map. What it returns goes into a child entity of the map, at the object's centre,
   * with its rotation, name and `id`. A `<Transform>` at the top of the result keeps that pose for the props that it
   * leaves out. If it returns nothing there is no entity, and a tile object is drawn as scenery. It is not a component,
   * so put hooks in the components that it returns.
   */
  readonly children?: ((object: MapObject) => ReactNode) | undefined
}

/** One value that is both the component's key in the world and its JSX. */
type TileMapComponent = typeof MapData & ((props: TileMapProps) => ReactNode)

function defineTileMap(): TileMapComponent {
  const Tag = withDrawer(MapData, (view) => new TileMapDrawer(view))

  function MapElement({ name, ...props }: TileMapProps): ReactNode {
    const entity = useOptionalEntity('<TileMap>')
    if (!entity || name !== undefined) {
      return (
        <Entity name={name}>
          <MapElement {...props} />
        </Entity>
      )
    }
    const { children, ...fields } = props
    return (
      <>
        <Tag {...fields} />
        {children && <MapObjects map={entity} render={children} />}
      </>
    )
  }

  return Object.defineProperty(Object.assign(MapElement, Tag), 'name', { value: MapData.name })
}

/**
 * A map from Tiled, LDtk or an array, with its top left corner at the enclosing `<Entity>`, or at one of its own where there is none. One
 * pixel is one unit, and Y is up.
 *
 * A `<Transform>` beside the tag moves or scales the map. For `collisionPlane="xz"`, turn the map by -90° about X: its
 * objects then stand upright, and share its scale. `world.spawn([TileMap, { src, collide }])` draws and collides with
 * no JSX.
 *
 * It draws tile layers, image layers, tile objects and the background colour, unlit and with no seams at any zoom. It
 * does not draw shapes, text, or tile objects that have become entities.
 *
 * - Layers are 0.001 apart in z, and sprites are painted between them by depth. Within a layer, tiles overlap as in
 *   Tiled.
 * - Parallax is measured from the middle of the view to the map's parallax origin, or to the centre of an LDtk level.
 * - An IntGrid layer with no tileset is drawn in its values' colours.
 * - The background colour fills the box round the map's cells.
 * - Animated tiles follow the world's ticks and pause with them. A visible layer that has shown one keeps
 *   `frameloop="demand"` awake.
 * - A layer is one draw call at any zoom. Up to 2,048 × 2,048 of its cells are drawn at once, or 1,536 a side where
 *   textures stop short of 4,096 pixels. With more in sight, those nearest the middle of the view are drawn.
 *
 * The images of every tileset load after the map, and the game does not wait for them. The map shows once all have
 * loaded or failed. An image that is not at its path is looked for beside the map, with its name in lower case, and
 * with its extension in either case. If that fails, `onError` gets `TILED_IMAGE_FAILED` with the image, map and layer,
 * and the rest still draws.
 *
 * The same error reports an image over the device's largest texture, and tiles that need more than 12 textures. More
 * than four images are packed into textures of 4,096 pixels a side, or of the device's largest size if that is less.
 */
export const TileMap: TileMapComponent = /* @__PURE__ */ defineTileMap()
