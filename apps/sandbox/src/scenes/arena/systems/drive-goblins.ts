import { Animator, NavAgent, turnTowards, type Tick } from 'playset'
import { Goblin } from '../state.js'

/** The units per second at which the clip `run` keeps a goblin's feet from sliding. */
const STRIDE_SPEED = 1.7
/** A faster goblin also swings faster. The slowest give her half a second to get away. */
const attackPace = (speed: number): number => Math.max(0.75, speed * 0.35)

/** Each goblin chases her, winds up when it gets there, and chases again. It uses columns, since a horde has thousands. */
export function driveGoblins({ world }: Tick): void {
  const goblins = world.query(Goblin, NavAgent, Animator)
  const { indices, entities } = goblins
  const { doing, speed } = goblins.columns(Goblin)
  const { speed: agentSpeed, velocity, arrived } = goblins.columns(NavAgent)
  const { speed: pace, finished } = goblins.columns(Animator)

  for (let n = 0; n < indices.length; n++) {
    const i = indices[n]
    if (doing[i] !== 'chasing') {
      agentSpeed[i] = 0
      if (doing[i] !== 'reeling') pace[i] = attackPace(speed[i])
      if (!finished[i]) continue
      doing[i] = 'chasing'
      world.set(entities[n], Animator, { clip: 'run', loop: true })
    } else if (arrived[i]) {
      doing[i] = 'winding-up'
      world.set(entities[n], Animator, { clip: 'attack', loop: false })
      turnTowards(world, entities[n], 'hero', Infinity)
    } else {
      agentSpeed[i] = speed[i]
      // In steps, since an animation that keeps its pace costs least. One that is held up treads on the spot.
      const strides = Math.sqrt(velocity.x[i] * velocity.x[i] + velocity.z[i] * velocity.z[i]) / STRIDE_SPEED
      pace[i] = Math.max(0.5, Math.round(strides * 4) / 4)
    }
  }
}
