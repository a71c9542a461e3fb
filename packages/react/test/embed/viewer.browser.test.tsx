import {
  Animator,
  Camera,
  Entity,
  Hotspot,
  Md2Character,
  MeshRenderer,
  OrbitCamera,
  Transform,
  type EmbedHandle,
  type EmbedProps,
} from 'playset'
import { createRef, type ReactNode } from 'react'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import goblin from '../../../../assets/characters/goblin/tris.md2?url'
import { Cube, frames, mountPage, PATIENT, untilIdle } from './support.js'

const DEGREE = Math.PI / 180

async function mount(scene: ReactNode, first: EmbedProps = {}) {
  const { view, render } = mountPage()
  const ref = createRef<EmbedHandle>()
  const one = view({ ref, interactionPrompt: 'none' })
  const show = (props: EmbedProps, children = scene) => render(one.jsx(children, props))
  show(first)
  await one.ready()
  /** How near the solid pixels come to the edge of the picture, in pixels. */
  const margin = (): number => {
    const { data, width, height } = one.canvas().getContext('2d')!.getImageData(0, 0, 64, 64)
    let least = Infinity
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (data[(y * width + x) * 4 + 3] > 250) least = Math.min(least, x, y, width - 1 - x, height - 1 - y)
      }
    }
    return least
  }
  return { ...one, show, margin, handle: ref.current! }
}

const Ball = ({ size = 1, x = 0 }) => (
  <Entity>
    <Transform position={[x, size / 2, 0]} scale={[size, size, size]} />
    <MeshRenderer shape="sphere" />
  </Entity>
)

test('a ball fills the picture, and a floor under it changes nothing', async () => {
  const bare = await mount(<Ball />)
  expect(bare.margin()).toBeLessThanOrEqual(1)
  const onFloor = await mount([
    <Ball key="ball" />,
    <Entity key="floor">
      <Transform position={[3, -0.1, 0]} scale={[40, 0.2, 40]} />
      <MeshRenderer shape="box" />
    </Entity>,
  ])
  expect(onFloor.handle.getCameraOrbit().toString()).toBe(bare.handle.getCameraOrbit().toString())
  expect(onFloor.handle.getCameraTarget().toString()).toBe('0m 0.5m 0m')
})

test('a character stays in the picture through its clip, and is framed again for the next', async () => {
  const scene = (clip: string, time: number) => (
    <Entity>
      <Md2Character src={goblin} />
      <Animator {...{ clip, time }} fade={0} />
    </Entity>
  )
  const one = await mount(scene('stand', 0), { paused: true })
  await untilIdle()
  const standing = one.handle.getCameraTarget().toString()
  one.show({ paused: true }, scene('death', 0))
  await expect.poll(() => one.handle.getCameraTarget().toString(), PATIENT).not.toBe(standing)
  expect(one.errors).toEqual([])
  for (const share of [0.25, 0.5, 0.75, 0.99]) {
    one.show({ paused: true, cameraOrbit: `${share * 360}deg` }, scene('death', share * one.handle.duration))
    one.handle.jumpCameraToGoal()
    await frames(3)
    expect(one.margin()).toBeGreaterThan(0)
    expect(one.margin()).toBeLessThan(24)
  }
})

test.each([
  ['frames a small thing', {}, true],
  ['stays where it is told to', { distance: 3 }, false],
])('an OrbitCamera %s', async (_, props, isTight) => {
  const one = await mount([
    <Ball key="ball" size={0.05} x={isTight ? 2 : 0} />,
    <Entity key="camera">
      <Camera />
      <OrbitCamera {...props} />
    </Entity>,
  ])
  await untilIdle()
  expect(one.margin() <= 1).toBe(isTight)
  expect(one.at(0.05, 0.05)[3]).toBe(0)
})

test('the camera glides to its props, within its limits, and reports text that it cannot read', async () => {
  const onCameraChange = vi.fn()
  const first = { cameraOrbit: '90deg 1rad 250cm', cameraTarget: '1mm auto 2m', fieldOfView: '20deg', onCameraChange }
  const { handle, show, errors } = await mount(<Cube />, first)
  expect(handle.getCameraOrbit().toString()).toBe('1.5708rad 1rad 2.5m')
  expect(handle.getCameraTarget().toString()).toBe('0.001m 0m 2m')
  expect(handle.getFieldOfView()).toBeCloseTo(20)

  show({ ...first, cameraOrbit: '0deg 170deg 50m', maxCameraOrbit: 'Infinity 90deg 4m' })
  await frames(2)
  expect(handle.getCameraOrbit().theta).toBeGreaterThan(0.1)
  expect(handle.getCameraOrbit().theta).toBeLessThan(90 * DEGREE)
  expect(onCameraChange).toHaveBeenLastCalledWith({ source: 'none' })
  handle.jumpCameraToGoal()
  expect(handle.getCameraOrbit().toString()).toBe('0rad 1.5708rad 4m')

  const bad = ['45 60 2', '1m 1m 1m', '0deg, 60deg, 2m', '0deg 0deg -1m', '0deg 0deg 1m 1m', '0deg 0deg 1e99m']
  for (const cameraOrbit of [...bad, ' 10DEG\tauto\n', '']) show({ cameraOrbit })
  expect(errors.map(({ code }) => code)).toEqual(bad.map(() => 'INVALID_ATTRIBUTE'))
  expect(errors[0].message).toMatch(/^camera-orbit="45 60 2" is ignored.*"45deg 60deg 2m"/)
})

test('keys pan, zoom and go home, unless that is switched off', async () => {
  const one = await mount(<Cube />, { minCameraOrbit: 'auto auto 101%', minFieldOfView: '10deg' })
  const { handle } = one
  const press = async (keys: string) => {
    await userEvent.keyboard(keys)
    handle.jumpCameraToGoal()
    return `${handle.getCameraOrbit().toString()} ${handle.getCameraTarget().toString()} ${handle.getFieldOfView()}`
  }
  one.box().focus()
  const home = await press('{Enter}')
  const { radius } = handle.getCameraOrbit()
  await press('{Shift>}{ArrowUp}{/Shift}+')
  expect(handle.getCameraTarget().y).toBeGreaterThan(0.05)
  expect(handle.getCameraOrbit().radius).toBeCloseTo(radius)
  expect(handle.getFieldOfView()).toBeLessThan(28)
  expect(await press('{Home}')).toBe(home)
  one.show({ disableZoom: true, disablePan: true })
  await press('-{Shift>}{ArrowUp}{/Shift}')
  expect([handle.getCameraOrbit().radius, handle.getCameraTarget().y]).toEqual([radius, 0])
})

test('hotspots follow their points, dim behind the model, and come into sight for the keyboard', async () => {
  const props = (front: string) => ({
    cameraOrbit: '0deg 90deg auto',
    hotspots: [front, '0 0 -0.5'].map((position, i) => (
      <Hotspot key={i} position={position} visibilityAttribute="visible">
        <button style={{ display: 'block', width: 8, height: 8, padding: 0 }} />
      </Hotspot>
    )),
  })
  const one = await mount(<Cube />, props('0 0 0.5'))
  const [front, back] = one.box().querySelectorAll<HTMLElement>('[data-position]')
  const looks = () => [front, back].map((box) => `${getComputedStyle(box).opacity} ${'visible' in box.dataset}`)
  await expect.poll(looks, PATIENT).toEqual(['1 true', '0.25 false'])
  await untilIdle()

  const { left, top } = one.canvas().getBoundingClientRect()
  const { position, normal } = one.handle.positionAndNormalFromPoint(left + 40, top + 20)!
  expect([position.z, normal.z]).toEqual([expect.closeTo(0.5), expect.closeTo(1)])
  expect(one.handle.positionAndNormalFromPoint(left + 1, top + 1)).toBeNull()
  one.show(props(position.toString()))
  const place = () => [front.getBoundingClientRect().left + 4 - left, front.getBoundingClientRect().top + 4 - top]
  await expect.poll(place).toEqual([expect.closeTo(40, 1), expect.closeTo(20, 1)])

  one.box().focus()
  await userEvent.keyboard('{Tab}{Tab}')
  await expect.poll(looks, PATIENT).toEqual(['0.25 false', '1 true'])
})

test('the hint shows without a frame, and goes at the first press', async () => {
  const one = await mount(<Cube />, { interactionPrompt: 'auto', interactionPromptThreshold: 0 })
  const hint = () => one.box().querySelector('[data-playset-prompt]')
  await expect.poll(hint, PATIENT).not.toBeNull()
  await untilIdle()
  expect(hint()).not.toBeNull()
  await userEvent.click(one.canvas())
  expect(hint()).toBeNull()
})
