// Version 1 knew an `<Entity>` by a path of labels and places in mount order, such as `/level/coin#2` or `/#0/#1`.

import type { Entity } from '../../kernel/ecs/entities.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import { encodeSavedDeclaration, type DeclaredNode, type SavedTree } from './declared-tree.js'
import { fieldOfSaved, readSaved } from './saved-fields.js'
import type { Simulation } from './saved-state.js'
import { tokenOf } from './updates/tokens.js'

/** The last step of a path. A label has `\`, `/` and `#` escaped by a backslash. */
const LAST_STEP = /^((?:\\.|[^\\])*)\/((?:\\.|[^\\/#])*)(#\d+)?$/s

export function treeOfVersion1(
  declared: readonly [identity: string, entity: Entity][],
  simulation: Simulation,
): SavedTree {
  if (!declared.every(([identity]) => typeof identity === 'string')) throw new Error('An entity lacks its path.')
  return {
    entities: declared.map(([, entity]) => entity),
    bytes: undefined,
    decode() {
      const positions = new Map(declared.map(([identity], position) => [identity, position]))
      const components = componentsByEntity(simulation)
      const nodes = declared.map(([identity, entity], position): DeclaredNode => {
        const [, above, label, place = '#0'] = LAST_STEP.exec(identity)!
        const parent = Math.min(positions.get(above) ?? -1, position - 1)
        // It does not say what an entity declared. What the entity has is the nearest thing to match it by.
        const tags = components.get(entity)
        const text = tags ? encodeSavedDeclaration({ name: undefined, groups: [], tags }) : 'null'
        return { parent, label: label.replace(/\\(.)/gs, '$1'), place, scene: 0, text }
      })
      return { nodes, scenes: [] }
    },
  }
}

function componentsByEntity({ entities, stores }: Simulation): Map<Entity, Map<string, AnyValues>> {
  const byEntity = new Map<Entity, Map<string, AnyValues>>()
  for (const { name, ranks, fields } of stores.filter(({ kind }) => kind === 'component')) {
    ranks.forEach((rank, row) => {
      const tokens = fields.map((field) => [field.name, tokenOf(fieldOfSaved(field), readSaved(field, row))])
      const components = byEntity.get(entities[rank]) ?? new Map<string, AnyValues>()
      byEntity.set(entities[rank], components.set(name, Object.fromEntries(tokens) as AnyValues))
    })
  }
  return byEntity
}
