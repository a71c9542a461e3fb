import fc from 'fast-check'
import { MeshRenderer, Transform, type Entity, type World } from 'playset'
import { BatchMesh, type View } from 'playset/extend'
import { Frustum, Matrix4, PerspectiveCamera, Sphere, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createView, newWorld } from '../support/headless-view.js'

/** Draws as three.js does, and gives the places of the instances that were sent, and the number of draws. */
function draw(view: View, camera: PerspectiveCamera) {
  const places: string[] = []
  let draws = 0
  camera.updateMatrixWorld()
  for (const mesh of view.root.children.filter((child) => child instanceof BatchMesh && child.visible) as BatchMesh[]) {
    const renderBufferDirect = () => {
      const matrices = mesh.geometry.attributes.instanceMatrix
      const [array, offset] = [matrices.array, 'offset' in matrices ? matrices.offset : 0]
      draws += Math.sign(mesh.count)
      for (let at = offset; at < offset + mesh.count * 16; at += 16) places.push(`${array[at + 12]},${array[at + 14]}`)
    }
    const details = [{ renderBufferDirect } as never, view.scene, camera, mesh.geometry, mesh.material] as const
    mesh.onBeforeRender(...details)
    renderBufferDirect()
    mesh.onAfterRender(...details)
  }
  return { places, draws }
}

function cameraAt(x: number, z: number, turn: number, far = 200) {
  const camera = new PerspectiveCamera(60, 4 / 3, 0.1, far)
  camera.position.set(x, 3, z)
  camera.rotation.y = turn
  return camera
}

const plant = (world: World, x: number, z: number) => world.spawn(MeshRenderer, [Transform, { position: [x, 0, z] }])

function field(side: number) {
  const { world, view } = createView()
  const boxes = Array.from({ length: side * side }, (_, i) =>
    plant(world, ((i % side) - side / 2) * 5, (Math.floor(i / side) - side / 2) * 5),
  )
  view.update(0)
  return { world, view, boxes }
}

test('all that is in sight is sent once, whatever comes, goes and moves', () => {
  const step = fc.record({
    kind: fc.constantFrom('plant', 'fell', 'move', 'grow', 'wait'),
    count: fc.nat(400),
    x: fc.integer({ min: -100, max: 100 }),
    z: fc.integer({ min: -100, max: 100 }),
    turn: fc.nat(62),
  })
  fc.assert(
    fc.property(fc.array(step, { minLength: 4, maxLength: 14 }), (steps) => {
      const { world, view } = createView(newWorld({ capacity: 8192, seed: 1 }))
      const boxes: Entity[] = []
      // No two places are the same, and each is exact in 32 bits.
      let serial = 0
      const somewhere = () => [
        Math.floor(world.random() * 300) - 150 + ++serial / 16384,
        Math.floor(world.random() * 300) - 150,
      ]
      const any = () => Math.floor(world.random() * boxes.length)
      for (let i = 0; i < 500; i++) boxes.push(plant(world, ...(somewhere() as [number, number])))
      for (const { kind, count, x, z, turn } of steps) {
        for (let i = 0; i < count && boxes.length > 0; i++) {
          const [toX, toZ] = somewhere()
          if (kind === 'plant') boxes.push(plant(world, toX, toZ))
          if (kind === 'fell') world.destroy(boxes.splice(any(), 1)[0])
          if (kind === 'move') world.set(boxes[any()], Transform, { position: [toX, 0, toZ] })
          if (kind === 'grow' && i < 5) world.set(boxes[any()], Transform, { scale: 40 })
        }
        for (let frame = 0; frame < (kind === 'wait' ? 130 : 1); frame++) view.update(0)
        const camera = cameraAt(x, z, turn / 10, 60)
        const { places, draws } = draw(view, camera)
        const sent = new Set(places)
        const frustum = new Frustum().setFromProjectionMatrix(
          new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
        )
        const all = new Set<string>()
        for (const box of boxes) {
          const { position, scale } = world.get(box, Transform)
          all.add(`${position.x},${position.z}`)
          const isInSight = frustum.intersectsSphere(new Sphere(new Vector3().copy(position), scale.x * 0.86))
          if (isInSight && !sent.has(`${position.x},${position.z}`))
            expect.fail(`${position.x},${position.z} is missing`)
        }
        const real = places.filter((place) => place !== '0,0')
        expect(real.filter((place) => !all.has(place))).toEqual([])
        expect(new Set(real).size).toBe(real.length)
        expect(draws).toBeLessThanOrEqual(12)
      }
    }),
    { seed: 5, numRuns: 30 },
  )
})

test('from within a field little more than what is in sight is sent, and from afar all of it in one draw', () => {
  const { view } = field(200)
  for (const turn of [0, 1, 2.5, 4]) expect(draw(view, cameraAt(30, -70, turn)).places.length).toBeLessThan(2500)
  const fromAfar = draw(view, cameraAt(0, 2000, 0, 5000))
  expect([fromAfar.places.length, fromAfar.draws]).toEqual([40_000, 1])
})

test('a crowd that mingles is sorted again, and stays cheap to draw', () => {
  const { world, view, boxes } = field(70)
  const camera = cameraAt(0, 0, 0, 60)
  const atFirst = draw(view, camera).places.length
  for (let round = 0; round < 2; round++) {
    for (const box of boxes)
      world.set(box, Transform, { position: [world.random() * 350 - 175, 0, world.random() * 350 - 175] })
    for (let frame = 0; frame < 40; frame++) {
      view.update(0)
      draw(view, camera)
    }
    expect(draw(view, camera).places.length).toBeLessThan(atFirst * 2)
  }
})
