import { useThree } from '@react-three/fiber'
import { defineResource, Entity, Game, MeshRenderer, Transform, useResource, useWorld } from 'playset'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { readFrom, texturedSquare } from '../support/files.js'
import { mountBox, mountGame } from '../support/mount.js'

test('a lost context recovers, with what changed while it was gone', async () => {
  const { read, asked } = readFrom(await texturedSquare())
  const { world, renderer, canvas, frame, loaded } = await mountGame(null, { read })
  world.spawn([MeshRenderer, { src: '/square.obj' }])
  const ball = world.spawn([MeshRenderer, { shape: 'sphere' }], [Transform, { position: [2, 0, 0] }])
  const before = await loaded()
  world.teleport(ball, [-2, 0, 0])
  expect(frame().differences(before)).toBeGreaterThan(50)

  const next = (type: string) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)))
  renderer.forceContextLoss()
  await next('webglcontextlost')
  world.teleport(ball, [2, 0, 0])
  frame(0.1)
  renderer.forceContextRestore()
  await next('webglcontextrestored')
  expect([frame().differences(before), world.tick, asked.length]).toEqual([0, 6, 3])
})

test('where the browser refuses a context the fallback shows, and nothing meets a renderer that is not there', async () => {
  const refusal = vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockReturnValue(null)
  onTestFinished(() => refusal.mockRestore())
  const NeedsRenderer = () => void useThree(({ gl }) => gl.capabilities.getMaxAnisotropy())
  const [onError, onCreated] = [vi.fn(), vi.fn()]
  const { box, render } = mountBox()
  render(
    <Game fallback="No WebGL" hud="Score" {...{ onError, onCreated }}>
      <NeedsRenderer />
    </Game>,
  )
  await expect.poll(() => onError.mock.calls).toMatchObject([[{ code: 'NO_WEBGL' }]])
  expect([box.textContent, box.querySelector('canvas'), onCreated.mock.calls]).toEqual(['No WebGL', null, []])
})

test('the HUD takes clicks and reads the world, and the view beside it still gets the pointer', async () => {
  const Score = defineResource('Score', { points: 0 })
  function Hud() {
    const world = useWorld()
    return <button onClick={() => world.resource(Score).points++}>{useResource(Score).points} points</button>
  }
  const { world, box, canvas, frame } = await mountGame(null, { hud: <Hud />, size: 200 })
  await userEvent.click(box.querySelector('button')!)
  await expect.poll(() => box.textContent).toBe('1 points')
  world.addSystem(({ input }) => void (world.resource(Score).points += input.pressed('MouseLeft') ? 100 : 10))
  frame(1 / 60)
  expect(box.textContent).toBe('11 points')
  await userEvent.click(canvas)
  frame(1 / 60)
  expect(box.textContent).toBe('111 points')
})

test("fiber's pointer events reach a mesh where its entity is", async () => {
  const onClick = vi.fn()
  const { canvas, frame } = await mountGame(
    <Entity>
      <Transform position={[5, 0, 0]} />
      <mesh position-x={-5} onClick={onClick}>
        <boxGeometry />
      </mesh>
    </Entity>,
  )
  frame()
  await userEvent.click(canvas)
  expect(onClick).toHaveBeenCalledOnce()
})

test('`gl` settings reach the context and the renderer', async () => {
  const { renderer } = await mountGame(null, { gl: { stencil: true, toneMappingExposure: 2 } })
  expect([renderer.getContextAttributes()?.stencil, renderer.toneMappingExposure]).toEqual([true, 2])
})
