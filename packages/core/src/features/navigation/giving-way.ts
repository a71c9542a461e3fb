import { DEFLECTED, type AgentTable } from './agent-table.js'
import type { Contacts } from './contacts.js'
import { BLOCKED, type StepLimiter } from './step-limiter.js'

/** While a pusher is stuck, the way to make room for it changes after this many ticks, so that no pattern lasts. */
const PATIENCE = 32

/** The ways to make room, in the order to try them: away and out of the lane, straight away, and along the lane. */
type Ways = readonly ('aside' | 'away' | 'along')[]
const USUAL: Ways = ['aside', 'away']
/** Two that are wedged side by side come apart only along the lane. */
const WEDGED: Ways = ['aside', 'away', 'along']
const BACK_FIRST: Ways = ['away', 'along']
/** Where a pack is so tight that the pushes go round in a ring, all of it has to move one way. */
const AS_ONE: Ways = ['along', 'away']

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
  const phase = Math.floor(agents.tick / PATIENCE)
  const ways = !isStuck ? USUAL : phase % 3 === 0 ? AS_ONE : (phase + row) % 4 === 0 ? BACK_FIRST : WEDGED
  if (!isStuck && stepX[row] * awayX + stepY[row] * awayY > maxStep[row] / 2) return true
  const length = Math.sqrt(stepX[pusher] * stepX[pusher] + stepY[pusher] * stepY[pusher])
  const laneX = stepX[pusher] / length
  const laneY = stepY[pusher] / length
  const side = laneX * (y[row] - y[pusher]) - laneY * (x[row] - x[pusher]) < 0 ? -1 : 1
  agents.traits[row] |= DEFLECTED
  for (let i = 0; i < ways.length; i++) {
    const aside = ways[i] === 'aside' ? side : 0
    step.x = ways[i] === 'along' ? laneX : awayX - laneY * aside
    step.y = ways[i] === 'along' ? laneY : awayY + laneX * aside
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
