import { DEFLECTED, type AgentTable } from './agent-table.js'
import type { Contacts } from './contacts.js'
import { BLOCKED, type StepLimiter } from './step-limiter.js'

/** While a pusher is stuck, the way to make room for it changes after this many ticks, so that no pattern lasts. */
const PATIENCE = 32

/** Whether an agent got less than half of its longest step in the last tick. */
export function isHeldUp({ lastStepX, lastStepY, maxStep }: AgentTable, row: number): boolean {
  return Math.abs(lastStepX[row]) + Math.abs(lastStepY[row]) < maxStep[row] / 2
}

/**
 * Replaces an agent's step with one away from its contact `at`, the pusher, and out of that one's lane if there is
 * room. `step` must have the limits of the contacts that will not make room. Gives false if it is cornered.
 */
export function giveWay(agents: AgentTable, row: number, contacts: Contacts, at: number, step: StepLimiter): boolean {
  const { x, y, stepX, stepY, maxStep } = agents
  const pusher = contacts.rows[at]
  const awayX = -contacts.normalX[at]
  const awayY = -contacts.normalY[at]
  const isStuck = isHeldUp(agents, pusher)
  const skipsAside = isStuck && (Math.floor(agents.tick / PATIENCE) + row) % 4 === 0
  if (!isStuck && stepX[row] * awayX + stepY[row] * awayY > maxStep[row] / 2) return true
  const length = Math.sqrt(stepX[pusher] * stepX[pusher] + stepY[pusher] * stepY[pusher])
  const laneX = stepX[pusher] / length
  const laneY = stepY[pusher] / length
  const side = laneX * (y[row] - y[pusher]) - laneY * (x[row] - x[pusher]) < 0 ? -1 : 1
  agents.traits[row] |= DEFLECTED
  // It tries away and aside, and then straight away. If the two are wedged side by side, it goes along the lane.
  for (let attempt = +skipsAside; attempt < (isStuck ? 3 : 2); attempt++) {
    const aside = attempt === 0 ? side : 0
    step.x = attempt === 2 ? laneX : awayX - laneY * aside
    step.y = attempt === 2 ? laneY : awayY + laneX * aside
    const scale = maxStep[row] / step.length || 0
    step.x *= scale
    step.y *= scale
    step.limit(agents, row)
    if (!(step.length > maxStep[row] * BLOCKED)) continue
    stepX[row] = (step.x * maxStep[row]) / step.length
    stepY[row] = (step.y * maxStep[row]) / step.length
    return true
  }
  stepX[row] = stepY[row] = 0
  return false
}
