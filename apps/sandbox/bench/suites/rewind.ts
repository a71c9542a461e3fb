import { keepHistory, record } from 'playset'
import { race } from '../harness/measure.js'
import { playedArena } from '../harness/played-games.js'
import { checkEqual, type Row } from '../harness/row.js'

// Of two arenas in play, one is recorded, and keeps a history.
//
// About half of the added time is the hash each second and the snapshot every two, and a fifth is taking each tick's
// input. Fewer snapshots would make every seek slower.

/** A sample spans two seconds of ticks, so that each holds one snapshot and the median leaves none out. */
const ROUNDS = { warmUp: 600, samples: 61, runsPerSample: 120 }

export default async function rewind(): Promise<Row[]> {
  const plain = await playedArena()
  const kept = await playedArena()
  record(kept.world)
  const history = keepHistory(kept.world)
  const ms = await race({ plain, kept }, ROUNDS)
  checkEqual('ticks', { plain: plain.world.tick, kept: kept.world.tick }, 0.01)
  checkEqual('seconds kept', { wanted: 30, kept: (history.latest - history.earliest) / kept.world.tickRate })
  const { bytes } = history
  const stepBack = { run: () => void history.seek(kept.world.tick - 2) }
  const back = await race({ stepBack }, { warmUp: 60, samples: 7, runsPerSample: 60 })

  const work = 'Frame of the arena, recorded and with rewind on'
  return [
    { work, unit: 'ms', playset: ms.kept, against: 'with neither', value: ms.plain, atMost: 1.1 },
    { work: 'History of 30 seconds of the arena', unit: 'B', playset: bytes },
    { work: 'Going back two ticks in the arena', unit: 'ms', playset: back.stepBack },
  ]
}
