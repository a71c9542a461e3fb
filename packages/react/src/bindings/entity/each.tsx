import { memo, useInsertionEffect, useMemo, type ReactNode } from 'react'
import { PlaysetError, type Component, type Entity as EntityNumber, type QueryTerm } from '#core'
import { END_OF_JSX } from '#core/kernel/loop/ranks.js'
import { endLoan } from '#core/services/saves/lent-rows.js'
import { useLatest } from '../hooks/use-latest.js'
import { useQuery } from '../hooks/use-query.js'
import { startPointingFor } from '../pointing/clickable.js'
import { EachHandlers } from '../pointing/each-handlers.js'
import { hasPointerHandler, type PointerHandlers } from '../pointing/pointer-handlers.js'
import { Order } from '../world/jsx-order.js'
import { PlaceContext, usePlace, type Place } from '../world/place.js'
import { Sync } from '../world/react-sync.js'
import { EntityHandle } from './entity-handle.js'
import { Entity } from './entity.js'
import { withFollowers } from './followers.js'
import { isRequired } from './prefab-values.js'

/** The pointer handlers are for each entity that matches. */
export interface EachProps extends PointerHandlers {
  /** The query terms that choose the entities. */
  readonly of: readonly QueryTerm[]
  /** The JSX for one entity: tags go on the entity itself, and nested entities are its presentation-only children. */
  readonly children: (entity: EntityNumber) => ReactNode
}

/**
 * Adds presentation, as JSX, to each entity that matches, for as long as it does. Nothing that this adds is saved or
 * hashed, and its nested entities never shift the numbers or order of simulated ones.
 *
 * A tag for a component that the entity already has lays its props over the values. Saves and hashes take the values
 * beneath, a restore lays the props over them again, and the values come back when the tag goes. A value that play
 * changes meanwhile is play's, and stays. Systems read the props, so a `scale` here also scales the entity's collider:
 * to keep play apart from it, put the tag on a nested `<Entity>`.
 */
export function Each(props: EachProps): ReactNode {
  const { of, children } = props
  if (!Array.isArray(of) || typeof children !== 'function') {
    throw new PlaysetError(
      'INVALID_VALUE',
      '<Each> takes a list and a function: <Each of={[A]}>{(entity) => ...}</Each>.',
    )
  }
  usePointerHandlers(props)
  return useQuery(...of).map((entity) => <Adopted key={entity} entity={entity} render={children} />)
}

function usePointerHandlers(props: EachProps): void {
  const { world, entity: inside } = usePlace('<Each>')
  const latest = useLatest(props)
  const hasAny = hasPointerHandler(props)
  useInsertionEffect(() => {
    if (!hasAny) return undefined
    startPointingFor(world, latest.current)
    const all = world.service(EachHandlers)
    const setRank = (rank: number): void => void all.set(latest, rank)
    setRank(END_OF_JSX)
    const leave = world.service(Order).add({ ref: latest, inside, group: all, setRank })
    return () => {
      leave()
      all.delete(latest)
    }
  }, [world, inside, latest, hasAny])
}

// Memoised, so that one entity's arrival does not render the others again.
const Adopted = /* @__PURE__ */ memo(function Adopted(props: { entity: EntityNumber; render: EachProps['children'] }) {
  const { entity, render } = props
  const place = usePlace('<Each>')
  const handle = useMemo(() => adopt(place, entity), [place, entity])
  useInsertionEffect(() => {
    const { mounted } = handle.world.service(Sync)
    mounted.add(handle)
    return () => {
      mounted.delete(handle)
      takeBack(handle)
    }
  }, [handle])
  return <PlaceContext value={handle.inside}>{withFollowers(render(entity), place, Entity)}</PlaceContext>
})

/** Removes what the tags added, a prefab's parts included, which would otherwise stay and join the simulation. */
function takeBack(handle: EntityHandle): void {
  for (const store of [...handle.lent!].toReversed()) {
    if (handle.isAlive && !isRequired(handle, store)) handle.world.remove(handle.entity, store.definition as Component)
    endLoan(handle.world, handle, store)
  }
}

/** A handle on an entity that the world already has. */
function adopt(place: Place, entity: EntityNumber): EntityHandle {
  const handle = new EntityHandle(place, () => {})
  handle.entity = entity
  handle.index = place.world.entities.indexOf(entity)
  handle.isCommitted = true
  handle.lent = new Set()
  return handle
}
