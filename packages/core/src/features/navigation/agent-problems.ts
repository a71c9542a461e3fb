import type { AgentReader } from './agent-reader.js'

/** No position, size or speed may be larger. */
export const LIMIT = 1e15

/** What is wrong with the agent that was just read, and the fix. It completes "The NavAgent of entity 7 has ...". */
export function problemWith(reader: AgentReader, index: number, hasGoal: boolean): string | undefined {
  const { columns, place, goal, radius } = reader
  const { x, y, z } = columns.knockback
  const speed = columns.speed[index]
  if (!(Math.abs(place.x) + Math.abs(place.y) < LIMIT)) {
    return `the position (${place.x}, ${place.y}), so it stands still. Look for a division by zero.`
  }
  if (!(Math.abs(x[index] + y[index] + z[index]) < LIMIT)) {
    return `the knockback (${x[index]}, ${y[index]}, ${z[index]}), so it stands still. Look for a division by zero.`
  }
  if (!(radius > 0 && radius < LIMIT)) return `the radius ${radius}, so it stands still. Give a number from 0 up.`
  if (!(speed >= 0 && speed < LIMIT)) return `the speed ${speed}, so it stands still. Give a number from 0 up.`
  if (!hasGoal || Math.abs(goal.x) + Math.abs(goal.y) < LIMIT) return undefined
  const fix = 'Give a destination such as [x, y, z], or a target whose position is finite.'
  return `the goal (${goal.x}, ${goal.y}), so it stands still. ${fix}`
}
