import { useFrame } from '@react-three/fiber'
import { Camera, Entity, Material, MeshRenderer, Transform } from 'playset'
import { useRef, type ReactNode } from 'react'
import * as THREE from 'three'
import { CUBE_CAMERA, cubeStart, cubeVelocity, times } from '../harness/cube-field.js'
import { Drift } from '../harness/drift.js'
import { race } from '../harness/measure.js'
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

/** fiber at its best: shared geometries and materials, and one `useFrame` for all. */
function Meshes({ areMoving }: { areMoving: boolean }): ReactNode {
  const field = useRef<THREE.Group>(null)
  const velocities = times(COUNT, (n) => new THREE.Vector3(...cubeVelocity(n)))
  useFrame((_, dt) => {
    if (areMoving) field.current!.children.forEach((mesh, n) => mesh.position.addScaledVector(velocities[n], dt))
  })
  return (
    <>
      {sun}
      <group ref={field}>
        {times(COUNT, (n) => (
          <mesh
            key={n}
            position={cubeStart(n)}
            geometry={GEOMETRIES[n % 5]}
            material={MATERIALS[n % 4]}
            castShadow
            receiveShadow
          />
        ))}
      </group>
    </>
  )
}

function coveredWithShadows(rig: Rig): number {
  rig.state.gl.shadowMap.enabled = true
  return rig.verifyThenStub()
}

export default async function materials(): Promise<Row[]> {
  const playset = await gameRig(entities(true))
  const meshes = await fiberRig(<Meshes areMoving />, CUBE_CAMERA)
  checkEqual('pixels covered', { playset: coveredWithShadows(playset), meshes: coveredWithShadows(meshes) }, 0.03)
  const rounds = { warmUp: 20, samples: 15, runsPerSample: 3 }
  const moving = await race({ playset, meshes }, rounds)
  checkEqual('passes', { meshes: meshes.draws / COUNT, expected: 2 })

  playset.show(entities(false))
  meshes.show(<Meshes areMoving={false} />)
  const resting = await race({ playset, meshes }, rounds)

  const bothPasses = playset.draws
  playset.state.gl.shadowMap.autoUpdate = false
  playset.run()

  const work = 'Frame of 10k entities in 5 shapes and 4 materials, with shadows'
  const against = { unit: 'ms', against: 'fiber meshes', atLeast: 10 }
  return [
    { work: `${work}, moving`, playset: moving.playset, value: moving.meshes, ...against },
    { work: `${work}, at rest`, playset: resting.playset, value: resting.meshes, ...against },
    { work: `${work}: draws for the camera`, unit: '', playset: playset.draws, atMost: 20 },
    { work: `${work}: draws for the shadow`, unit: '', playset: bothPasses - playset.draws, atMost: 20 },
  ]
}
