import { useFrame } from '@react-three/fiber'
import { Camera, Entity, Material, MeshRenderer, Transform } from 'playset'
import { useRef, type ReactNode } from 'react'
import * as THREE from 'three'
import { CUBE_CAMERA, cubeStart, cubeVelocity, times } from '../harness/cube-field.js'
import { Drift } from '../harness/drift.js'
import { race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { fiberRig, gameRig, type Rig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Both contenders draw every pairing of five shapes and four materials, once for a shadow and once for the camera.

const COUNT = 10_000
const SHAPES = ['box', 'sphere', 'cylinder', 'cone', 'torus'] as const
const GEOMETRIES = [
  new THREE.BoxGeometry(),
  new THREE.SphereGeometry(0.5, 32, 16),
  new THREE.CylinderGeometry(0.5, 0.5, 1, 32),
  new THREE.ConeGeometry(0.5, 1, 32),
  new THREE.TorusGeometry(0.35, 0.15, 16, 40),
]
/** No two of these can share a draw. */
const STYLES = [
  { type: 'phong', color: 'tomato' },
  { type: 'standard', color: 'gold', metalness: 1 },
  { type: 'standard', color: 'teal', side: 'double' },
  { type: 'unlit', color: 'white' },
] as const
const MATERIALS = [
  new THREE.MeshPhongMaterial({ color: 'tomato' }),
  new THREE.MeshStandardMaterial({ color: 'gold', metalness: 1, roughness: 0.5 }),
  new THREE.MeshStandardMaterial({ color: 'teal', side: THREE.DoubleSide, roughness: 0.5 }),
  new THREE.MeshBasicMaterial(),
]

/** Its shadow takes in the whole field. */
const sun = (
  <directionalLight castShadow position={[20, 30, 150]}>
    <orthographicCamera attach="shadow-camera" args={[-150, 150, 150, -150, 1, 400]} />
  </directionalLight>
)

const entities = (areMoving: boolean): ReactNode => (
  <>
    {sun}
    <Entity>
      <Transform position={CUBE_CAMERA} />
      <Camera />
    </Entity>
    {times(COUNT, (n) => (
      <Entity key={n}>
        <Transform position={cubeStart(n)} />
        <MeshRenderer shape={SHAPES[n % 5]} />
        <Material {...STYLES[n % 4]} />
        {areMoving && <Drift velocity={cubeVelocity(n)} />}
      </Entity>
    ))}
  </>
)

/** Those of one material and geometry stand together. */
const IN_DRAWING_ORDER = times(COUNT, (n) => n).toSorted((a, b) => (a % 4) - (b % 4) || (a % 5) - (b % 5))

/** fiber at its best: shared geometries and materials, one `useFrame` for all, and no new matrices for what rests. */
function Meshes({ areMoving }: { areMoving: boolean }): ReactNode {
  const field = useRef<THREE.Group>(null)
  const velocities = IN_DRAWING_ORDER.map((n) => new THREE.Vector3(...cubeVelocity(n)))
  useFrame((_, dt) => {
    if (areMoving) field.current!.children.forEach((mesh, n) => mesh.position.addScaledVector(velocities[n], dt))
  })
  return (
    <>
      {sun}
      <group ref={field}>
        {IN_DRAWING_ORDER.map((n) => (
          <mesh
            key={n}
            position={cubeStart(n)}
            geometry={GEOMETRIES[n % 5]}
            material={MATERIALS[n % 4]}
            matrixAutoUpdate={areMoving}
            matrixWorldAutoUpdate={areMoving}
            castShadow
            receiveShadow
          />
        ))}
      </group>
    </>
  )
}

/** `stop` brings everything to rest. */
function withShadows(rig: Rig, atRest: ReactNode) {
  const { shadowMap } = rig.state.gl
  shadowMap.enabled = true
  return Object.assign(rig, {
    stop: () => rig.show(atRest),
    drawsWithoutShadows() {
      shadowMap.autoUpdate = false
      rig.run()
      return rig.draws
    },
  })
}

const openPlayset = onOwnPage('Playset', async () => withShadows(await gameRig(entities(true)), entities(false)))
const openMeshes = onOwnPage('fiber', async () =>
  withShadows(await fiberRig(<Meshes areMoving />, CUBE_CAMERA), <Meshes areMoving={false} />),
)

export default async function materials(): Promise<Row[]> {
  const both = { playset: await openPlayset(), meshes: await openMeshes() }
  checkEqual('pixels covered', await askEach(both, 'verifyThenStub'), 0.03)
  const rounds = { warmUp: 20, samples: 9, runsPerSample: 6, inFrames: true }
  const moving = await race(both, rounds)
  checkEqual('passes', { meshes: (await both.meshes.ask('draws')) / COUNT, expected: 2 })

  await askEach(both, 'stop')
  const resting = await race(both, rounds)
  const bothPasses = await both.playset.ask('draws')
  const forCamera = await both.playset.ask('drawsWithoutShadows')

  const work = 'Frame of 10,000 JSX entities in 5 shapes and 4 materials, with shadows'
  const against = { unit: 'ms', against: 'fiber meshes', atLeast: 10 }
  return [
    { work: `${work}, moved through columns`, playset: moving.playset, value: moving.meshes, ...against },
    { work: `${work}, at rest`, playset: resting.playset, value: resting.meshes, ...against },
    { work: `${work}: draws for the camera`, unit: '', playset: forCamera, atMost: 20 },
    { work: `${work}: draws for the shadow`, unit: '', playset: bothPasses - forCamera, atMost: 20 },
  ]
}
