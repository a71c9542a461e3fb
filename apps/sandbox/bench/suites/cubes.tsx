import { Instance, Instances } from '@react-three/drei'
import { useFrame } from '@react-three/fiber'
import { Camera, defineComponent, Entity, MeshRenderer, Transform, type EntityTick, type System } from 'playset'
import { useRef, type ReactNode } from 'react'
import { BoxGeometry, MeshPhongMaterial, type Object3D } from 'three'
import { CUBE_CAMERA, times, type Triple } from '../harness/cube-field.js'
import { race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { fiberRig, gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// A wall of cubes, each of which turns about Y by a radian a second, written in each way that comes to mind first.

const SIDE = 100
const COUNT = SIDE * SIDE
const GAP = 1.5

const along = (n: number): number => (n - SIDE / 2) * GAP
const placeOf = (n: number): Triple => [along(n % SIDE), along(Math.floor(n / SIDE)), 0]

/** Of world matrices. Weighted by place, so that two cubes cannot trade poses unnoticed, whatever order they come in. */
const checksumOf = (matrices: ArrayLike<number>[]): number =>
  matrices.reduce((sum, matrix) => sum + (2 + matrix[0] + matrix[8] / 2) * (400 + matrix[12] + 2 * matrix[13]), 0)

const Spin = defineComponent('Spin', { speed: 1 })
let renders = 0

function Cube({ n, onUpdate }: { n: number; onUpdate?: (tick: EntityTick) => void }): ReactNode {
  renders++
  return (
    <Entity onUpdate={onUpdate}>
      <Transform position={placeOf(n)} />
      <MeshRenderer shape="box" />
      <Spin />
    </Entity>
  )
}

const wall = (onUpdate?: (tick: EntityTick) => void): ReactNode =>
  times(COUNT, (n) => <Cube key={n} n={n} onUpdate={onUpdate} />)

/** The same wall, in which only a parent of each column turns. */
const columns = (): ReactNode =>
  times(SIDE, (column) => (
    <Entity key={column}>
      <Transform position={[along(column), 0, 0]} />
      <Spin />
      {times(SIDE, (row) => (
        <Entity key={row}>
          <Transform position={[0, along(row), 0]} />
          <MeshRenderer shape="box" />
        </Entity>
      ))}
    </Entity>
  ))

const turnByEach: System = ({ world, dt }) =>
  world.query(Transform, Spin).each((_, { rotation }, { speed }) => {
    rotation.y += speed * dt
  })

const turnBySet: System = ({ world, dt }) => {
  for (const cube of world.query(Spin).entities) {
    const angle = world.get(cube, Transform).rotation.y + world.get(cube, Spin).speed * dt
    world.set(cube, Transform, { rotation: [0, angle, 0] })
  }
}

const turnQuaternions: System = ({ world, dt }) =>
  world.query(Transform, Spin).each((_, { quaternion }, { speed }) => {
    const sine = Math.sin((speed * dt) / 2)
    const cosine = Math.cos((speed * dt) / 2)
    const { y, w } = quaternion
    quaternion.y = y * cosine + w * sine
    quaternion.w = w * cosine - y * sine
  })

function turnOne({ world, entity, dt }: EntityTick): void {
  world.get(entity, Transform).rotation.y += world.get(entity, Spin).speed * dt
}

const SPELLINGS = {
  each: { scene: wall, system: turnByEach },
  onUpdate: { scene: () => wall(turnOne), system: undefined },
  set: { scene: wall, system: turnBySet },
  quaternion: { scene: wall, system: turnQuaternions },
  parents: { scene: columns, system: turnByEach },
}

async function playsetCubes(spelling: keyof typeof SPELLINGS) {
  const { scene, system } = SPELLINGS[spelling]
  const rig = await gameRig(
    <>
      <Entity>
        <Transform position={CUBE_CAMERA} />
        <Camera fov={60} />
      </Entity>
      {scene()}
    </>,
  )
  const { world } = rig
  if (system) world.addSystem(system)
  renders = 0
  return Object.assign(rig, {
    renders: () => renders,
    checksum: () => checksumOf(world.query(MeshRenderer).entities.map((cube) => Array.from(world.worldMatrix(cube)))),
  })
}

const shared = { geometry: new BoxGeometry(), material: new MeshPhongMaterial() }

/** A ref to an object that a `useFrame` of its own turns. */
function useTurned(): (object: Object3D | null) => void {
  const turned = useRef<Object3D>(null)
  useFrame((_, dt) => {
    turned.current!.rotation.y += dt
  })
  return (object) => {
    turned.current = object
  }
}

function MeshCube({ n }: { n: number }): ReactNode {
  return <mesh ref={useTurned()} name="cube" position={placeOf(n)} {...shared} />
}

function MeshColumn({ column }: { column: number }): ReactNode {
  return (
    <group ref={useTurned()} position={[along(column), 0, 0]}>
      {times(SIDE, (row) => (
        <mesh key={row} name="cube" position={[0, along(row), 0]} {...shared} />
      ))}
    </group>
  )
}

/** drei at its best: one `useFrame` for all. */
function InstancedCubes(): ReactNode {
  const all = useRef<Object3D[]>([])
  useFrame((_, dt) => {
    for (const cube of all.current) cube.rotation.y += dt
  })
  return (
    <Instances limit={COUNT} frustumCulled={false} {...shared}>
      {times(COUNT, (n) => (
        <Instance key={n} name="cube" position={placeOf(n)} ref={(cube: Object3D) => void (all.current[n] = cube)} />
      ))}
    </Instances>
  )
}

const PEER_SCENES = {
  meshes: () => times(COUNT, (n) => <MeshCube key={n} n={n} />),
  instances: () => <InstancedCubes />,
  groups: () => times(SIDE, (column) => <MeshColumn key={column} column={column} />),
  oneMesh: () => <MeshCube n={5050} />,
}

const openPlayset = onOwnPage('Playset', playsetCubes)

const openPeer = onOwnPage('fiber', async (scene: keyof typeof PEER_SCENES) => {
  const rig = await fiberRig(PEER_SCENES[scene](), CUBE_CAMERA)
  const cubesShown = (): Object3D[] => rig.state.scene.getObjectsByProperty('name', 'cube')
  return Object.assign(rig, { checksum: () => checksumOf(cubesShown().map((cube) => cube.matrixWorld.elements)) })
})

/** As on a screen that is faster than the ticks. A tick runs between samples, so every frame has new poses to blend. */
const openBetweenTicks = onOwnPage('Playset between ticks', async () => {
  const rig = await playsetCubes('each')
  if (rig.verifyThenStub() === 0) throw new Error('A contender drew nothing.')
  const { world } = rig
  return {
    run() {
      const { tick } = world
      rig.advance(1 / 1024)
      if (world.tick !== tick) throw new Error('A tick ran in a frame that should have had none.')
    },
    rest() {
      rig.run()
      rig.rest()
    },
  }
})

export default async function cubes(): Promise<Row[]> {
  const turning = {
    each: await openPlayset('each'),
    onUpdate: await openPlayset('onUpdate'),
    set: await openPlayset('set'),
    quaternion: await openPlayset('quaternion'),
    parents: await openPlayset('parents'),
    meshes: await openPeer('meshes'),
    instances: await openPeer('instances'),
    groups: await openPeer('groups'),
  }
  checkEqual('pixels covered', await askEach(turning, 'verifyThenStub'), 0.03)
  const between = await openBetweenTicks()
  const ms = await race({ ...turning, between }, { warmUp: 120, samples: 7, runsPerSample: 9, inFrames: true })
  checkEqual('how the cubes stand', await askEach(turning, 'checksum'), 1e-6)

  const { each, onUpdate } = turning
  const oneMesh = await openPeer('oneMesh')
  await oneMesh.ask('verifyThenStub')
  for (const contender of [oneMesh, each, onUpdate]) await contender.warmUp(1000)
  const floor = { unit: 'B', against: 'one fiber mesh', value: await oneMesh.garbage() }

  const frame = 'Frame of 10,000 JSX cubes'
  const work = `${frame}, turned by each and rotation.y +=`
  const own = `${frame}, each turned by get in its onUpdate`
  const meshes = { unit: 'ms', against: 'fiber meshes', value: ms.meshes }
  return [
    { work, playset: ms.each, ...meshes, atLeast: 20 },
    { work, unit: 'ms', playset: ms.each, against: 'drei Instances', value: ms.instances, atLeast: 7 },
    { work: `${work}: draws`, unit: '', playset: await each.ask('draws'), atMost: 1 },
    { work: `${work}: React renders`, unit: '', playset: await each.ask('renders'), atMost: 0 },
    { work: `${work}: garbage`, playset: await each.garbage(), ...floor },
    { work: `${work}: between two ticks`, unit: 'ms', playset: ms.between, against: 'with a tick', value: ms.each },
    { work: own, playset: ms.onUpdate, ...meshes, atLeast: 4 },
    { work: `${own}: garbage`, playset: await onUpdate.garbage(), ...floor },
    { work: `${frame}, turned by set with a new rotation`, playset: ms.set, ...meshes },
    { work: `${frame}, turned by each and quaternion`, playset: ms.quaternion, ...meshes },
    {
      work: `${frame} under 100 parents, which are turned by each`,
      unit: 'ms',
      playset: ms.parents,
      against: 'fiber meshes in groups',
      value: ms.groups,
    },
  ]
}
