import { Camera, Entity, MeshRenderer, Transform } from 'playset'
import type { ReactNode } from 'react'
import { CUBE_CAMERA, cubeStart, cubeVelocity, times } from '../harness/cube-field.js'
import { Drift } from '../harness/drift.js'
import { collectGarbage, garbageOf, heapInUse, race, type Contender } from '../harness/measure.js'
import { gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// The same cubes from JSX at the usual size and at ten times that, in worlds whose capacity grows alike.
//
// The ratio for mounting varies more than the others, because the heap grows by hundreds of megabytes while it is
// timed.

function Field({ count }: { count: number }): ReactNode {
  return times(count, (n) => (
    <Entity key={n}>
      <Transform position={cubeStart(n)} />
      <MeshRenderer shape="box" />
      <Drift velocity={cubeVelocity(n)} />
    </Entity>
  ))
}

async function field(count: number) {
  const before = heapInUse()
  const rig = await gameRig(<Field count={count} />, { capacity: count * 1.5 })
  const { world } = rig
  world.spawn(Camera, [Transform, { position: CUBE_CAMERA }])
  if (rig.verifyThenStub() === 0) throw new Error('A contender drew nothing.')
  const megabytes = (heapInUse() - before) / 1e6
  const mounting: Contender = {
    run: () => rig.show(<Field count={count} />),
    rest() {
      rig.show(null)
      collectGarbage()
    },
  }
  const churning: Contender = { run: () => times(count, () => world.spawn(Drift)).forEach((e) => world.destroy(e)) }
  return { rig, megabytes, mounting, churning }
}

export default async function scaling(): Promise<Row[]> {
  const [usual, tenfold] = [await field(10_000), await field(100_000)]
  const frame = await race({ usual: usual.rig, tenfold: tenfold.rig }, { warmUp: 200, samples: 15 })
  const garbage = { usual: garbageOf(usual.rig), tenfold: garbageOf(tenfold.rig) }
  const mount = await race(
    { usual: usual.mounting, tenfold: tenfold.mounting },
    { warmUp: 0, samples: 5, runsPerSample: 1 },
  )
  const [few, many] = [usual, tenfold].map(({ rig }) => rig.world.query(Drift).count)
  checkEqual('cubes mounted', { usual: few * 10, tenfold: many })
  for (const { rig } of [usual, tenfold]) rig.show(null)
  const churn = await race(
    { usual: usual.churning, tenfold: tenfold.churning },
    { warmUp: 5, samples: 11, runsPerSample: 1 },
  )

  const row = (work: string, unit: string, figures: Record<'usual' | 'tenfold', number>): Row => ({
    work,
    unit,
    playset: figures.tenfold,
    against: '10k',
    value: figures.usual,
    atMost: 15,
  })
  return [
    row('Frame of 100k cubes moved through columns', 'ms', frame),
    { ...row('Frame of 100k cubes moved through columns: garbage', 'B', garbage), atMost: 2 },
    row('Memory of 100k cubes from JSX', 'MB', { usual: usual.megabytes, tenfold: tenfold.megabytes }),
    row('Mount 100k entities from JSX', 'ms', mount),
    row('Spawn and destroy 100k entities with default values', 'ms', churn),
  ]
}
