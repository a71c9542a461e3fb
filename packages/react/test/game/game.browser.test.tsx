import { useThree } from '@react-three/fiber'
import { createWorld, defineResource, Entity, Game, MeshRenderer, Transform, useResource, useWorld } from 'playset'
import { Activity, useEffect } from 'react'
import { ACESFilmicToneMapping, LinearSRGBColorSpace, ReinhardToneMapping } from 'three'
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

test('`gl` settings win over the flat default, and follow changes', async () => {
  const gl = { toneMapping: ACESFilmicToneMapping, outputColorSpace: LinearSRGBColorSpace }
  const { renderer, rerender, state } = await mountGame(null, { gl })
  expect(renderer).toMatchObject(gl)
  rerender(null, { gl: { toneMapping: ReinhardToneMapping } })
  expect([state().gl === renderer, renderer.toneMapping]).toEqual([true, ReinhardToneMapping])
})

test('a key that is pressed as soon as the HUD shows reaches the first tick', async () => {
  const Hud = () => useEffect(() => void dispatchEvent(new KeyboardEvent('keydown', { code: 'Enter' })), [])
  const seen: boolean[] = []
  const scene = <Entity onUpdate={({ input }) => seen.push(input.pressed('Enter'))} />
  const { frame } = await mountGame(scene, { hud: <Hud />, keyboard: 'window' })
  frame(2 / 60)
  expect(seen).toEqual([true, false])
})

test('an Activity round a game stops it while hidden, and it goes on with its entities and input', async () => {
  const { render } = mountBox()
  const world = createWorld()
  onTestFinished(() => world.dispose())
  const onUpdate = vi.fn()
  const show = (mode: 'visible' | 'hidden') =>
    render(
      <Activity mode={mode}>
        <Game world={world} keyboard="window" dpr={1}>
          <Entity name="hero" onUpdate={onUpdate} />
        </Game>
      </Activity>,
    )
  const hears = (code: string) => dispatchEvent(new KeyboardEvent('keydown', { code })) && world.input.held(code)
  show('visible')
  await expect.poll(() => onUpdate).toHaveBeenCalled()
  const hero = world.find('hero')
  show('hidden')
  onUpdate.mockClear()
  for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame)
  expect([onUpdate.mock.calls, hears('KeyA'), world.isAlive(hero)]).toEqual([[], false, true])
  show('visible')
  await expect.poll(() => onUpdate).toHaveBeenCalled()
  expect([world.find('hero'), hears('KeyB')]).toEqual([hero, true])
})
