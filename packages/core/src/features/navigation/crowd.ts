import { ARRIVED, AT_END, CONTENDS, DEFLECTED, HAS_GOAL, STALLED, type AgentTable } from './agent-table.js'
import { Neighbours } from './neighbours.js'

/** A follower comes as close as this share of the two radii. The overlap pushes those ahead of it apart. */
export const MIN_SPACING = 0.88
/** The share of an overlap, or of a gap, that is closed in one tick. */
const STIFFNESS = 0.3
/**
 * How strongly an overlap moves an agent sideways: when the other agent is ahead of it, and when that one is behind.
 */
const SIDESTEP_AHEAD = 0.4
const SIDESTEP_BEHIND = 2
/** A follower assumes that the agent ahead repeats this share of its last step. More makes a large crowd swirl. */
const FOLLOW_SHARE = 0.8
/** How many times a step is clamped against the agents ahead. */
const PASSES = 4
/** The share of its last step that a deflected agent keeps. */
const INERTIA = 0.6
/** A deflected agent stands still rather than take less than this share of its longest step. */
const STANDSTILL = 0.025
/** An agent that is passing another has stalled if its last step made less than this share of full headway. */
const STALL = 0.2
/** In a dense pile, this many neighbours are enough to find the way out. */
const MAX_NEIGHBOURS = 16

/** `Math.max(0, value)` without its branches, which a crowd would mispredict. */
const positive = (value: number): number => (value + Math.abs(value)) / 2

/**
 * Keeps agents apart. Each yields to those with a shorter path, and can push them only sideways. So no pressure builds
 * up: a crowd spreads round its goal, and does not jam in a doorway. It counts on agents that can overlap a little
 * and have room to pass, and leaves the rest to `RightOfWay`.
 */
export class Crowd {
  readonly #neighbours = new Neighbours()
  /** For each agent ahead: the direction to it, and the longest step allowed in that direction. */
  readonly #limits = new Float64Array(MAX_NEIGHBOURS * 3)

  /** It is one long loop with its columns in local variables, since this is the costliest part of a crowd's tick. */
  adjustSteps(agents: AgentTable): void {
    const neighbours = this.#neighbours
    neighbours.sort(agents, agents.radius)
    const { x, y, radius, distance, maxStep, goalX, goalY, lastStepX, lastStepY, traits } = agents
    const { found, rows } = neighbours
    const limits = this.#limits
    // Any order gives the same steps. In cell order, an agent's neighbours are still in the processor's cache.
    for (let place = 0; place < neighbours.count; place++) {
      const row = rows[place]
      const count =
        maxStep[row] === 0 || traits[row] & CONTENDS ? 0 : Math.min(neighbours.search(place), MAX_NEIGHBOURS)
      if (count === 0) continue
      const ownX = x[row]
      const ownY = y[row]
      const ownGoalX = goalX[row]
      const ownGoalY = goalY[row]
      const ownRadius = radius[row]
      const ownDistance = distance[row]
      const hasGoal = (traits[row] & HAS_GOAL) !== 0
      const headingX = agents.headingX[row]
      const headingY = agents.headingY[row]
      let stepX = agents.stepX[row]
      let stepY = agents.stepY[row]
      let end = 0
      for (let i = 0; i < count; i++) {
        const other = found[i]
        let toX = x[other] - ownX
        let toY = y[other] - ownY
        const apart = Math.sqrt(toX * toX + toY * toY)
        if (apart === 0) {
          // Two agents on one spot part in a direction made from their rows, so that it differs from pair to pair.
          toX = (((row + other) * 7) % 11) - 5.5
          toY = (((row + other) * 5) % 13) - 6.5
        }
        const scale = apart > 0 ? 1 / apart : (row < other ? 1 : -1) / Math.sqrt(toX * toX + toY * toY)
        toX *= scale
        toY *= scale
        const touch = ownRadius + radius[other]
        const overlap = positive(touch - apart) * STIFFNESS
        const leaving = positive(lastStepX[other] * toX + lastStepY[other] * toY)
        const isItsGoal = x[other] === ownGoalX && y[other] === ownGoalY
        const isAlongside = goalX[other] === ownGoalX && goalY[other] === ownGoalY
        if (!hasGoal || !(isItsGoal || isAlongside)) {
          // An agent with another goal is passed, and never queued behind.
          const closing = Math.max(0, stepX * toX + stepY * toY - leaving)
          const side = headingX * toY - headingY * toX < -0.01 ? -closing : closing
          const back = overlap + closing * (apart < touch * MIN_SPACING ? 0.9 : 0.7)
          stepX += toY * side - toX * back
          stepY -= toX * side + toY * back
          const headway = lastStepX[row] * headingX + lastStepY[row] * headingY
          if (hasGoal && !(traits[row] & AT_END) && headway < maxStep[row] * STALL) traits[row] |= STALLED
          continue
        }
        // No branch from here on: who is ahead is too random to predict.
        const isNearer = +(distance[other] < ownDistance) | (+(distance[other] === ownDistance) & +(other < row))
        const isAhead = +isItsGoal | +(maxStep[other] === 0) | isNearer
        const across =
          (toX * headingY - toY * headingX) * overlap * (isAhead * SIDESTEP_AHEAD + (1 - isAhead) * SIDESTEP_BEHIND)
        stepX -= headingY * across
        stepY += headingX * across
        limits[end] = toX
        limits[end + 1] = toY
        limits[end + 2] = leaving * FOLLOW_SHARE + (apart - touch * MIN_SPACING) * STIFFNESS
        end += isAhead * 3
      }
      // The last limit applied wins. If all agents used the same order, a waiting crowd would drift to one side.
      const first = row & 1 ? end - 3 : 0
      const onward = row & 1 ? -3 : 3
      for (let passes = end > 3 ? PASSES : 1, isHeld = 1; passes > 0 && isHeld; passes--) {
        isHeld = 0
        for (let at = first; at >= 0 && at < end; at += onward) {
          const excess = positive(stepX * limits[at] + stepY * limits[at + 1] - limits[at + 2])
          stepX -= limits[at] * excess
          stepY -= limits[at + 1] * excess
          isHeld |= +(excess > 0)
        }
      }
      if (stepX === agents.stepX[row] && stepY === agents.stepY[row]) continue
      stepX += (lastStepX[row] - stepX) * INERTIA
      stepY += (lastStepY[row] - stepY) * INERTIA
      const length = Math.sqrt(stepX * stepX + stepY * stepY)
      const least = Math.min(maxStep[row], ownRadius / 4) * STANDSTILL * (traits[row] & ARRIVED ? 2 : 1)
      const share = length < least ? 0 : Math.min(1, maxStep[row] / length)
      agents.stepX[row] = stepX * share
      agents.stepY[row] = stepY * share
      traits[row] |= DEFLECTED
    }
  }
}
