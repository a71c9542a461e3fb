import { Flow } from '../../src/game-shell/flow.js'
import { garbageOf, race } from '../harness/measure.js'
import { playedArena, playedPlatformer } from '../harness/played-games.js'
import { checkEqual, type Row } from '../harness/row.js'

// A game makes more garbage than a steady frame does. In the arena about two fifths comes from three's renderer. The
// rest, in both games, is mostly particle bursts, ray casts and overlap queries.

export default async function games(): Promise<Row[]> {
  const played = { arena: await playedArena(), platformer: await playedPlatformer() }
  const ms = await race(played, { warmUp: 1200, samples: 15, runsPerSample: 60 })
  return (['arena', 'platformer'] as const).flatMap((name) => {
    const game = played[name]
    checkEqual('being played', { wanted: 1, [name]: Number(game.world.resource(Flow).screen === 'playing') })
    const work = `Frame of the ${name}, in play`
    return [
      { work, unit: 'ms', playset: ms[name] },
      { work: `${work}: draws`, unit: '', playset: game.rig.draws },
      { work: `${work}: garbage`, unit: 'B', playset: garbageOf(game) },
    ]
  })
}
