import { Camera, Entity, MeshRenderer, Transform } from 'playset'
import { Fragment, type ReactNode } from 'react'
import { BoxGeometry, MeshPhongMaterial } from 'three'
import { CUBE_CAMERA, cubeStart, cubeVelocity, times } from '../harness/cube-field.js'
import { Drift } from '../harness/drift.js'
import { collectGarbage, heapInUse, race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { fiberRig, gameRig, type Rig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

const COUNT = 10_000
const geometry = new BoxGeometry()
const material = new MeshPhongMaterial()

const entity = (n: number): ReactNode => (
  <Entity key={n}>
    <Transform position={cubeStart(n)} />
    <MeshRenderer shape="box" />
  </Entity>
)

const drifter = (n: number): ReactNode => (
  <Entity key={n}>
    <Transform position={cubeStart(n)} />
    <MeshRenderer shape="box" />
    <Drift velocity={cubeVelocity(n)} />
  </Entity>
)

const mesh = (n: number): ReactNode => <mesh key={n} position={cubeStart(n)} geometry={geometry} material={material} />

/** Under one new parent, as a level is. React is superlinear in siblings put into a parent that is already mounted. */
function Level({ cube }: { cube: (n: number) => ReactNode }): ReactNode {
  return <Fragment>{times(COUNT, cube)}</Fragment>
}

/** Times the render and the commit. */
function mounting(rig: Rig, cube: (n: number) => ReactNode, count: () => number) {
  const run = (): void => rig.show(<Level cube={cube} />)
  function rest(): void {
    rig.show(null)
    collectGarbage()
  }
  /** In kB for each cube, once what is made only for the first level is there. */
  function weigh(): number {
    rest()
    // React keeps the last tree until the next commit.
    rig.show(false)
    const before = heapInUse()
    run()
    return (heapInUse() - before) / COUNT / 1000
  }
  return { run, rest, weigh, count }
}

const openEntities = onOwnPage('Playset', async () => {
  const rig = await gameRig(null)
  return mounting(rig, entity, () => rig.world.query(MeshRenderer).count)
})

const openMeshes = onOwnPage('fiber', async () => {
  const rig = await fiberRig(null, CUBE_CAMERA)
  return mounting(rig, mesh, () => rig.state.scene.getObjectsByProperty('type', 'Mesh').length)
})

/** All that a drawn game holds, in kB for each of its entities. Columns count in full, though a third is never written. */
async function weighWholeGame(): Promise<number> {
  const before = heapInUse()
  const rig = await gameRig(<Level cube={drifter} />, { capacity: COUNT * 1.5 })
  rig.world.spawn(Camera, [Transform, { position: CUBE_CAMERA }])
  if (rig.verifyThenStub() === 0) throw new Error('A contender drew nothing.')
  return (heapInUse() - before) / COUNT / 1000
}

export default async function mount(): Promise<Row[]> {
  const contenders = { playset: await openEntities(), meshes: await openMeshes() }
  await race(contenders, { warmUp: 0, samples: 3, runsPerSample: 1 })
  const ms = await race(contenders, { warmUp: 0, samples: 15, runsPerSample: 1 })
  const kB = await askEach(contenders, 'weigh')
  checkEqual('cubes mounted', await askEach(contenders, 'count'))
  const against = 'fiber meshes'
  return [
    {
      work: 'Mount 10,000 JSX entities of two tags',
      unit: 'ms',
      playset: ms.playset,
      against,
      value: ms.meshes,
      atLeast: 1,
    },
    { work: 'Heap that mounting one of them adds', unit: 'kB', playset: kB.playset, against, value: kB.meshes },
    {
      work: 'Memory of a drawn JSX entity of three tags, with its columns and instance',
      unit: 'kB',
      playset: await weighWholeGame(),
      atMost: 2.25,
    },
  ]
}
