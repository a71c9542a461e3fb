import { expect, test } from 'vitest'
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
  expect(small.state().gl.info.memory.geometries).toBe(1)
  await untilIdle()

  const context = small.state().gl.getContext()
  render(small.jsx(<Cube scale={0.01} color="#0000ff" />))
  await expect.poll(() => small.at(), PATIENT).toEqual(BLUE)
  expect(context.isContextLost()).toBe(false)
  render()
  await expect.poll(() => context.isContextLost(), PATIENT).toBe(true)
})
