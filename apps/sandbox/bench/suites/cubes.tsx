import { Instance, Instances } from '@react-three/drei'
import { useFrame } from '@react-three/fiber'
import { Camera, Entity, MeshRenderer, Transform, type EntityTick, type Tick, type World } from 'playset'
import { useRef, type ReactNode } from 'react'
import { BoxGeometry, MeshPhongMaterial, type Mesh, type Object3D } from 'three'
import { CUBE_CAMERA, cubeStart, cubeVelocity, times, type Triple } from '../harness/cube-field.js'
import { Drift } from '../harness/drift.js'
import { garbageOf, race } from '../harness/measure.js'
import { fiberRig, gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Every contender moves each cube on three axes once per frame. In the second half each also turns it about Y.
//
// Turning costs more than moving. A cube that only moves has just its translation redone. One that also turns needs its
// quaternion and its whole interpolated matrix, which drei does not interpolate at all.

const COUNT = 10_000
let renders = 0
let turning = false

function turn({ world, dt }: Tick): void {
  const drifting = world.query(Transform, Drift)
  const { rotation } = drifting.columns(Transform)
  for (let n = 0, { indices } = drifting; n < indices.length; n++) rotation.y[indices[n]] += dt
}

function SystemCube({ n }: { n: number }): ReactNode {
  renders++
  return (
    <Entity>
      <Transform position={cubeStart(n)} />
      <MeshRenderer shape="box" />
      <Drift velocity={cubeVelocity(n)} />
    </Entity>
  )
}

function UpdatingCube({ n }: { n: number }): ReactNode {
  const velocity = cubeVelocity(n)
  const move = ({ world, entity, dt }: EntityTick): void => {
    const { position, rotation } = world.get(entity, Transform)
    position.x += velocity[0] * dt
    position.y += velocity[1] * dt
    position.z += velocity[2] * dt
    if (turning) rotation.y += dt
  }
  return (
    <Entity onUpdate={move}>
      <Transform position={cubeStart(n)} />
      <MeshRenderer shape="box" />
    </Entity>
  )
}

const geometry = new BoxGeometry()
const material = new MeshPhongMaterial()

function moveObject({ position, rotation }: Object3D, velocity: Triple, dt: number): void {
  position.x += velocity[0] * dt
  position.y += velocity[1] * dt
  position.z += velocity[2] * dt
  if (turning) rotation.y += dt
}

function MeshCube({ n }: { n: number }): ReactNode {
  const mesh = useRef<Mesh>(null)
  const velocity = cubeVelocity(n)
  useFrame((_, dt) => moveObject(mesh.current!, velocity, dt))
  return <mesh ref={mesh} name="cube" position={cubeStart(n)} geometry={geometry} material={material} />
}

/** drei at its best: one `useFrame` for all. */
function InstancedCubes(): ReactNode {
  const cubes = useRef<Object3D[]>([])
  const velocities = times(COUNT, cubeVelocity)
  useFrame((_, dt) => cubes.current.forEach((cube, n) => moveObject(cube, velocities[n], dt)))
  return (
    <Instances limit={COUNT} geometry={geometry} material={material} frustumCulled={false}>
      {times(COUNT, (n) => (
        <Instance
          key={n}
          name="cube"
          position={cubeStart(n)}
          ref={(cube: Object3D) => void (cubes.current[n] = cube)}
        />
      ))}
    </Instances>
  )
}

const field = (Cube: (props: { n: number }) => ReactNode, count: number = COUNT): ReactNode => (
  <>
    <Entity>
      <Transform position={CUBE_CAMERA} />
      <Camera />
    </Entity>
    {times(count, (n) => (
      <Cube key={n} n={n} />
    ))}
  </>
)

type Pose = Record<'position' | 'rotation', { x: number; y: number; z: number }>
const checksum = (poses: Pose[]): number =>
  poses.reduce((sum, { position: p, rotation }) => sum + p.x ** 2 + p.y ** 2 + p.z ** 2 + rotation.y, 0)
const posesIn = (world: World): Pose[] => world.query(MeshRenderer).entities.map((cube) => world.get(cube, Transform))

export default async function cubes(): Promise<Row[]> {
  const system = await gameRig(field(SystemCube))
  const onUpdate = await gameRig(field(UpdatingCube))
  const meshes = await fiberRig(
    times(COUNT, (n) => <MeshCube key={n} n={n} />),
    CUBE_CAMERA,
  )
  const instances = await fiberRig(<InstancedCubes />, CUBE_CAMERA)
  const rigs = { system, onUpdate, meshes, instances }
  checkEqual(
    'pixels covered',
    Object.fromEntries(Object.entries(rigs).map(([name, rig]) => [name, rig.verifyThenStub()])),
    0.03,
  )

  renders = 0
  const ms = await race(rigs)
  turning = true
  const stopTurning = system.world.addSystem(turn)
  const turned = await race(rigs)
  turning = false
  stopTurning()
  checkEqual('where the cubes are', {
    system: checksum(posesIn(system.world)),
    onUpdate: checksum(posesIn(onUpdate.world)),
    meshes: checksum(meshes.state.scene.getObjectsByProperty('name', 'cube')),
    instances: checksum(instances.state.scene.getObjectsByProperty('name', 'cube')),
  })
  const rendersWhileMoving = renders

  const oneMesh = await fiberRig(<MeshCube n={5050} />, CUBE_CAMERA)
  oneMesh.verifyThenStub()
  await race({ oneMesh, system, onUpdate }, { warmUp: 1000, samples: 1 })

  const work = 'Frame of 10k moving cubes, by a system'
  const own = 'Frame of 10k moving cubes, each with onUpdate'
  const floor = { unit: 'B', against: 'one fiber mesh', value: garbageOf(oneMesh) }
  return [
    { work, unit: 'ms', playset: ms.system, against: 'fiber meshes', value: ms.meshes, atLeast: 10 },
    { work, unit: 'ms', playset: ms.system, against: 'drei Instances', value: ms.instances, atLeast: 5 },
    { work: `${work}: draws`, unit: '', playset: system.draws, atMost: 1 },
    { work: `${work}: React renders`, unit: '', playset: rendersWhileMoving, atMost: 0 },
    { work: `${work}: garbage`, playset: garbageOf(system), ...floor },
    { work: own, unit: 'ms', playset: ms.onUpdate, against: 'fiber meshes', value: ms.meshes, atLeast: 4 },
    { work: `${own}: garbage`, playset: garbageOf(onUpdate), ...floor },
    {
      work: `${work}, also turning`,
      unit: 'ms',
      playset: turned.system,
      against: 'fiber meshes',
      value: turned.meshes,
    },
    {
      work: `${work}, also turning`,
      unit: 'ms',
      playset: turned.system,
      against: 'drei Instances',
      value: turned.instances,
    },
    {
      work: `${own}, also turning`,
      unit: 'ms',
      playset: turned.onUpdate,
      against: 'fiber meshes',
      value: turned.meshes,
    },
  ]
}
