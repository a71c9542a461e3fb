import { Fragment, useInsertionEffect, type ReactNode } from 'react'
import { PlaysetError, Transform as TransformData, type MapObject } from '#core'
import { planeOf } from '#core/features/tile-maps/collider-props.js'
import { TileMaps } from '#core/features/tile-maps/tile-map.js'
import { Entity, useWorld, type EntityRef } from '../../bindings/index.js'
import { useWorldValue, withMergingJsx, withPose } from '../../engine.js'

interface MapObjectsProps {
  /** The entity that has the `TileMap`. */
  readonly map: EntityRef
  readonly render: (object: MapObject) => ReactNode
}

/** Places an object whose content has no `<Transform>` at its top. One inside a game's component merges with this. */
const PlacedTransform = /* @__PURE__ */ withMergingJsx(TransformData)

/** An entity for each object of a map that `render` gives something for. */
export function MapObjects({ map, render }: MapObjectsProps): ReactNode {
  if (typeof render !== 'function') {
    const message = '<TileMap> takes a function as its child, as in {(object) => <Coin />}. Put other JSX beside it.'
    throw new PlaysetError('INVALID_MAP_CHILD', message)
  }
  const world = useWorld()
  const placed = useWorldValue(world, () => world.service(TileMaps).placedOn(map.current))
  const { tilt } = planeOf(world)
  const spawned: number[] = []
  const entities = placed?.objects.map((object) => {
    const content = render(object)
    if (content == null || typeof content === 'boolean' || content === '') return null
    spawned.push(object.id)
    // On the xz plane the entity is stood upright, so the object's rotation is about its Y axis.
    const pose = { position: object.position, rotation: tilt ? [tilt, object.rotation, 0] : [0, 0, object.rotation] }
    const posed = withPose(content, pose)
    return (
      <Entity key={object.id} id={object.id} name={object.name || undefined}>
        {posed ? null : <PlacedTransform {...pose} />}
        {posed ?? content}
      </Entity>
    )
  })

  // The map stops drawing the objects that have become entities.
  useInsertionEffect(() => placed && world.service(TileMaps).setSpawnedObjects(placed, spawned))
  useInsertionEffect(() => () => placed && world.service(TileMaps).setSpawnedObjects(placed, []), [world, placed])
  // Another map's objects are other entities, whatever their ids.
  return <Fragment key={placed?.key}>{entities}</Fragment>
}
