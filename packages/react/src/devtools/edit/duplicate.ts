import type { Entity } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Hidden } from '../../render/view/hidden.js'
import type { SavedPart } from './parts.js'
import { checkRoom, createBare, fill, moveToRank, rankOf, saveSubtree } from './subtree.js'

/** Copies a subtree to just after itself. References within it lead to the copies. */
export function duplicate(world: WorldInternals, root: Entity): Entity {
  const subtree = saveSubtree(world, root)
  checkRoom(world, subtree.length)
  const copies = new Map<unknown, Entity>()
  for (const saved of subtree)
    copies.set(saved.entity, createBare(world, saved, copies.get(saved.parent) ?? saved.parent))
  const copy = copies.get(root)!
  const { name } = subtree[0]
  if (name !== undefined) world.setName(copy, freeName(world, name))
  moveToRank(world, copy, rankOf(world, root) + 1)

  const copyPart = ([component, values]: SavedPart): SavedPart => {
    const fields = Object.entries(values).map(([field, value]) => {
      const { kind } = component.fields[field]
      return [field, kind === 'entity' || kind === 'target' ? (copies.get(value) ?? value) : copyData(value)]
    })
    return [component, Object.fromEntries(fields)]
  }
  for (const { entity, parts } of subtree) {
    // Only the JSX that hid the original would ever show it again.
    fill(world, copies.get(entity)!, parts.filter(([component]) => component.name !== Hidden.name).map(copyPart))
  }
  return copy
}

/** "crate", or else "crate 2", "crate 3" and so on. */
export function freeName(world: WorldInternals, wanted: string): string {
  const stem = wanted.replace(/ \d+$/, '')
  let name = wanted
  for (let count = 2; world.find(name) !== undefined; count++) name = `${stem} ${count}`
  return name
}

/** Arrays and plain objects are copied. Anything else, such as a three.js material, is shared. */
function copyData(value: unknown, seen: Map<unknown, unknown> = new Map()): unknown {
  const isPlain = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  if (!isPlain && !Array.isArray(value)) return value
  if (seen.has(value)) return seen.get(value)
  const copy = (isPlain ? { ...value } : [...(value as unknown[])]) as Record<string, unknown>
  seen.set(value, copy)
  for (const key of Object.keys(copy)) copy[key] = copyData(copy[key], seen)
  return copy
}
