import { Animator, Camera, Entity, Md2Character, Transform } from 'playset'
import type { ReactNode } from 'react'
import skinUrl from '../../../../assets/characters/goblin/goblin.pcx?url'
import modelUrl from '../../../../assets/characters/goblin/tris.md2?url'
import { times } from '../harness/cube-field.js'
import { cameraFor, clipOf, loadThreeCrowd, Mixers, placeOf, SCALE, startOf } from '../harness/goblin-crowd.js'
import { watchGpuMemory } from '../harness/gpu-memory.js'
import { race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { fiberRig, gameRig, type Rig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Playset's keyframes are 19 times smaller than three's, but each character also takes instance data on the GPU, which
// three sends as uniforms with every draw.

const COUNT = 1000

const crowd = (count: number): ReactNode => (
  <>
    <Entity>
      <Transform position={cameraFor(count)} />
      <Camera />
    </Entity>
    {times(count, (n) => (
      <Entity key={n}>
        <Transform position={placeOf(n, count)} />
        <Md2Character src={modelUrl} skin={skinUrl} scale={SCALE} origin={[0, 0, 0]} />
        <Animator clip={clipOf(n)} time={startOf(n)} />
      </Entity>
    ))}
  </>
)

/** Weighted by position, so that two characters cannot trade times unnoticed. */
const checksum = (clipTimes: number[]): number => clipTimes.reduce((sum, time, n) => sum + time * (n + 1), 0)

/** Frames that pass while the skin is on its way. It holds no clock, and all contenders must run as many. */
const LOADING_FRAMES = 60

function crowdOn(rig: Rig, clipTimes: () => number[]) {
  const gpuMemory = watchGpuMemory(rig.context)
  async function loadSkin(): Promise<void> {
    for (let frame = 0; frame < LOADING_FRAMES; frame++) {
      rig.run()
      if (gpuMemory().images === 0) await new Promise((resolve) => setTimeout(resolve, 50))
    }
  }
  return Object.assign(rig, { gpuMemory, loadSkin, checksum: () => checksum(clipTimes()) })
}

const openPlayset = onOwnPage('Playset', async (count: number) => {
  const rig = await gameRig(crowd(count))
  const { world } = rig
  return crowdOn(rig, () => world.query(Animator).entities.map((goblin) => world.get(goblin, Animator).time))
})

const openThree = onOwnPage('three', async () => {
  const threeCrowd = await loadThreeCrowd(COUNT)
  const rig = await fiberRig(<Mixers {...threeCrowd} />, cameraFor(COUNT))
  return crowdOn(rig, () => threeCrowd.actions.map((action) => action.time))
})

export default async function md2(): Promise<Row[]> {
  const all = { playset: await openPlayset(COUNT), three: await openThree(), tenfold: await openPlayset(COUNT * 10) }
  const { playset, three, tenfold } = all
  const pixels = await askEach(all, 'verifyThenStub')
  checkEqual('pixels covered', { playset: pixels.playset, three: pixels.three }, 0.02)
  // Ten times as many goblins, each a tenth of the area.
  checkEqual('pixels covered', { playset: pixels.playset, tenfold: pixels.tenfold }, 0.1)
  await askEach(all, 'loadSkin')

  const ms = await race(all, { warmUp: 300, samples: 11, runsPerSample: 8, inFrames: true })
  checkEqual('clip times', await askEach({ playset, three }, 'checksum'), 1e-4)
  const [ours, theirs] = [await playset.ask('gpuMemory'), await three.ask('gpuMemory')]
  checkEqual('bytes of skin', { playset: ours.images, three: theirs.images })
  for (const contender of [playset, tenfold]) await contender.warmUp(1000)
  const garbage = await playset.garbage()

  const work = 'Frame of 1,000 animated MD2 characters'
  const tenfoldWork = 'Frame of 10,000 animated MD2 characters'
  const memory = 'GPU memory of 1,000 MD2 goblins of 55 frames'
  const against = 'MD2Loader and mixers'
  const onGpu = { unit: 'KiB', against }
  return [
    { work, unit: 'ms', playset: ms.playset, against, value: ms.three, atLeast: 30 },
    { work: `${work}: draws`, unit: '', playset: await playset.ask('draws'), atMost: 1 },
    { work: `${work}: garbage`, unit: 'B', playset: garbage, against, value: await three.garbage() },
    {
      work: `${memory}, without the skin`,
      playset: ours.other / 1024,
      value: theirs.other / 1024,
      atLeast: 15,
      ...onGpu,
    },
    {
      work: `${memory}, with the skin`,
      playset: (ours.other + ours.images) / 1024,
      value: (theirs.other + theirs.images) / 1024,
      ...onGpu,
    },
    { work: tenfoldWork, unit: 'ms', playset: ms.tenfold, against: '1,000', value: ms.playset, atMost: 12 },
    { work: `${tenfoldWork}: garbage`, unit: 'B', playset: await tenfold.garbage(), against: '1,000', value: garbage },
  ]
}
