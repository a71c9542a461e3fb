import { Camera, FreeCamera, Transform, type Given } from 'playset'
import { Euler, Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { mountGame, type MountOptions } from '../support/mount.js'

const rounded = (values: number[]) => values.map((value) => Math.round(value * 1000) / 1000 + 0)

async function fly(settings: Given<typeof FreeCamera.schema> = {}, options: MountOptions = {}) {
  const game = await mountGame(null, { keyboard: 'window', size: 200, ...options })
  const entity = game.world.spawn([FreeCamera, settings])
  game.frame()
  return {
    ...game,
    entity,
    position: () => rounded(game.state().camera.position.toArray()),
    /** Pitch, yaw and roll. */
    angles() {
      const { x, y, z } = new Euler().setFromQuaternion(game.state().camera.quaternion, 'YXZ')
      return rounded([x, y, z])
    },
    hold(codes: string[], seconds = 0.2, rate = 10) {
      const send = (type: string) => codes.forEach((code) => window.dispatchEvent(new KeyboardEvent(type, { code })))
      send('keydown')
      for (let i = 0; i < seconds * rate; i++) game.frame(1 / rate)
      send('keyup')
      game.frame()
    },
    pointer(type: string, init: PointerEventInit) {
      game.canvas.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerType: 'mouse', ...init }))
    },
  }
}

test('each key flies its own way, and two together are no faster', async () => {
  const game = await fly()
  for (const [codes, expected] of [
    [['KeyW'], [0, 0, -1]],
    [['KeyS'], [0, 0, 1]],
    [['KeyA'], [-1, 0, 0]],
    [['KeyD'], [1, 0, 0]],
    [['Space'], [0, 1, 0]],
    [['ShiftLeft'], [0, -1, 0]],
    [['ControlLeft'], [0, 0, 0]],
    [
      ['KeyW', 'KeyD'],
      [0.707, 0, -0.707],
    ],
  ] as [string[], number[]][]) {
    game.world.teleport(game.entity, [0, 0, 0])
    game.hold(codes)
    expect(game.position(), codes.join()).toEqual(expected)
  }
})

test('it starts from its pose: forward follows the view, and up stays up', async () => {
  const game = await fly()
  game.world.set(game.entity, Transform, { position: [1, 2, 3], rotation: [-0.5, 0, 0] })
  game.hold(['KeyW'])
  game.hold(['Space'])
  expect(game.position()).toEqual(rounded([1, 3 - Math.sin(0.5), 3 - Math.cos(0.5)]))
  expect(game.angles()).toEqual([-0.5, 0, 0])
})

test.each([30, 60, 144])('a second of flight and of pitch is the same at %i frames a second', async (rate) => {
  const game = await fly({ speed: 7, pitchSpeed: 0.5 }, { size: 8 })
  game.hold(['KeyW'], 1, rate)
  game.hold(['ArrowUp'], 1, rate)
  expect([game.position(), game.angles()]).toEqual([
    [0, 0, -7],
    [0.5, 0, 0],
  ])
})

test('pitch stops short of straight down, and keeps the heading', async () => {
  const game = await fly()
  game.world.set(game.entity, Transform, { rotation: [0, 2.5, 0] })
  game.hold(['ArrowDown'], 2, 5)
  expect(game.angles()).toEqual([-1.561, 2.5, 0])
})

test('it flies while the game is paused', async () => {
  const game = await fly({}, { paused: true })
  game.hold(['KeyW'])
  expect([game.position(), game.world.tick]).toEqual([[0, 0, -1], 0])
})

test('controls can be rebound to keys and actions, and the others stay', async () => {
  const game = await fly({ controls: { forward: ['KeyI'], up: ['rise'] } }, { actions: { rise: ['KeyE'] } })
  game.hold(['KeyW', 'Space'])
  expect(game.position()).toEqual([0, 0, 0])
  for (const code of ['KeyI', 'KeyE', 'KeyD']) game.hold([code])
  expect(game.position()).toEqual([1, 1, -1])
})

test('it rests while another camera draws', async () => {
  const game = await fly()
  game.world.spawn([Camera, { priority: 1 }])
  game.hold(['KeyW'])
  expect(new Vector3().copy(game.world.worldPosition(game.entity)).length()).toBe(0)
})

test.each([1, 2])('a drag with button %i turns the view to its last pixel, and a hover does not', async (buttons) => {
  const game = await fly({ sensitivity: 0.01 })
  game.pointer('pointermove', { clientX: 0, clientY: 0 })
  game.pointer('pointermove', { clientX: 50, clientY: 50 })
  game.frame()
  game.pointer('pointerdown', { clientX: 50, clientY: 50, buttons })
  game.pointer('pointermove', { clientX: 70, clientY: 60, buttons })
  game.frame()
  game.pointer('pointermove', { clientX: 80, clientY: 60, buttons })
  game.pointer('pointerup', { clientX: 80, clientY: 60 })
  game.frame()
  expect(game.angles()).toEqual([-0.1, -0.3, 0])
})

test('a click captures the mouse, which then looks round until Escape', async () => {
  const game = await fly({ sensitivity: 0.01 })
  const { pointer } = game.world.input
  await userEvent.click(game.canvas)
  await expect.poll(() => pointer.locked).toBe(true)
  game.frame()
  game.world.set(game.entity, Transform, { rotation: [0, 0, 0] })
  game.pointer('pointermove', { movementX: -40, movementY: -20 })
  game.frame()
  expect(game.angles()).toEqual([0.2, 0.4, 0])

  await userEvent.keyboard('{Escape}')
  await expect.poll(() => [pointer.locked, document.pointerLockElement]).toEqual([false, null])
})

test('the mouse is let go with the FreeCamera', async () => {
  const game = await fly()
  await userEvent.click(game.canvas)
  await expect.poll(() => document.pointerLockElement).toBe(game.canvas)
  game.world.remove(game.entity, FreeCamera)
  game.frame()
  await expect.poll(() => document.pointerLockElement).toBe(null)
})

test('neither a drag nor a click with `pointerLock` off captures the mouse', async () => {
  const game = await fly()
  const request = vi.spyOn(game.canvas, 'requestPointerLock').mockResolvedValue()
  const press = (upAt: number) => {
    game.pointer('pointerdown', { clientX: 10, buttons: 1 })
    game.pointer('pointerup', { clientX: upAt })
    game.pointer('click', { clientX: upAt })
    return request.mock.calls.length
  }
  expect([press(60), press(11)]).toEqual([0, 1])
  game.world.set(game.entity, FreeCamera, { pointerLock: false })
  game.frame()
  expect(press(11)).toBe(1)
})
