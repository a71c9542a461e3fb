import type { IndexSet } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'

const warned = /* @__PURE__ */ new WeakSet<WorldInternals>()

/** Development only. Warns once per world of a written position that is no number, as its entity just vanishes. */
export function warnOfLostPosition(world: WorldInternals, written: IndexSet): void {
  if (warned.has(world)) return
  const [x, y, z] = world.registry.base.table.numbers('position')
  for (let i = 0; i < written.size; i++) {
    const index = written.items[i]
    const entity = world.entities.at[index]
    if (!entity || Number.isFinite(x[index] + y[index] + z[index])) continue
    warned.add(world)
    const position = `(${x[index]}, ${y[index]}, ${z[index]})`
    console.warn(
      `Playset: ${world.describe(entity)} is at ${position}, so it is not drawn. Look for a division by zero.`,
    )
    return
  }
}
