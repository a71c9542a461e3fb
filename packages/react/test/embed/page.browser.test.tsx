import { useFrame } from '@react-three/fiber'
import { createWorld, Embed, Entity, Label, MeshRenderer, Skybox } from 'playset'
import { hydrateRoot } from 'react-dom/client'
import { renderToString } from 'react-dom/server'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { readFrom, texturedSquare } from '../support/files.js'
import { Cube, frames, mountPage, PATIENT, untilIdle } from './support.js'

const RED = [255, 0, 0, 255]
const FAR_AWAY = { style: { position: 'absolute', top: 5000 } } as const

function Ticking({ onTick }: { onTick: () => void }) {
  return <Entity onUpdate={onTick} />
}

function throwOops(): never {
  throw new Error('oops')
}

test('the poster and its progress stay until every file is drawn, and a missing file shows the fallback', async () => {
  const { view, render } = mountPage()
  const files = readFrom(await texturedSquare())
  let arrive!: () => void
  const arrival = new Promise<void>((resolve) => (arrive = resolve))
  async function read(url: string) {
    if (url.endsWith('.png')) await arrival
    return files.read(url)
  }
  const onLoad = vi.fn()
  const [slow, missing] = [view({ read, onLoad, poster: <i>Soon</i> }), view({ read, fallback: 'Gone' })]
  const model = (src: string) => (
    <Entity>
      <MeshRenderer src={src} />
    </Entity>
  )
  render(slow.jsx(model('/square.obj')), missing.jsx(model('/nothing.obj')))
  await expect.poll(() => missing.box().textContent, PATIENT).toBe('Gone')
  expect(missing.errors).toHaveLength(1)
  await untilIdle()
  expect([slow.status(), slow.box().textContent]).toEqual(['loading', 'Soon'])
  expect(slow.box().querySelector('progress')!.value).toBeLessThan(1)
  arrive()
  await slow.ready()
  const [red, green] = slow.at(0.4, 0.35)
  expect(red).toBeGreaterThan(green + 50)
  expect(slow.box().querySelector('i,progress')).toBeNull()
  await expect.poll(() => onLoad).toHaveBeenCalledOnce()
})

test('it mounts near the viewport, and stops out of sight and in a hidden tab', async () => {
  const { view, render } = mountPage()
  const onTick = vi.fn()
  const one = view()
  const scene = <Ticking onTick={onTick} />
  const ticksAgain = () => expect.poll(() => onTick, PATIENT).toHaveBeenCalled()
  render(one.jsx(scene, FAR_AWAY))
  await frames(5)
  expect(one.canvas()).toBeNull()
  render(one.jsx(scene))
  await ticksAgain()
  render(one.jsx(scene, FAR_AWAY))
  await untilIdle()

  const hidden = vi.spyOn(document, 'hidden', 'get').mockReturnValue(true)
  onTestFinished(() => hidden.mockRestore())
  document.dispatchEvent(new Event('visibilitychange'))
  onTick.mockClear()
  render(one.jsx(scene))
  await untilIdle()
  expect(onTick).not.toHaveBeenCalled()
  hidden.mockRestore()
  document.dispatchEvent(new Event('visibilitychange'))
  await ticksAgain()
})

test('a shared world runs while any of its views is in sight', async () => {
  const { view, render } = mountPage()
  const world = createWorld()
  const onTick = vi.fn()
  const views = [view({ world }), view({ world })]
  const scenes = [<Cube key="cube" />, <Ticking key="ticking" onTick={onTick} />]
  for (const away of [-1, 0, 1]) {
    render(...views.map((one, i) => one.jsx(scenes[i], i === away ? FAR_AWAY : {})))
    await Promise.all(views.map((one) => one.ready()))
    await frames(5)
    onTick.mockClear()
    await expect.poll(() => onTick, PATIENT).toHaveBeenCalled()
  }
  expect(views.map((one) => one.at())).toEqual([RED, RED])
})

test('keys and the wheel are the page’s until Enter or a click, and again after Escape or blur', async () => {
  const { view, render } = mountPage()
  const one = view()
  render(one.jsx(<Cube />))
  await one.ready()
  const takes = () => [
    !one.canvas().dispatchEvent(new WheelEvent('wheel', { deltaY: 50, bubbles: true, cancelable: true })),
    !one.box().dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true, cancelable: true })),
    one.canvas().style.touchAction === 'none',
  ]
  const [nothing, all] = [Array(3).fill(false), Array(3).fill(true)]
  const { position } = one.state().camera
  const start = position.clone()
  one.box().focus()
  expect(takes()).toEqual(nothing)
  await untilIdle()
  expect(position).toEqual(start)

  await userEvent.keyboard('{Enter}')
  await expect.poll(takes).toEqual(all)
  await untilIdle()
  expect(position.x).toBeLessThan(start.x)
  expect(position.length()).toBeGreaterThan(start.length())
  await userEvent.keyboard('{Escape}')
  await expect.poll(takes).toEqual(nothing)
  await userEvent.click(one.canvas())
  await expect.poll(takes).toEqual(all)
  one.box().blur()
  await expect.poll(takes).toEqual(nothing)
})

test('with reduced motion, nothing moves until the view is activated', async () => {
  const original = matchMedia.bind(window)
  const spy = vi.spyOn(window, 'matchMedia')
  spy.mockImplementation((query) => original(query.includes('reduced-motion') ? 'all' : query))
  onTestFinished(() => spy.mockRestore())
  const { view, render } = mountPage()
  const onTick = vi.fn()
  const one = view({ autoRotate: true })
  render(one.jsx([<Cube key="cube" />, <Ticking key="ticking" onTick={onTick} />]))
  await one.ready()
  await untilIdle()
  expect(one.at()).toEqual(RED)
  expect(onTick).not.toHaveBeenCalled()
  const { x } = one.state().camera.position
  await userEvent.click(one.canvas())
  await expect.poll(() => onTick, PATIENT).toHaveBeenCalled()
  await expect.poll(() => one.state().camera.position.x, PATIENT).not.toBe(x)
})

test('fiber elements, labels, clicks and skies work, and one view’s settings reach no other', async () => {
  const { view, render } = mountPage()
  const [onEntityClick, onMeshClick] = [vi.fn(), vi.fn()]
  const [sky, fiber, plain] = [view({ shadows: true }), view(), view()]
  render(
    sky.jsx(
      <Entity onClick={onEntityClick}>
        <Skybox top="#00f" horizon="#00f" ground="#00f" />
        <MeshRenderer />
        <Label>Crate</Label>
      </Entity>,
    ),
    fiber.jsx(
      <mesh position={[50, 0, 0]} onClick={onMeshClick}>
        <boxGeometry />
        <meshBasicMaterial color="#f00" />
      </mesh>,
    ),
    plain.jsx(<Cube />),
  )
  await Promise.all([sky.ready(), fiber.ready(), plain.ready()])
  fiber.state().gl.setClearColor('#0f0', 1)
  for (const one of [sky, fiber, plain]) one.state().invalidate()
  await untilIdle()
  expect(sky.at(0, 0)[2]).toBeGreaterThan(250)
  expect([fiber.at(), fiber.at(0, 0), plain.at(0, 0)]).toEqual([RED, [0, 255, 0, 255], [0, 0, 0, 0]])
  expect([sky, plain].map((one) => one.state().gl.shadowMap.enabled)).toEqual([true, false])
  expect(sky.box().querySelector<HTMLElement>('[data-playset-labels]')!.innerText).toBe('Crate')
  await userEvent.click(sky.canvas())
  await userEvent.click(fiber.canvas())
  await expect.poll(() => onEntityClick, PATIENT).toHaveBeenCalledOnce()
  expect(onMeshClick).toHaveBeenCalledOnce()
})

test('a view that throws shows its fallback while the rest run, and those outlive a lost context', async () => {
  const { view, render } = mountPage()
  // React and fiber report a render error themselves, caught or not.
  const log = vi.mocked(console.error).mockImplementation(() => {})
  const ignore = (event: Event) => event.preventDefault()
  addEventListener('error', ignore)
  onTestFinished(() => removeEventListener('error', ignore))
  const InRender = throwOops
  const InFrame = () => useFrame(throwOops)
  const InSystem = () => <Ticking onTick={throwOops} />
  const InDraw = () => <mesh frustumCulled={false} onBeforeRender={throwOops} />
  const broken = [InRender, InFrame, InSystem, InDraw].map((Scene) => ({ Scene, ...view({ fallback: 'Sorry' }) }))
  const sound = view({ style: { position: 'absolute', top: 0, left: 100, width: 64, height: 64 } })
  const show = (color: string) =>
    render(...broken.map(({ jsx, Scene }) => jsx(<Scene />)), sound.jsx(<Cube color={color} />))
  show('#ff0000')
  await expect.poll(() => broken.map(({ box }) => box().textContent), PATIENT).toEqual(Array(4).fill('Sorry'))
  expect(broken.map(({ errors }) => errors.map(({ code }) => code).join())).toEqual([
    'RENDER_FAILED',
    'RENDER_FAILED',
    'SYSTEM_FAILED',
    'RENDER_FAILED',
  ])
  await sound.ready()
  log.mockClear()

  const loser = sound.state().gl.getContext().getExtension('WEBGL_lose_context')!
  const lost = new Promise((resolve) => sound.canvas().addEventListener('webglcontextlost', resolve))
  loser.loseContext()
  await lost
  show('#0000ff')
  await untilIdle()
  expect(sound.at()).toEqual(RED)
  loser.restoreContext()
  await expect.poll(() => sound.at(), PATIENT).toEqual([0, 0, 255, 255])
  expect([sound.at(0, 0)[3], sound.errors]).toEqual([0, []])
})

test('where WebGL is refused, the poster stays and onError is told', async () => {
  const spy = vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockReturnValue(null)
  onTestFinished(() => spy.mockRestore())
  const { view, render } = mountPage()
  const one = view({ poster: <i>A cube</i> })
  render(one.jsx(<Cube />))
  await expect.poll(one.status, PATIENT).toBe('failed')
  expect([one.box().textContent, ...one.errors.map(({ code }) => code)]).toEqual(['A cube', 'NO_WEBGL'])
})

test('it hydrates with no warning, and its box keeps its size', async () => {
  const holder = mountPage().page.appendChild(document.createElement('div'))
  const app = (
    <Embed poster={<i>A cube</i>}>
      <Cube />
    </Embed>
  )
  holder.innerHTML = renderToString(app)
  const box = holder.firstElementChild as HTMLElement
  expect([box.offsetWidth, box.offsetHeight]).toEqual([256, 192])
  const onRecoverableError = vi.fn()
  const root = hydrateRoot(holder, app, { onRecoverableError })
  onTestFinished(() => root.unmount())
  await expect.poll(() => box.dataset.playsetEmbed, PATIENT).toBe('ready')
  expect([box.offsetWidth, box.offsetHeight]).toEqual([256, 192])
  expect(onRecoverableError).not.toHaveBeenCalled()
})
