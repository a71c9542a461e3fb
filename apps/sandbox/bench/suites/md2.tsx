import { Animator, Camera, Entity, Md2Character, Transform } from 'playset'
import type { ReactNode } from 'react'
import skinUrl from '../../../../assets/characters/goblin/goblin.pcx?url'
import modelUrl from '../../../../assets/characters/goblin/tris.md2?url'
import { times } from '../harness/cube-field.js'
import { cameraFor, clipOf, loadThreeCrowd, Mixers, placeOf, SCALE, startOf } from '../harness/goblin-crowd.js'
import { watchGpuMemory } from '../harness/gpu-memory.js'
import { garbageOf, nextTask, race } from '../harness/measure.js'
import { fiberRig, gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// A short model saves fewer GPU bytes than a long one. Playset's keyframes are 19 times smaller than three's, but each
// character also takes 124 bytes of instance data, which three sends as uniforms with every draw. The frame of 1,000
// characters is so short that noise moves its ratio to either side of the target.

const COUNT = 1000

const crowd = (count: number, src: string = modelUrl): ReactNode => (
  <>
    <Entity>
      <Transform position={cameraFor(count)} />
      <Camera />
    </Entity>
    {times(count, (n) => (
      <Entity key={n}>
        <Transform position={placeOf(n, count)} />
        <Md2Character src={src} skin={skinUrl} scale={SCALE} origin={[0, 0, 0]} />
        <Animator clip={clipOf(n)} time={startOf(n)} />
      </Entity>
    ))}
  </>
)

/** The goblin, whose frames end its file, with the last one repeated. At 198 its clips would be a Quake 2 player's. */
async function playerSizedModel(): Promise<string> {
  const FRAMES = 197
  const [FRAME_SIZE, FRAME_COUNT, COMMANDS_OFFSET, END_OFFSET] = [4, 10, 15, 16]
  const bytes = await (await fetch(modelUrl)).arrayBuffer()
  const header = new Int32Array(bytes, 0, 17)
  const added = times(FRAMES - header[FRAME_COUNT], () => bytes.slice(-header[FRAME_SIZE]))
  header[FRAME_COUNT] = FRAMES
  header[COMMANDS_OFFSET] = header[END_OFFSET] = bytes.byteLength + added.length * header[FRAME_SIZE]
  return URL.createObjectURL(new Blob([bytes, ...added]))
}

/** The KiB on the GPU, skin aside, of both crowds of one model. */
async function gpuBytesOf(src: string): Promise<{ playset: number; value: number }> {
  const rigs = [
    await gameRig(crowd(COUNT, src)),
    await fiberRig(<Mixers {...await loadThreeCrowd(COUNT, src)} />, cameraFor(COUNT)),
  ]
  const meters = rigs.map(({ context }) => watchGpuMemory(context))
  checkEqual('pixels covered', { playset: rigs[0].verifyThenStub(), three: rigs[1].verifyThenStub() }, 0.02)
  return { playset: meters[0]().other / 1024, value: meters[1]().other / 1024 }
}

/** Weighted by position, so that two characters cannot trade times unnoticed. */
const checksum = (clipTimes: number[]): number => clipTimes.reduce((sum, time, n) => sum + time * (n + 1), 0)

export default async function md2(): Promise<Row[]> {
  const threeCrowd = await loadThreeCrowd(COUNT)
  const three = await fiberRig(<Mixers {...threeCrowd} />, cameraFor(COUNT))
  const playset = await gameRig(crowd(COUNT))
  const tenfold = await gameRig(crowd(COUNT * 10))
  const [ourMemory, theirMemory] = [playset, three].map(({ context }) => watchGpuMemory(context))
  const pixels = { playset: playset.verifyThenStub(), three: three.verifyThenStub() }
  checkEqual('pixels covered', pixels, 0.02)
  // Ten times as many goblins, each a tenth of the area.
  checkEqual('pixels covered', { playset: pixels.playset, tenfold: tenfold.verifyThenStub() }, 0.1)

  // The skin holds no clock, so it arrives some frames in.
  for (let frame = 0; frame < 1000 && ourMemory().images === 0; frame++) {
    for (const rig of [playset, three, tenfold]) rig.run()
    await nextTask()
  }

  const ms = await race({ playset, three, tenfold })
  const { world } = playset
  checkEqual(
    'clip times',
    {
      playset: checksum(world.query(Animator).entities.map((goblin) => world.get(goblin, Animator).time)),
      three: checksum(threeCrowd.actions.map((action) => action.time)),
    },
    1e-4,
  )
  const [ours, theirs] = [ourMemory(), theirMemory()]
  checkEqual('bytes of skin', { playset: ours.images, three: theirs.images })
  await race({ playset, tenfold }, { warmUp: 1000, samples: 1 })

  const work = 'Frame of 1,000 MD2 characters'
  const against = 'MD2Loader and mixers'
  const onGpu = { unit: 'KiB', against }
  return [
    { work, unit: 'ms', playset: ms.playset, against, value: ms.three, atLeast: 30 },
    { work: `${work}: draws`, unit: '', playset: playset.draws, atMost: 1 },
    { work: `${work}: garbage`, unit: 'B', playset: garbageOf(playset), against, value: garbageOf(three) },
    {
      work: '1,000 goblins of 55 frames on the GPU, without the skin',
      playset: ours.other / 1024,
      value: theirs.other / 1024,
      atLeast: 15,
      ...onGpu,
    },
    {
      work: 'The same with 197 frames, about a Quake 2 player',
      ...(await gpuBytesOf(await playerSizedModel())),
      atLeast: 15,
      ...onGpu,
    },
    {
      work: '1,000 goblins of 55 frames on the GPU, with the skin',
      playset: (ours.other + ours.images) / 1024,
      value: (theirs.other + theirs.images) / 1024,
      ...onGpu,
    },
    {
      work: 'Frame of 10,000 MD2 characters',
      unit: 'ms',
      playset: ms.tenfold,
      against: '1,000',
      value: ms.playset,
      atMost: 12,
    },
    {
      work: 'Frame of 10,000 MD2 characters: garbage',
      unit: 'B',
      playset: garbageOf(tenfold),
      against: '1,000',
      value: garbageOf(playset),
    },
  ]
}
