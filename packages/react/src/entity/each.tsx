import { PlaysetError, readRow, type Entity as EntityNumber, type QueryTerm } from '#core'
import { memo, useMemo, type ReactNode } from 'react'
import { useQuery } from '../hooks/use-query.js'
import { PlaceContext, usePlace, type Place } from '../world/place.js'
import { EntityHandle } from './entity-handle.js'
import { Entity } from './entity.js'
import { withFollowers } from './followers.js'

export interface EachProps {
  /** The query terms that choose the entities. */
  readonly of: readonly QueryTerm[]
  /** The JSX for one entity: tags go on the entity itself, and nested entities are its presentation-only children. */
  readonly children: (entity: EntityNumber) => ReactNode
}

/** Adds presentation, as JSX, to each entity that matches, for as long as it does. */
export function Each({ of, children }: EachProps): ReactNode {
  if (!Array.isArray(of) || typeof children !== 'function') {
    throw new PlaysetError(
      'INVALID_VALUE',
      '<Each> takes a list and a function: <Each of={[A]}>{(entity) => ...}</Each>.',
    )
  }
  return useQuery(...of).map((entity) => <Adopted key={entity} entity={entity} render={children} />)
}

// Memoised, so that one entity's arrival does not render the others again.
const Adopted = /* @__PURE__ */ memo(function Adopted(props: { entity: EntityNumber; render: EachProps['children'] }) {
  const { entity, render } = props
  const place = usePlace('<Each>')
  const handle = useMemo(() => adopt(place, entity), [place, entity])
  return <PlaceContext value={handle.inside}>{withFollowers(render(entity), place, Entity)}</PlaceContext>
})

/** A handle on an entity that the world already has. */
function adopt(place: Place, entity: EntityNumber): EntityHandle {
  const handle = new EntityHandle(place, () => {})
  handle.entity = entity
  handle.index = place.world.entities.indexOf(entity)
  handle.isCommitted = true
  handle.borrow = (store) => readRow(store.table, handle.index)
  return handle
}
