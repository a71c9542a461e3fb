import type { Entity } from '../../../kernel/ecs/entities.js'
import type { WorldInternals } from '../../../kernel/world/world.js'
import { pathOf } from '../declared-tree.js'
import type { Declared, Jsx } from '../declared.js'
import type { TreeBinding } from '../tree-binding.js'
import type { OpenReport } from './report.js'

/** An entity that needs another parent. */
interface Move {
  readonly entity: Entity
  readonly parent: Declared | undefined
  /** Whether it stays where it is in the world, because play put it there. Otherwise its Transform stays as declared. */
  readonly keepsPose: boolean
}

/** Destroys the entities that the game no longer declares, moves those that have another parent, and makes new ones. */
export function updateEntities(world: WorldInternals, jsx: Jsx, binding: TreeBinding, report: OpenReport): void {
  if (binding.isUnchanged) return
  const { mounted, saved, savedTree, missing } = binding
  const dropped = new Set(missing.map((position) => savedTree.entities[position]))
  const moves = findMoves(world, binding, dropped, report)
  const added = mounted.nodes.flatMap((_, at) => (binding.pairs[at] < 0 ? at : []))
  for (const position of missing) report.dropped.push(pathOf(saved.nodes, position))
  for (const at of added) report.added.push(pathOf(mounted.nodes, at))
  for (const at of binding.ambiguous) report.ambiguous.push(pathOf(mounted.nodes, at))

  // A new parent may have yet to be made, and an old one is about to go.
  for (const move of moves) reparent(world, move, undefined)
  for (const entity of dropped) world.destroy(entity)
  jsx.recreate(added.map((at) => mounted.nodes[at].handle))
  jsx.flush()
  for (const move of moves) if (move.parent) reparent(world, move, move.parent.entity)
}

function findMoves(
  world: WorldInternals,
  binding: TreeBinding,
  dropped: ReadonlySet<Entity>,
  report: OpenReport,
): Move[] {
  const { mounted, saved, savedTree, pairs } = binding
  const transforms = world.registry.base.table
  const positionBit = transforms.slotNamed.get('position')!.writtenBit
  return mounted.nodes.flatMap(({ handle, parent: above }, at) => {
    const { entity } = handle
    if (pairs[at] < 0 || entity === 0) return []
    const oldAbove = saved.nodes[pairs[at]].parent
    const actual = world.parent(entity)
    const isWhereDeclared = actual === savedTree.entities[oldAbove]
    const hasOtherParent = above < 0 ? oldAbove >= 0 : pairs[above] < 0 || pairs[above] !== oldAbove
    if (isWhereDeclared ? !hasOtherParent : !dropped.has(actual ?? 0)) return []
    report.changed.push(`${pathOf(mounted.nodes, at)} parent`)
    const keepsPose = !isWhereDeclared || (transforms.written[handle.index] & positionBit) !== 0
    return { entity, parent: mounted.nodes[above]?.handle, keepsPose }
  })
}

function reparent(world: WorldInternals, { entity, keepsPose }: Move, parent: Entity | undefined): void {
  if (!world.isAlive(entity) || (parent !== undefined && !world.isAlive(parent))) return
  if (keepsPose) return world.reparent(entity, parent)
  const { entities, hierarchy } = world
  const index = entities.indexOf(entity)
  hierarchy.detach(index)
  if (parent !== undefined) hierarchy.attach(index, entities.indexOf(parent))
  hierarchy.version++
  world.registry.base.markChanged(index)
  world.teleported.add(index)
}
