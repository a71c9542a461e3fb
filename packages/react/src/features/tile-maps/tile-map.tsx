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
  /** Gives what an object of the map is made of, which goes into an entity at its place, or nothing for no entity. */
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
 * A Tiled map, with its top left corner at the enclosing `<Entity>`, or at one of its own where there is none. One pixel
 * is one unit, and Y is up.
 */
export const TileMap: TileMapComponent = /* @__PURE__ */ defineTileMap()
