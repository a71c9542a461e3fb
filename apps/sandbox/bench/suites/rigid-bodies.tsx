import RAPIER from '@dimforge/rapier3d-deterministic-compat'
import { CuboidCollider, InstancedRigidBodies, Physics, type RapierRigidBody } from '@react-three/rapier'
import { Camera, Collider, createWorld, Entity, MeshRenderer, RigidBody, Transform, type World } from 'playset'
import { Suspense, type ReactNode } from 'react'
import { times, type Triple } from '../harness/cube-field.js'
import { nextTask, race, warmUp, type Contender } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { fiberRig, gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Crates fall in ten layers, and the race runs while they land and tumble, before any sleeps.
//
// Beyond Rapier's bare step, Playset reads each pose and velocity back and turns contacts into events. That cost sits
// on its target, and either side can come up in a run.

const COUNT = 1000
const FLOOR: Triple = [200, 1, 200]
const CAMERA: Triple = [0, 0, 70]
const ROUNDS = { warmUp: 40, samples: 30, runsPerSample: 4 }

const startOf = (n: number): Triple => {
  const layer = Math.floor(n / 100)
  return [
    (n % 10) * 2 - 9 + Math.sin(n) * 0.4,
    1.5 + layer * 1.5,
    (Math.floor(n / 10) % 10) * 2 - 9 + Math.cos(n) * 0.4,
  ]
}

interface Pile extends Contender {
  height(): number
}

const sumOfHeights = (places: { y: number }[]): number => places.reduce((sum, { y }) => sum + y, 0)
const heightIn = (world: World): number =>
  sumOfHeights(world.query(RigidBody).entities.map((e) => world.worldPosition(e)))

async function playsetPile(): Promise<Pile> {
  const world = createWorld()
  world.spawn([Collider, { shape: 'box', size: FLOOR }])
  times(COUNT, (n) => world.spawn(RigidBody, [Transform, { position: startOf(n) }], [Collider, { shape: 'box' }]))
  await world.ready()
  return { run: () => world.step(), height: () => heightIn(world) }
}

/** The step alone: it reads no pose back and reports no contact. */
function barePile(): Pile {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  world.createCollider(RAPIER.ColliderDesc.cuboid(FLOOR[0] / 2, FLOOR[1] / 2, FLOOR[2] / 2))
  const crates = times(COUNT, (n) =>
    world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...startOf(n))),
  )
  for (const crate of crates) world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5), crate)
  return { run: () => world.step(), height: () => sumOfHeights(crates.map((crate) => crate.translation())) }
}

const playsetScene = (
  <>
    <Entity>
      <Transform position={CAMERA} />
      <Camera />
    </Entity>
    <Entity>
      <Collider shape="box" size={FLOOR} />
    </Entity>
    {times(COUNT, (n) => (
      <Entity key={n}>
        <Transform position={startOf(n)} />
        <MeshRenderer shape="box" />
        <RigidBody />
        <Collider shape="box" />
      </Entity>
    ))}
  </>
)

/** At its best: instanced. */
const peerScene = (crates: { current: (RapierRigidBody | null)[] | null }): ReactNode => (
  <Suspense>
    <Physics>
      <CuboidCollider args={[FLOOR[0] / 2, FLOOR[1] / 2, FLOOR[2] / 2]} />
      <InstancedRigidBodies
        ref={crates}
        instances={times(COUNT, (n) => ({ key: n, position: startOf(n) }))}
        colliders="cuboid"
      >
        <instancedMesh args={[undefined, undefined, COUNT]} frustumCulled={false}>
          <boxGeometry />
          <meshPhongMaterial />
        </instancedMesh>
      </InstancedRigidBodies>
    </Physics>
  </Suspense>
)

const openPlayset = onOwnPage('Playset', async () => {
  await warmUpWith(playsetPile)
  const rig = await gameRig(playsetScene)
  return Object.assign(rig, { height: () => heightIn(rig.world) })
})

async function peerPile() {
  const crates = { current: null as (RapierRigidBody | null)[] | null }
  const rig = await fiberRig(peerScene(crates), CAMERA)
  for (let task = 0; task < 5000 && !crates.current?.[COUNT - 1]; task++) await nextTask()
  // Its colliders follow in a later commit.
  await new Promise((resolve) => setTimeout(resolve, 1000))
  return Object.assign(rig, { height: () => sumOfHeights(crates.current!.map((crate) => crate!.translation())) })
}

const openPeer = onOwnPage('@react-three/rapier', async () => {
  await warmUpWith(async () => {
    const first = await peerPile()
    first.verifyThenStub()
    return first
  })
  return peerPile()
})

/** WebAssembly is optimised late, so a first pile only warms it up. */
async function warmUpWith(makePile: () => Pile | Promise<Pile>): Promise<void> {
  warmUp(await makePile(), 200)
}

async function frames(): Promise<Row> {
  const both = { playset: await openPlayset(), peer: await openPeer() }
  checkEqual('pixels covered', await askEach(both, 'verifyThenStub'), 0.05)
  const ms = await race(both, { ...ROUNDS, inFrames: true })
  // It ships another version of Rapier, and a tumble magnifies every difference.
  checkEqual('the height of the pile', await askEach(both, 'height'), 0.25)
  const work = 'Frame of 1,000 3D rigid bodies, as they land'
  return { work, unit: 'ms', playset: ms.playset, against: '@react-three/rapier', value: ms.peer, atLeast: 1 }
}

export default async function rigidBodies(): Promise<Row[]> {
  await RAPIER.init()
  for (const makePile of [playsetPile, barePile]) await warmUpWith(makePile)
  const [playset, bare] = [await playsetPile(), barePile()]
  const ms = await race({ playset, bare }, ROUNDS)
  checkEqual('the height of the pile', { playset: playset.height(), bare: bare.height() }, 0.1)
  const work = 'Tick of 1,000 3D rigid bodies, with events'
  return [
    { work, unit: 'ms', playset: ms.playset, against: "Rapier's bare step", value: ms.bare, atMost: 1.15 },
    await frames(),
  ]
}
