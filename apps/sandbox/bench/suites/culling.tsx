import { useFrame } from '@react-three/fiber'
import { InstancedMesh2 } from '@three.ez/instanced-mesh'
import { Camera, Entity, Lod, MeshRenderer, Transform, type EntityTick } from 'playset'
import { useMemo, useRef, type ReactNode } from 'react'
import { BoxGeometry, MeshPhongMaterial, SphereGeometry, type PerspectiveCamera } from 'three'
import { times, type Triple } from '../harness/cube-field.js'
import { race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { fiberRig, FRAME_SECONDS, gameRig, type Rig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// The camera stands in a field of 40,000, of which it sees about 1,200, and then walks round in a circle.

const SIDE = 200
const COUNT = SIDE * SIDE
const FAR = 200
/** With levels of detail, a ball becomes a box from this distance on. */
const SIMPLE_FROM = 40
const LEVELS = [{ distance: SIMPLE_FROM, shape: 'box' }] as const

const placeOf = (n: number): Triple => [((n % SIDE) - SIDE / 2) * 5, 0, (Math.floor(n / SIDE) - SIDE / 2) * 5]

/** The camera's pose after some seconds. It waits for one, in which the pictures are compared, and then walks 10 units a second. */
function poseAt(seconds: number): { position: Triple; rotation: Triple } {
  const angle = Math.max(0, seconds - 1) / 10
  return { position: [100 * Math.cos(angle) - 100, 3, -100 * Math.sin(angle)], rotation: [0, angle, 0] }
}

function walk({ world, entity }: EntityTick): void {
  world.set(entity, Transform, poseAt(world.tick * FRAME_SECONDS))
}

const counted = <Made extends Rig>(rig: Made) =>
  Object.assign(rig, { triangles: () => rig.state.gl.info.render.triangles })

const openPlayset = onOwnPage('Playset', async (hasLevels: boolean) =>
  counted(
    await gameRig(
      <>
        <Entity onUpdate={walk}>
          <Transform {...poseAt(0)} />
          <Camera fov={60} far={FAR} />
        </Entity>
        {times(COUNT, (n) => (
          <Entity key={n}>
            <Transform position={placeOf(n)} />
            <MeshRenderer shape={hasLevels ? 'sphere' : 'box'} />
            {hasLevels && <Lod levels={LEVELS} />}
          </Entity>
        ))}
      </>,
    ),
  ),
)

/** The peer at its best: with a tree of bounding boxes, so that it does not test every instance. */
function PeerField({ hasLevels }: { hasLevels: boolean }): ReactNode {
  const mesh = useMemo(() => {
    const near = hasLevels ? new SphereGeometry(0.5, 32, 16) : new BoxGeometry()
    const field = new InstancedMesh2(near, new MeshPhongMaterial(), { capacity: COUNT })
    if (hasLevels) field.addLOD(new BoxGeometry(), new MeshPhongMaterial(), SIMPLE_FROM)
    field.addInstances(COUNT, (instance, n) => instance.position.set(...placeOf(n)))
    field.computeBVH()
    return field
  }, [hasLevels])
  const frames = useRef(0)
  useFrame(({ camera }) => {
    const { position, rotation } = poseAt(frames.current++ * FRAME_SECONDS)
    camera.position.set(...position)
    camera.rotation.set(...rotation)
  })
  return <primitive object={mesh} />
}

const openPeer = onOwnPage('three.ez', async (hasLevels: boolean) => {
  const rig = await fiberRig(<PeerField hasLevels={hasLevels} />, [0, 3, 0])
  Object.assign(rig.state.get().camera as PerspectiveCamera, { far: FAR }).updateProjectionMatrix()
  // It needs a frame to meet the renderer before it draws.
  rig.run()
  return counted(rig)
})

async function compare(work: string, hasLevels: boolean): Promise<Row[]> {
  const contenders = { playset: await openPlayset(hasLevels), peer: await openPeer(hasLevels) }
  const { playset, peer } = contenders
  await playset.warmUp(1)
  checkEqual('pixels covered', await askEach(contenders, 'verifyThenStub'), 0.05)
  const ms = await race(contenders, { warmUp: 1000, samples: 15, runsPerSample: 8, inFrames: true })
  const triangles = await askEach(contenders, 'triangles')
  const draws = await askEach(contenders, 'draws')
  await Promise.all([playset.close(), peer.close()])
  const against = '@three.ez/instanced-mesh'
  const boxes = { work: `${work}: boxes sent`, unit: '', playset: triangles.playset / 12, atMost: 4000 }
  return [
    { work, unit: 'ms', playset: ms.playset, against, value: ms.peer },
    { work: `${work}: triangles sent`, unit: '', playset: triangles.playset, against, value: triangles.peer },
    ...(hasLevels ? [] : [boxes]),
    { work: `${work}: draws`, unit: '', playset: draws.playset, atMost: hasLevels ? undefined : 16 },
  ]
}

export default async function culling(): Promise<Row[]> {
  return [
    ...(await compare('Frame of a walk among 40,000 JSX boxes', false)),
    ...(await compare('Frame of a walk among 40,000 JSX balls with two levels of detail', true)),
  ]
}
