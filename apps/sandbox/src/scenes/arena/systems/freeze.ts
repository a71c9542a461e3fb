import { CharacterBody, Freeze, NavAgent, type Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'

/** A pause holds the whole fight still. Once it is over, everyone stops walking, but their clips play on. */
export function freeze({ world }: Tick): void {
  const { screen } = world.resource(Flow)
  world.resource(Freeze).active = screen === 'paused'
  if (screen !== 'over') return
  for (const hero of world.query(CharacterBody).entities) world.set(hero, CharacterBody, { velocity: 0 })
  world.query(NavAgent).each((_, agent) => (agent.speed = 0))
}
