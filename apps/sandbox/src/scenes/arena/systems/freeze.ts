import { Animator, CharacterBody, NavAgent, type Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'

/** Off the playing screen, stops what the framework would go on moving. The systems of play set the speeds anew. */
export function freeze({ world }: Tick): void {
  const { screen } = world.resource(Flow)
  const animators = world.query(Animator)
  const { speed } = animators.columns(Animator)
  const pace = screen === 'paused' ? 0 : 1
  const { indices } = animators
  for (let n = 0; n < indices.length; n++) speed[indices[n]] = pace
  if (screen === 'playing') return

  for (const body of world.query(CharacterBody).entities) world.set(body, CharacterBody, { velocity: 0 })
  const agents = world.query(NavAgent)
  const { speed: agentSpeed, knockback } = agents.columns(NavAgent)
  for (const i of agents.indices) agentSpeed[i] = knockback.x[i] = knockback.z[i] = 0
}
