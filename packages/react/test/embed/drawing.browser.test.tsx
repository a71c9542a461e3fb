import { OrbitControls } from '@react-three/drei'
import { Camera, Entity, MeshRenderer, OrbitCamera, TileMap, Transform } from 'playset'
import type { Mesh } from 'three'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { mapFile, rowsOf, tileLayer } from '../../../core/test/tilemap/build-map.js'
import { pngOf, readFrom } from '../support/files.js'
import { Cube, mountPage, PATIENT, untilIdle } from './support.js'

const RED = [255, 0, 0, 255]
const BLUE = [0, 0, 255, 255]

test('views of any size draw their own framed pictures with one context and one upload, then rest', async () => {
  const { view, render } = mountPage()
  const [small, wide] = [view(), view({ dpr: 2 })]
  const wideJsx = wide.jsx(<Cube color="#0000ff" scale={300} x={900} />, { style: { width: 120, scale: '0.5' } })
  render(small.jsx(<Cube scale={0.01} />), wideJsx)
  await Promise.all([small.ready(), wide.ready()])
  expect([small.at(), wide.at()]).toEqual([RED, BLUE])
  expect([small.at(0, 0)[3], wide.at(0.99, 0.99)[3]]).toEqual([0, 0])
  expect([wide.canvas().width, wide.canvas().height]).toEqual([240, 128])
  expect(wide.covered() / 4 / small.covered()).toBeCloseTo(1, 0)
  expect(small.state().gl.getContext()).toBe(wide.state().gl.getContext())
  const vertices = [small, wide].map(
    ({ state }) => (state().scene.getObjectByProperty('isInstancedMesh', true) as Mesh).geometry.attributes.position,
  )
  expect(vertices[0]).toBe(vertices[1])
  await untilIdle()

  const context = small.state().gl.getContext()
  render(small.jsx(<Cube scale={0.01} color="#0000ff" />))
  await expect.poll(() => small.at(), PATIENT).toEqual(BLUE)
  expect(context.isContextLost()).toBe(false)
  render()
  await expect.poll(() => context.isContextLost(), PATIENT).toBe(true)
})

test('a view that goes frees what it alone used', async () => {
  const { view, render } = mountPage()
  const [staying, going] = [view({ shadowIntensity: 0 }), view({ shadowIntensity: 0 })]
  const ball = (
    <Entity>
      <MeshRenderer shape="sphere" />
    </Entity>
  )
  render(staying.jsx(<Cube />), going.jsx(ball))
  await Promise.all([staying.ready(), going.ready()])
  const { memory } = staying.state().gl.info
  expect(memory.geometries).toBe(2)
  render(staying.jsx(<Cube />))
  await expect.poll(() => memory.geometries, PATIENT).toBe(1)
})

test('a narrow box still shows all of the content, and keeps the angle that a drag has chosen', async () => {
  const { view, render } = mountPage()
  const one = view()
  const resize = async (width: number) => {
    render(one.jsx(<Cube />, { style: { width } }))
    await one.ready()
    await expect.poll(() => one.canvas().width, PATIENT).toBe(width)
    await untilIdle()
    return one.state().camera.position.clone()
  }
  const narrow = await resize(32)
  expect([one.at(0)[3], one.at(0.25)[3], one.at(0.99)[3]]).toEqual([0, 255, 0])
  await userEvent.dragAndDrop(one.canvas(), one.canvas(), {
    sourcePosition: { x: 4, y: 30 },
    targetPosition: { x: 28, y: 30 },
  })
  const dragged = await resize(64)
  expect(dragged.x).toBeLessThan(narrow.x)
  expect(dragged.length()).toBeCloseTo(narrow.length())
  expect(one.box().role, 'a drag does not activate').toBe('group')
})

test.each([
  ['drei’s controls', <OrbitControls key="drei" makeDefault enableDamping={false} />],
  [
    'an OrbitCamera',
    <Entity key="own">
      <Transform position={[0, 0, 5]} />
      <Camera />
      <OrbitCamera />
    </Entity>,
  ],
])('the wheel and touch reach %s only once the view is activated', async (_, controls) => {
  const { page, view, render } = mountPage()
  const one = view()
  render(one.jsx([<Cube key="cube" />, controls]))
  await one.ready()
  const onPageWheel = vi.fn()
  page.addEventListener('wheel', onPageWheel)
  const takesWheel = () =>
    !one.canvas().dispatchEvent(new WheelEvent('wheel', { deltaY: 200, bubbles: true, cancelable: true }))
  one.box().focus()
  await untilIdle()
  const covered = one.covered()
  expect(takesWheel()).toBe(false)
  expect(onPageWheel).toHaveBeenCalledOnce()
  expect([...one.box().querySelectorAll<HTMLElement>('*')].map(({ style }) => style.touchAction)).not.toContain('none')
  await userEvent.click(one.canvas())
  await expect.poll(takesWheel).toBe(true)
  await expect.poll(one.covered, PATIENT).toBeLessThan(covered)
})

test('a click finds its entity in a view that CSS has turned', async () => {
  const { view, render } = mountPage()
  const onClick = vi.fn()
  const one = view()
  const scene = (
    <>
      <Entity>
        <Transform position={[0, 0, 5]} />
        <Camera />
      </Entity>
      <Entity onClick={onClick}>
        <Transform position={[1.8, 0, 0]} />
        <MeshRenderer />
      </Entity>
    </>
  )
  render(one.jsx(scene, { style: { rotate: '90deg' } }))
  await one.ready()
  await userEvent.click(document.documentElement, { position: pointIn(one.box(), 0.5, 0.82), force: true })
  await expect.poll(() => onClick, PATIENT).toHaveBeenCalledOnce()
})

/** From the corner of the document, in CSS pixels. */
function pointIn(element: Element, across: number, down: number) {
  const { left, top, width, height } = element.getBoundingClientRect()
  return { x: left + width * across, y: top + height * down }
}

test('a tile map is framed whole, from the front', async () => {
  const image = await pngOf([Array(8).fill('#f00')])
  const map = mapFile(
    [
      tileLayer(
        'Ground',
        rowsOf(6, 6, () => 1),
      ),
    ],
    { width: 6, height: 6 },
  )
  const { read } = readFrom({ '/cave.tmj': map, '/cave.png': image, '/trees.png': image })
  const { view, render } = mountPage()
  const one = view({ read })
  render(
    one.jsx(
      <Entity>
        <Transform position={[500, 0, 0]} scale={2} />
        <TileMap src="/cave.tmj" />
      </Entity>,
    ),
  )
  await one.ready()
  await untilIdle()
  const { x, y } = one.state().camera.position
  expect([x, y]).toEqual([596, -96])
  expect([one.at(0.2, 0.2), one.at(0.8, 0.8), one.at(0.05, 0.5)[3]]).toEqual([RED, RED, 0])
})
