import { axis, TouchButton, TouchStick, wasd } from 'playset'
import { Profiler, type ReactNode } from 'react'
import { expect, onTestFinished, test } from 'vitest'
import { cdp } from 'vitest/browser'
import { mountGame } from '../support/mount.js'

const send = (method: string, parameters: object) =>
  (cdp() as { send(method: string, parameters: object): Promise<unknown> }).send(method, parameters)

const control = (label: string) => document.querySelector<HTMLElement>(`[aria-label=${label}]`)!

async function mountControls(hud: ReactNode) {
  const game = await mountGame(null, { hud, size: 400, dpr: 0.1, actions: { move: wasd, run: axis('KeyA', 'KeyD') } })
  const fingers = new Map<number, { id: number; x: number; y: number }>()
  const dispatch = async (type: string, touchPoints: object[]) => {
    await send('Input.dispatchTouchEvent', { type, touchPoints })
    await new Promise(requestAnimationFrame)
  }
  const cancel = async () => {
    if (fingers.size > 0) await dispatch('touchCancel', [])
    fingers.clear()
  }
  onTestFinished(cancel)
  return {
    ...game,
    input: game.world.input,
    cancel,
    /** Puts a finger down, or moves it, this many pixels right of and below an element's centre. */
    touch: async (id: number, element: Element, right = 0, down = 0) => {
      const frame = window.frameElement!.getBoundingClientRect()
      const scale = frame.width / innerWidth
      const { x, y, width, height } = element.getBoundingClientRect()
      const type = fingers.has(id) ? 'touchMove' : 'touchStart'
      const at = { x: frame.x + (x + width / 2 + right) * scale, y: frame.y + (y + height / 2 + down) * scale }
      await dispatch(type, [...fingers.set(id, { id, ...at }).values()])
    },
    lift: async (id: number) => {
      await dispatch('touchEnd', [fingers.get(id)!])
      fingers.delete(id)
    },
  }
}

test('controls appear with the first touch, unless told otherwise', async () => {
  const game = await mountControls([
    <TouchStick key={0} action="move" />,
    <TouchButton key={1} action="no" visible={false} />,
  ])
  expect(control('move')).toBeNull()
  await game.touch(0, game.canvas)
  await expect.poll(() => control('move')).not.toBeNull()
  expect(control('no')).toBeNull()
})

test('a stick, two buttons and the view each have a finger, and React rests', async () => {
  let commits = 0
  const { input, touch, lift, canvas, box } = await mountControls(
    <Profiler id="hud" onRender={() => commits++}>
      <TouchStick action="move" visible />
      <TouchButton action="jump" visible />
      <TouchButton action="fire" visible />
    </Profiler>,
  )
  await touch(0, control('move'), 3, 0)
  const before = commits
  expect(input.held('move')).toBe(false)
  await touch(1, control('jump'))
  await touch(2, control('fire'))
  expect(input.pointer.down).toBe(false)
  await touch(3, canvas, 100, -100)
  await touch(0, control('move'), 90, -120)
  await expect.poll(() => input.vector('move')).toEqual({ x: expect.closeTo(0.6, 1), y: expect.closeTo(0.8, 1) })
  expect([input.held('jump'), input.held('fire'), input.pointer.down]).toEqual([true, true, true])
  expect(input.pointer.x).toBeCloseTo(0.5, 1)
  await lift(1)
  expect([input.held('jump'), input.held('fire'), input.held('move')]).toEqual([false, true, true])
  expect(commits).toBe(before)
  expect(document.activeElement).toBe(box.firstElementChild)
  expect([scrollY, visualViewport!.scale]).toEqual([0, 1])
})

test('a stick on an axis ignores up and down', async () => {
  const { input, touch } = await mountControls(<TouchStick action="run" visible />)
  await touch(0, control('run'), 0, -40)
  expect(input.held('run')).toBe(false)
  await touch(0, control('run'), -60, -150)
  await expect.poll(() => input.axis('run')).toBe(-1)
})

test('two controls share an action, and a tap between ticks is seen', async () => {
  const { world, input, touch, lift } = await mountControls([
    <TouchButton key={0} action="run" label="a" value={-1} visible />,
    <TouchButton key={1} action="run" label="b" value={-1} visible />,
  ])
  await touch(0, control('a'))
  await touch(1, control('b'))
  await lift(0)
  expect(input.axis('run')).toBe(-1)
  await lift(1)
  const seen: unknown[] = []
  world.addSystem(() => void seen.push([input.pressed('run'), input.axis('run')]))
  world.step(2)
  control('a').click()
  world.step()
  expect(seen).toEqual([
    [true, -1],
    [false, 0],
    [true, -1],
  ])
})

test('lets go on cancel, blur, a change of action and unmount', async () => {
  const button = (action: string) => <TouchButton action={action} label="it" visible />
  const { input, touch, cancel, rerender } = await mountControls(button('jump'))
  const ends: [string, () => unknown][] = [
    ['jump', cancel],
    ['jump', () => window.dispatchEvent(new Event('blur'))],
    ['jump', () => rerender(null, { hud: button('fire') })],
    ['fire', () => rerender(null, { hud: null })],
  ]
  for (const [action, end] of ends) {
    await touch(0, control('it'))
    expect(input.held(action)).toBe(true)
    await end()
    expect([input.held('jump'), input.held('fire'), document.querySelector('[data-pressed]')]).toEqual([
      false,
      false,
      null,
    ])
    await cancel()
  }
})

test('an upright stick is read as an axis, from 0 at the edge of its dead zone', async () => {
  const { input, touch } = await mountControls(<TouchStick action="lift" axis="y" deadZone={0.5} visible />)
  await touch(0, control('lift'), 30, -35)
  expect(input.axis('lift')).toBeCloseTo(0.5, 1)
})

test('a tap clicks a button once, with or without a finger on the stick, and a drag does not', async () => {
  let clicks = 0
  const place = { position: 'absolute', top: 0, width: 100, height: 100 } as const
  const { input, touch, lift, canvas } = await mountControls(
    <>
      <TouchStick action="move" visible />
      <button aria-label="pause" style={place} onClick={() => clicks++} />
      <button aria-label="locked" style={{ ...place, right: 0 }} onClick={() => clicks++} disabled />
    </>,
  )
  await touch(0, control('move'), 40)
  await touch(1, control('pause'))
  await lift(1)
  expect([clicks, input.held('move')]).toEqual([1, true])
  await touch(1, control('locked'))
  await lift(1)
  await touch(1, control('pause'))
  await touch(1, control('pause'), 0, 80)
  await lift(1)
  await lift(0)
  expect(clicks).toBe(1)

  // The finger on the button may also be the first.
  await touch(0, control('pause'))
  await touch(1, canvas)
  await lift(1)
  await lift(0)
  expect(clicks).toBe(2)
  await touch(0, control('pause'))
  await lift(0)
  await expect.poll(() => clicks).toBe(3)
})
