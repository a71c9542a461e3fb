import { IndexSet, type IndexSet as Rows } from '../../engine.js'
import type { ChangeLog } from '../../kernel/ecs/change-log.js'
const stops = /* @__PURE__ */ new WeakMap<Rows, () => void>()

export function addReader(changes: ChangeLog): IndexSet {
  const rows = new IndexSet(changes.capacity)
  stops.set(rows, changes.addReader({ receive: (changed) => rows.addAll(changed) }))
  return rows
}

export function removeReader(_changes: ChangeLog, rows: IndexSet): void {
  stops.get(rows)?.()
}
