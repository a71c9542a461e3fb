import RAPIER from '@dimforge/rapier2d-compat'
import { race } from '../harness/measure.js'
import { enemySpots, flatbushFinder, playsetFinder, type Question } from '../harness/neighbour-finders.js'
import { circleField, flatbushPairs, playsetPairs, quadtreePairs, rapierPairs } from '../harness/pair-finders.js'
import { checkEqual, type Row } from '../harness/row.js'

const COUNT = 5000

async function againstPeers(layout: string, isClumped: boolean): Promise<Row[]> {
  const playset = playsetPairs(circleField(COUNT, isClumped))
  const peers = {
    flatbush: flatbushPairs(circleField(COUNT, isClumped)),
    'quadtree-ts': quadtreePairs(circleField(COUNT, isClumped)),
    'Rapier 2D': rapierPairs(circleField(COUNT, isClumped)),
  }
  const ms = await race({ playset, ...peers }, { warmUp: 150, samples: 21 })
  checkEqual('pairs', { playset: playset.pairs, flatbush: peers.flatbush.pairs, quadtree: peers['quadtree-ts'].pairs })
  // Rapier works in 32-bit floats.
  checkEqual('pairs', { playset: playset.pairs, rapier: peers['Rapier 2D'].pairs }, 0.003)
  const work = `Tick of 5,000 moving shapes with events, ${layout}`
  return (Object.keys(peers) as (keyof typeof peers)[]).map((against) => ({
    work,
    unit: 'ms',
    playset: ms.playset,
    against,
    value: ms[against],
    atLeast: 2.5,
  }))
}

async function tenfold(): Promise<Row> {
  const [few, many] = [COUNT, COUNT * 10].map((count) => playsetPairs(circleField(count, false)))
  const ms = await race({ few, many }, { warmUp: 60, samples: 21 })
  checkEqual('pairs per shape', { few: few.pairs * 10, many: many.pairs }, 0.1)
  const work = 'Tick of 50,000 moving shapes at the same density'
  return { work, unit: 'ms', playset: ms.many, against: '5,000', value: ms.few, atMost: 15 }
}

async function oneQueryEach(question: Question): Promise<Row> {
  const spots = enemySpots()
  const [playset, flatbush] = [playsetFinder(spots, question), flatbushFinder(spots, question)]
  const ms = await race({ playset, flatbush }, { warmUp: 60, samples: 21 })
  checkEqual(`the answers to ${question}`, { playset: playset.total, flatbush: flatbush.total }, 1e-3)
  const work = `Tick of 2,000 enemies with one ${question} each`
  return { work, unit: 'ms', playset: ms.playset, against: 'flatbush', value: ms.flatbush }
}

export default async function pairs(): Promise<Row[]> {
  await RAPIER.init()
  return [
    ...(await againstPeers('even', false)),
    ...(await againstPeers('clumped', true)),
    await tenfold(),
    { ...(await oneQueryEach('overlap')), atMost: 1 },
    await oneQueryEach('raycast'),
  ]
}
