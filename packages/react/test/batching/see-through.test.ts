import fc from 'fast-check'
import { Material, MeshRenderer, Transform, type Entity, type World } from 'playset'
import { FlatGroup, InstancedModel, Instancer, type View } from 'playset/extend'
import { BoxGeometry, Frustum, Matrix4, Mesh, MeshBasicMaterial, Vector3, type InstancedMesh } from 'three'
import { expect, test, vi } from 'vitest'
import { bake } from '../../src/features/meshes/gltf/bake.js'
import { createView } from '../support/headless-view.js'

/** Draws as three.js does, and gives the see-through instances in the order in which they were sent. */
function paint({ root, scene, camera }: View) {
  const sent: { x: number; y: number; z: number; red: number }[] = []
  let draws = 0
  camera.updateMatrixWorld()
  const meshes = root.children
    .filter((child) => child instanceof FlatGroup && child.visible)
    .map((group) => group.children[0] as InstancedMesh)
    .toSorted((a, b) => a.parent!.renderOrder - b.parent!.renderOrder || a.renderOrder - b.renderOrder)
  for (const mesh of meshes) {
    const renderBufferDirect = () => {
      const { instanceMatrix, instanceColor } = mesh.geometry.attributes
      draws += Math.sign(mesh.count)
      for (let i = 0; i < mesh.count; i++) {
        const [x, y, z] = [12, 13, 14].map((item) => instanceMatrix.array[offsetOf(instanceMatrix) + i * 16 + item])
        sent.push({ x, y, z, red: instanceColor.array[offsetOf(instanceColor) + i * 3] })
      }
    }
    const details = [{ renderBufferDirect }, scene, camera, mesh.geometry, mesh.material, null] as Parameters<
      Mesh['onBeforeRender']
    >
    mesh.onBeforeRender(...details)
    renderBufferDirect()
    mesh.onAfterRender(...details)
  }
  return { sent, draws }
}

const offsetOf = (attribute: object): number => ('offset' in attribute ? (attribute.offset as number) : 0)

const glass = (world: World, position: number[], shape: 'box' | 'sphere' | 'cone' = 'sphere', color = 'red') =>
  world.spawn([Transform, { position }], [MeshRenderer, { shape }], [Material, { opacity: 0.5, color }])

test('a model of your own is sorted too, in a game that has yet to fetch the code for it', async () => {
  const { world, view } = createView()
  const parts = [{ geometry: new BoxGeometry(), material: new MeshBasicMaterial({ transparent: true }) }]
  const instancer = new Instancer(view, { create: () => new InstancedModel({ parts }) })
  view.drawer(() => ({ draw: () => instancer.update(), dispose: () => instancer.dispose() }))
  const entities = [-2, -9, -5].map((z) => world.spawn([Transform, { position: [0, 0, z] }]))
  view.update(0)
  for (const entity of entities) instancer.set(world.entities.indexOf(entity), 'pane')
  view.update(0)
  await vi.dynamicImportSettled()
  view.update(0)
  expect(paint(view).sent.map(({ z }) => z)).toEqual([-9, -5, -2])
})

test('all that is in sight is painted once, far to near and in its colour, whatever comes, goes and moves', () => {
  const place = fc.tuple(fc.integer({ min: -30, max: 30 }), fc.integer({ min: -60, max: 60 }))
  const edit = fc.record({ kind: fc.constantFrom('add', 'move', 'remove', 'tint', 'look'), n: fc.nat(), place })
  fc.assert(
    fc.property(fc.array(edit, { minLength: 12 }), (edits) => {
      const { world, view } = createView()
      // Each has a height of its own, by which it is known.
      let made = 0
      const add = (x: number, z: number): Entity => glass(world, [x, made++ / 256, z])
      const all = Array.from({ length: 100 }, (_, n) => add((n % 7) * 4 - 12, n - 60))
      for (const {
        kind,
        n,
        place: [x, z],
      } of edits) {
        const entity = all[n % all.length]
        if (kind === 'add') all.push(add(x, z))
        if (kind === 'move') world.set(entity, Transform, { position: { x, z } })
        if (kind === 'remove') world.destroy(all.splice(n % all.length, 1)[0])
        if (kind === 'tint') world.set(entity, Material, { color: 'black' })
        if (kind === 'look') view.camera.position.set(x, 0, z)
        view.update(0)
        const { sent } = paint(view)
        const depths = sent.map((each) => each.z)
        expect(depths).toEqual(depths.toSorted((a, b) => a - b))
        const { projectionMatrix, matrixWorldInverse } = view.camera
        const frustum = new Frustum().setFromProjectionMatrix(
          new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
        )
        const inSight = all
          .map((each) => ({ ...world.worldPosition(each), red: Number(world.get(each, Material).color === 'red') }))
          .filter((each) => frustum.containsPoint(new Vector3().copy(each)))
        expect(inSight.map(({ y }) => sent.filter((each) => each.y === y))).toEqual(inSight.map((each) => [each]))
      }
    }),
    { numRuns: 6, seed: 1 },
  )
})

test('what is behind the camera is left out', () => {
  const { world, view } = createView()
  for (let n = 0; n < 400; n++) glass(world, [0, 0, n - 100])
  view.update(0)
  expect(paint(view).sent.length).toBeLessThan(130)
})

test('a large crowd of meshes is painted in slices by depth, and a lone mesh in its exact place', () => {
  const { world, view } = createView()
  for (let n = 0; n < 4200; n++) glass(world, [0, 0, -n / 4], n % 2 === 0 ? 'box' : 'sphere')
  glass(world, [0, 1, -500.125], 'cone')
  view.update(0)
  const { sent, draws } = paint(view)
  expect(sent.length).toBe(4201)
  expect(draws).toBeLessThanOrEqual(32)
  expect(sent.every(({ z }, at) => Math.abs(z - (at - 4200) / 4) < 110)).toBe(true)
  const lone = sent.findIndex(({ y }) => y === 1)
  expect(sent.every(({ z }, at) => Math.sign(z + 500.125) === Math.sign(at - lone))).toBe(true)
})

test('the see-through nodes of a model are parts of their own, or with their neighbours where they are many', () => {
  function depthsOfParts(count: number, transparent: boolean): number[] {
    const material = new MeshBasicMaterial({ transparent })
    const meshes = Array.from({ length: count }, () => new Mesh(new BoxGeometry(), material))
    meshes.forEach((mesh, n) => mesh.matrixWorld.makeTranslation(0, 0, (n * 37) % count))
    return bake(meshes).map(({ geometry }) => {
      geometry.computeBoundingBox()
      return geometry.boundingBox!.getSize(new Vector3()).z
    })
  }
  expect(depthsOfParts(3, false)).toEqual([3])
  expect(depthsOfParts(3, true)).toEqual([1, 1, 1])
  expect(depthsOfParts(128, true)).toEqual(Array(32).fill(4))
})
