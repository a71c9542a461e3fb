import { Entity, MeshRenderer, Transform } from 'playset'
import { Fragment, type ReactNode } from 'react'
import { BoxGeometry, MeshPhongMaterial } from 'three'
import { CUBE_CAMERA, cubeStart, times } from '../harness/cube-field.js'
import { collectGarbage, race, type Contender } from '../harness/measure.js'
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

const mesh = (n: number): ReactNode => <mesh key={n} position={cubeStart(n)} geometry={geometry} material={material} />

/** Under one new parent, as a level is. React is superlinear in siblings put into a parent that is already mounted. */
function Level({ cube }: { cube: (n: number) => ReactNode }): ReactNode {
  return <Fragment>{times(COUNT, cube)}</Fragment>
}

/** Times the render and the commit. */
function mounting(rig: Rig, cube: (n: number) => ReactNode): Contender {
  return {
    run: () => rig.show(<Level cube={cube} />),
    rest: () => {
      rig.show(null)
      collectGarbage()
    },
  }
}

export default async function mount(): Promise<Row[]> {
  const game = await gameRig(null)
  const fiber = await fiberRig(null, CUBE_CAMERA)
  const contenders = { playset: mounting(game, entity), meshes: mounting(fiber, mesh) }
  await race(contenders, { warmUp: 0, samples: 3, runsPerSample: 1 })
  const ms = await race(contenders, { warmUp: 0, samples: 15, runsPerSample: 1 })
  checkEqual('cubes mounted', {
    playset: game.world.query(MeshRenderer).count,
    meshes: fiber.state.scene.getObjectsByProperty('type', 'Mesh').length,
  })
  const work = 'Mount 10k entities from JSX'
  return [{ work, unit: 'ms', playset: ms.playset, against: 'fiber meshes', value: ms.meshes, atLeast: 1 }]
}
