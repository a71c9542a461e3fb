import type { Solid } from './solids.js'

/** Joins rects that form a larger one: along rows, then across them. Changes the solids that it is given. */
export function mergeRects(solids: readonly Solid[]): Solid[] {
  const rects = solids.filter(({ shape }) => shape === 'rect')
  rects.sort((a, b) => Number(a.oneWay) - Number(b.oneWay) || a.minY - b.minY || a.maxY - b.maxY || a.minX - b.minX)
  const rows = joinRuns(rects, extendRow)
  rows.sort((a, b) => Number(a.oneWay) - Number(b.oneWay) || a.minX - b.minX || a.maxX - b.maxX || a.minY - b.minY)
  return [...joinRuns(rows, extendColumn), ...solids.filter(({ shape }) => shape !== 'rect')]
}

/** `extend` grows a run by the next rect if it can, and says whether it did. */
function joinRuns(rects: readonly Solid[], extend: (run: Solid, next: Solid) => boolean): Solid[] {
  const runs: Solid[] = []
  for (const rect of rects) if (runs.length === 0 || !extend(runs[runs.length - 1], rect)) runs.push(rect)
  return runs
}

function extendRow(run: Solid, next: Solid): boolean {
  if (run.oneWay !== next.oneWay || run.minY !== next.minY || run.maxY !== next.maxY || next.minX > run.maxX) {
    return false
  }
  run.maxX = Math.max(run.maxX, next.maxX)
  return true
}

/** One-way rects stay apart, since the top of each is a place to stand. */
function extendColumn(run: Solid, next: Solid): boolean {
  if (run.oneWay || next.oneWay || run.minX !== next.minX || run.maxX !== next.maxX || next.minY > run.maxY) {
    return false
  }
  run.maxY = Math.max(run.maxY, next.maxY)
  return true
}
