import { DirectionalLight, Entity, MeshRenderer, Transform } from 'playset'
import { Activity } from 'react'
import { Matrix4, SphereGeometry, PlaneGeometry, BoxGeometry, DoubleSide, FrontSide } from 'three'
import { expect, test } from 'vitest'
import { PhongMaterial } from '../../src/render/materials/phong-material.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'

type Triple = [number, number, number]

const studio = (
  <>
    <FrontCamera />
    <FlatLight />
  </>
)

test.each([
  ['box', 1, 1],
  ['sphere', Math.PI / 4, Math.PI / 4],
  ['plane', 1, 0],
  ['cylinder', 1, Math.PI / 4],
  ['cone', 0.5, Math.PI / 4],
  ['capsule', 1 + Math.PI / 4, Math.PI / 4],
  ['torus', Math.PI * (0.5 ** 2 - 0.2 ** 2), 0.7 * 0.3 + Math.PI * 0.15 ** 2],
] as const)('a %s has the right outline from the front, the back and above', async (shape, front, above) => {
  const game = await mountGame(<FrontCamera span={2} />, { size: 128 })
  const entity = game.world.spawn([MeshRenderer, { shape }])
  const area = (rotation: Triple) => {
    game.world.set(entity, Transform, { rotation })
    return game.frame().covered / 64 ** 2
  }
  expect(Math.abs(area([0, 0, 0]) - front)).toBeLessThan(0.025)
  expect(Math.abs(area([0, Math.PI, 0]) - front)).toBeLessThan(0.025)
  expect(Math.abs(area([Math.PI / 2, 0, 0]) - above)).toBeLessThan(0.025)
})

test('spawned entities are drawn with no JSX at all, by the default camera and light', async () => {
  const { world, frame, draws } = await mountGame()
  expect([frame().covered, draws()]).toEqual([0, 0])
  const entity = world.spawn(MeshRenderer)
  expect(Math.min(...frame().centre)).toBeGreaterThan(100)
  world.destroy(entity)
  expect([frame().covered, draws()]).toEqual([0, 0])
})

test('a thousand entities keep their own colours in one draw, as the batch grows and shrinks', async () => {
  const { world, frame, draws } = await mountGame(studio)
  const cells = new Map<number, { x: number; y: number; rgb: number[] }>()
  function check() {
    const picture = frame()
    expect([draws(), picture.covered]).toEqual([1, cells.size * 4])
    expect([...cells.values()].map(({ x, y }) => picture.at(x * 2, y * 2))).toEqual(
      [...cells.values()].map(({ rgb }) => rgb),
    )
  }
  for (let y = 0; y < 32; y++) {
    for (let x = 0; x < 32; x++) {
      const rgb = [x * 8, y * 8, 99]
      const entity = world.spawn(
        [Transform, { position: [(x - 15.5) / 8, (15.5 - y) / 8, 0], scale: 1 / 8 }],
        [MeshRenderer, { shape: 'plane', color: `rgb(${rgb.join()})` }],
      )
      cells.set(entity, { x, y, rgb })
    }
    if (y % 8 === 0) check()
  }
  for (const [entity, cell] of cells) {
    if (cell.x % 3 === 0 && cells.delete(entity)) world.destroy(entity)
    else if (cell.y === 7) world.get(entity, MeshRenderer).color = `rgb(${(cell.rgb = [1, 2, cell.x]).join()})`
  }
  check()
})

const GEOMETRIES = {
  sphere: () => new SphereGeometry(0.5, 32, 16),
  box: () => new BoxGeometry(),
  plane: () => new PlaneGeometry(),
}

test.each<[string, Triple, Triple]>([
  ['stretched', [1, 1, 1], [3, 1, 2]],
  ['mirrored', [1, 1, 1], [-3, 1.5, 2]],
  ['mirrored twice', [1, -1, 1], [2, 2, -3]],
  ['sheared', [3, 1, 1.5], [1, 1.2, 1]],
  ['sheared and mirrored by its parent', [1.5, 3, -1], [1, 1.2, 1]],
])('a %s shape under a turned parent is lit like the same shape baked', async (_, parentScale, scale) => {
  const lit = (extra?: React.ReactNode) => (
    <>
      <FrontCamera />
      <Entity>
        <DirectionalLight direction={[-0.5, -0.6, -1]} />
      </Entity>
      {extra}
    </>
  )
  const { world, frame, rerender } = await mountGame(lit())
  const parent = world.spawn([Transform, { rotation: [0.3, 0.4, 0.5], scale: parentScale }])
  const child = world.spawnChild(parent, [Transform, { rotation: [0.2, -0.5, 0.7], scale }])
  const matrix = new Matrix4().fromArray(world.worldMatrix(child))
  for (const shape of ['sphere', 'box', 'plane'] as const) {
    rerender(lit())
    world.add(child, MeshRenderer, { shape, color: 'teal' })
    const instanced = frame()
    world.remove(child, MeshRenderer)

    const geometry = GEOMETRIES[shape]().applyMatrix4(matrix)
    if (matrix.determinant() < 0) geometry.index!.array.reverse()
    const material = new PhongMaterial({ color: 'teal', side: shape === 'plane' ? DoubleSide : FrontSide })
    rerender(lit(<mesh geometry={geometry} material={material} />))
    expect(instanced.covered, shape).toBeGreaterThan(100)
    expect(instanced.differences(frame()), shape).toBeLessThan(4)
  }
})

test('a batch is culled while it is far away, and drawn wherever it or the camera goes', async () => {
  const { world, frame, draws, state } = await mountGame()
  const entity = world.spawn([MeshRenderer, { color: 'red' }])
  const home = frame()
  world.teleport(entity, [5000, 0, 0])
  for (let i = 0; i < 40; i++) {
    world.get(entity, Transform).position.y = i % 2 ? 0 : 1
    frame()
  }
  expect(draws()).toBe(0)
  state().camera.position.x += 5000
  expect(frame().differences(home)).toBeLessThan(4)

  state().camera.position.x = 0
  world.get(entity, MeshRenderer).color = 'blue'
  frame()
  world.teleport(entity, [0, 0, 0])
  const back = frame()
  expect([back.covered, back.centre[2] > 100, back.centre[0] < 50]).toEqual([home.covered, true, true])
})

test('a shape whose centre is out of view is drawn where it reaches in', async () => {
  const { world, frame } = await mountGame(studio)
  world.spawn(MeshRenderer, [Transform, { position: [500, 0, 0], scale: [1000, 1, 1] }])
  expect(frame().covered).toBe(32 * 16)
})

test('one entity at NaN or Infinity hides no other', async () => {
  const { world, frame } = await mountGame(studio)
  world.spawn(MeshRenderer)
  const lost = world.spawn(MeshRenderer)
  const { position } = world.query(MeshRenderer, Transform).columns(Transform)
  for (const value of [NaN, Infinity, -Infinity]) {
    position.x[world.query(MeshRenderer).indices[world.query(MeshRenderer).entities.indexOf(lost)]] = value
    expect(frame().centre).toEqual([255, 255, 255])
  }
})

test('`visible` hides one entity, and a hidden Activity hides a tree with its three.js elements', async () => {
  const scene = (visible: boolean, mode: 'visible' | 'hidden') => (
    <>
      {studio}
      <Activity mode={mode}>
        <Entity>
          <Transform position={[-1, 0, 0]} />
          <MeshRenderer shape="plane" visible={visible} />
          <Entity>
            <Transform position={[1, 0, 0]} />
            <MeshRenderer shape="plane" />
            <mesh position-x={1}>
              <planeGeometry />
            </mesh>
          </Entity>
        </Entity>
      </Activity>
    </>
  )
  const game = await mountGame(scene(true, 'visible'))
  const shown = (...state: Parameters<typeof scene>) => {
    game.rerender(scene(...state))
    const picture = game.frame()
    return [16, 32, 48].map((x) => picture.isCovered(x, 32))
  }
  expect(shown(true, 'visible')).toEqual([true, true, true])
  expect(shown(false, 'visible')).toEqual([false, true, true])
  expect(shown(true, 'hidden')).toEqual([false, false, false])
  expect(shown(true, 'visible')).toEqual([true, true, true])
})
