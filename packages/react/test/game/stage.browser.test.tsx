import { Canvas, type CanvasProps, type RootState } from '@react-three/fiber'
import { Camera, createWorld, FreeCamera, MeshRenderer, Stage, Transform, WorldProvider } from 'playset'
import type { ReactNode } from 'react'
import { ACESFilmicToneMapping, type OrthographicCamera } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readFrom, texturedSquare } from '../support/files.js'
import { frameStepper, mountBox } from '../support/mount.js'
import { Picture } from '../support/picture.js'

async function mountHost(props: CanvasProps = {}, beside?: ReactNode) {
  const { box, render } = mountBox()
  const world = createWorld({ read: readFrom(await texturedSquare()).read })
  onTestFinished(() => world.dispose())
  let onCreated!: (state: RootState) => void
  const created = new Promise<RootState>((resolve) => (onCreated = resolve))
  const show = (hasStage: boolean, children = beside) =>
    render(
      <WorldProvider world={world}>
        <Canvas frameloop="never" dpr={1} onCreated={onCreated} {...props}>
          {children}
          {hasStage && <Stage keyboard="window" />}
        </Canvas>
      </WorldProvider>,
    )
  show(true)
  const state = await created
  return { world, box, show, state: state.get, frame: frameStepper(state) }
}

test("a Stage keeps its host's settings and camera, borrows the camera for a declared one, and gives it back", async () => {
  const { world, state, frame, show } = await mountHost({ camera: { position: [0, 0, 9], fov: 20 } })
  const own = state().camera
  world.spawn(MeshRenderer)
  const before = frame()
  expect(before.covered).toBeGreaterThan(100)
  expect([state().camera === own, state().gl.toneMapping]).toEqual([true, ACESFilmicToneMapping])

  const camera = world.spawn(Camera, [Transform, { position: [0, 0, 20] }])
  expect(frame().covered).toBeLessThan(30)
  world.destroy(camera)
  expect(frame().differences(before)).toBe(0)

  world.spawn(Camera)
  frame()
  show(false)
  expect([state().camera === own, own.position.z, state().scene.children, frame().covered]).toEqual([true, 9, [], 0])
  show(true)
  frame()
  expect(state().camera).not.toBe(own)
})

test('an orthographic camera that sat out a resize is given back fitted', async () => {
  const { world, state, frame, box } = await mountHost({ orthographic: true })
  const camera = world.spawn(Camera)
  frame()
  box.style.width = '100px'
  await expect.poll(() => state().size.width).toBe(100)
  world.destroy(camera)
  frame()
  const { left, right, top } = state().camera as OrthographicCamera
  expect([left, right, top]).toEqual([-50, 50, 32])
})

test("the host's lights take the place of the default ones", async () => {
  const red = (
    <group>
      <ambientLight color="red" intensity={Math.PI} />
    </group>
  )
  const { world, frame, show } = await mountHost({ flat: true }, red)
  world.spawn(MeshRenderer)
  expect(frame().centre).toEqual([255, 0, 0])
  show(true, null)
  expect(frame().centre[1]).toBeGreaterThan(100)
})

async function mountOnDemand() {
  const host = await mountHost({ frameloop: 'demand', flat: true })
  const { gl, scene } = host.state()
  const pictures: Picture[] = []
  scene.onAfterRender = () => void pictures.push(Picture.read(gl))
  const nextAnimationFrame = () => new Promise(requestAnimationFrame)
  /** Waits until five animation frames in a row draw nothing, and gives the last picture. */
  async function rest() {
    for (let quiet = 0, waited = 0; quiet < 5; waited++) {
      const drawn = pictures.length
      await nextAnimationFrame()
      quiet = pictures.length === drawn ? quiet + 1 : 0
      expect(waited, 'animation frames without a rest').toBeLessThan(600)
    }
    return pictures.at(-1)!
  }
  return { ...host, pictures, rest }
}

test('on demand, it draws for a write, a load and a running system, and otherwise rests', async () => {
  const { world, rest, pictures } = await mountOnDemand()
  const entity = world.spawn(MeshRenderer)
  const box = await rest()
  expect(box.covered).toBeGreaterThan(0)

  world.set(entity, MeshRenderer, { src: '/square.obj' })
  await expect.poll(() => pictures.at(-1)!.covered).toBeGreaterThan(box.covered * 2)
  await rest()

  const stop = world.addSystem(() => {
    if ((world.get(entity, Transform).position.x += 5) === 20) stop()
  })
  expect([(await rest()).covered, world.get(entity, Transform).position.x]).toEqual([0, 20])
})

test('on demand, time at rest is not made up for', async () => {
  const { world, rest, state, pictures } = await mountOnDemand()
  world.spawn(FreeCamera)
  await rest()
  vi.spyOn(state().clock, 'getDelta').mockReturnValueOnce(10).mockReturnValue(0)
  const { tick } = world
  const drawn = pictures.length
  world.input.set('KeyW', true)
  await expect.poll(() => pictures.length).toBeGreaterThan(drawn + 3)
  expect(state().camera.position.z).toBeCloseTo(-5 / 60)
  expect(world.tick - tick).toBe(1)
})

test('on demand, a restored context is drawn again', async () => {
  const { world, rest, state, pictures } = await mountOnDemand()
  world.spawn(MeshRenderer)
  const before = await rest()
  const { gl } = state()
  const lost = new Promise((resolve) => gl.domElement.addEventListener('webglcontextlost', resolve))
  gl.forceContextLoss()
  await lost
  await rest()
  pictures.length = 0
  gl.forceContextRestore()
  await expect.poll(() => pictures.at(-1)?.differences(before)).toBe(0)
})

test("a Stage makes its host's canvas take the focus, and leaves it as it was", async () => {
  const { state, show } = await mountHost()
  const canvas = state().gl.domElement
  const marks = () => [canvas.getAttribute('tabindex'), canvas.hasAttribute('data-playset-game')]
  expect(marks()).toEqual(['0', true])
  show(false)
  expect(marks()).toEqual([null, false])
})
