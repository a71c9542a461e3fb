import type { Entity, QueryTerm } from '#core'
import { useState } from 'react'
import { usePlace } from '../world/place.js'
import { useWorldValue } from './use-world-value.js'

/** The entities that match, in index order. The array is identical until membership changes. */
export function useQuery(...terms: readonly QueryTerm[]): readonly Entity[] {
  const { world } = usePlace('useQuery')
  const query = world.query(...terms)
  const [steady] = useState(steadyMembers)
  return useWorldValue(world, () => steady(query.entities))
}

/** The entities in a group, oldest first. The array is identical until membership changes. */
export function useGroup(name: string): readonly Entity[] {
  const { world } = usePlace('useGroup')
  const [steady] = useState(steadyMembers)
  return useWorldValue(world, () => steady(world.group(name)))
}

/** Keeps the earlier array when a member left and came back, or came and left, between two looks. */
function steadyMembers(): (members: readonly Entity[]) => readonly Entity[] {
  let checked: readonly Entity[] = []
  let kept = checked
  return (members) => {
    if (members === checked) return kept
    checked = members
    if (members.length !== kept.length || members.some((entity, i) => entity !== kept[i])) kept = members
    return kept
  }
}
