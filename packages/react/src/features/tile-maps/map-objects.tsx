import { cloneElement, Fragment, isValidElement, useInsertionEffect, type ReactNode } from 'react'
import { PlaysetError, Transform as TransformData, type MapObject } from '#core'
import { planeOf } from '#core/features/tile-maps/collider-props.js'
import { TileMaps } from '#core/features/tile-maps/tile-maps.js'
import type { EntityHandle } from '../../bindings/entity/entity-handle.js'
import { Entity, withJsx } from '../../bindings/index.js'
import { useWorldValue } from '../../engine.js'

interface MapObjectsProps {
  /** Of the entity that has the map. */
  readonly handle: EntityHandle
  readonly render: (object: MapObject) => ReactNode
}

interface Pose {
  readonly position: MapObject['position']
  readonly rotation: readonly number[]
}

/** A `<Transform>` inside a component of the game's merges with this one, and is no mistake to warn of. */
const PlacedTransform = /* @__PURE__ */ Object.assign(/* @__PURE__ */ withJsx(TransformData), { givesWay: true })

/** An entity for each object of a map that `render` gives something for. */
export function MapObjects({ handle, render }: MapObjectsProps): ReactNode {
  if (typeof render !== 'function') {
    const message = '<TileMap> takes a function as its child, as in {(object) => <Coin />}. Put other JSX beside it.'
    throw new PlaysetError('INVALID_MAP_CHILD', message)
  }
  const { world } = handle
  const placed = useWorldValue(world, () => world.service(TileMaps).placedOn(handle.entity))
  const { tilt } = planeOf(world)
  const claimed: number[] = []
  const entities = placed?.objects.map((object) => {
    const content = render(object)
    if (content == null || typeof content === 'boolean' || content === '') return null
    claimed.push(object.id)
    // Stood upright on a map that lies flat, it turns about its own Y.
    const pose = { position: object.position, rotation: tilt ? [tilt, object.rotation, 0] : [0, 0, object.rotation] }
    const posed = withPose(content, pose)
    return (
      <Entity key={object.id} id={object.id} name={object.name || undefined}>
        {posed ? null : <PlacedTransform {...pose} />}
        {posed ?? content}
      </Entity>
    )
  })

  useInsertionEffect(() => placed && world.service(TileMaps).claim(placed, claimed))
  useInsertionEffect(() => () => placed && world.service(TileMaps).claim(placed, []), [world, placed])
  // Another map's objects are other entities, whatever their ids.
  return <Fragment key={placed?.url}>{entities}</Fragment>
}

/** Gives the pose to a `<Transform>` that the content has at its top, beneath that one's own props. `undefined` without one. */
function withPose(content: ReactNode, pose: Pose): ReactNode {
  if (!isValidElement<{ children?: ReactNode }>(content)) return undefined
  if ((content.type as { name?: string }).name === TransformData.name) {
    return cloneElement(content, { ...pose, ...content.props })
  }
  if (content.type !== Fragment) return undefined
  const { children } = content.props
  const list: ReactNode[] = Array.isArray(children) ? children : [children]
  const posed = list.map((child) => withPose(child, pose))
  return posed.some(Boolean) ? cloneElement(content, {}, ...list.map((child, i) => posed[i] ?? child)) : undefined
}
