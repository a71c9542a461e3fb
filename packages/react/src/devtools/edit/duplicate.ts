import type { Entity } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Hidden } from '../../render/view/hidden.js'
import type { SavedComponent } from './saved-components.js'
import {
  checkCapacity,
  createWithoutComponents,
  addSavedComponents,
  moveToSiblingIndex,
  siblingIndexOf,
  saveSubtree,
} from './subtree.js'

/** Copies a subtree, and puts the copy right after it. References within the subtree lead to the copies. */
export function duplicate(world: WorldInternals, root: Entity): Entity {
  const subtree = saveSubtree(world, root)
  checkCapacity(world, subtree.length)
  const copies = new Map<unknown, Entity>()
  for (const saved of subtree)
    copies.set(saved.entity, createWithoutComponents(world, saved, copies.get(saved.parent) ?? saved.parent))
  const copy = copies.get(root)!
  const { name } = subtree[0]
  if (name !== undefined) world.setName(copy, freeName(world, name))
  moveToSiblingIndex(world, copy, siblingIndexOf(world, root) + 1)

  const copyComponent = ({ component, values }: SavedComponent): SavedComponent => {
    const fields = Object.entries(values).map(([field, value]) => {
      const { kind } = component.fields[field]
      return [field, kind === 'entity' || kind === 'target' ? (copies.get(value) ?? value) : value]
    })
    return { component, values: Object.fromEntries(fields) }
  }
  for (const { entity, components } of subtree) {
    // A copy is never hidden, since it has no JSX that would show it again.
    addSavedComponents(
      world,
      copies.get(entity)!,
      components.filter(({ component }) => component.name !== Hidden.name).map(copyComponent),
    )
  }
  return copy
}

/** A name that no entity has: "crate", or else "crate 2", "crate 3" and so on. */
export function freeName(world: WorldInternals, wanted: string): string {
  const stem = wanted.replace(/ \d+$/, '')
  let name = wanted
  for (let count = 2; world.find(name) !== undefined; count++) name = `${stem} ${count}`
  return name
}
