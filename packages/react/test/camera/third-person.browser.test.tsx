import { Entity, ThirdPersonCamera, TouchStick, Transform, wasd, type EntityTick } from 'playset'
import { Euler } from 'three'
import { expect, test } from 'vitest'
import { mountGame } from '../support/mount.js'
import { LEFT, realInput, type Point } from './real-input.js'

function run({ world, entity, input, dt }: EntityTick) {
  const { x, y } = input.vector('move', { relativeTo: 'camera' })
  const { position } = world.get(entity, Transform)
  position.x += x * dt
  position.z -= y * dt
}

async function play() {
  const game = await mountGame(
    <>
      <Entity name="hero" onUpdate={run}>
        <Transform rotation={[0, Math.PI, 0]} />
      </Entity>
      <Entity name="camera">
        <ThirdPersonCamera target="hero" sensitivity={0.005} damping={0} />
      </Entity>
    </>,
    { keyboard: 'window', size: 300, actions: { move: wasd }, hud: <TouchStick action="move" visible /> },
  )
  game.frame()
  return {
    ...game,
    ...realInput(game.canvas, () => game.frame(0.05)),
    /** Yaw, and pitch above the horizontal. */
    angles() {
      const { x, y } = new Euler().setFromQuaternion(game.state().camera.quaternion, 'YXZ')
      return [y, x].map((angle) => Math.round(angle * 100) / 100 + 0)
    },
  }
}

test('a click captures the mouse, which then turns it, until pointerLock is turned off', async () => {
  const game = await play()
  await game.mouse('mouseMoved', [200, 50])
  await game.mouse('mousePressed', [200, 50], LEFT)
  await game.mouse('mouseReleased', [200, 50], { ...LEFT, buttons: 0 })
  await expect.poll(() => game.world.input.pointer.locked).toBe(true)
  await game.mouse('mouseMoved', [200, 50])
  const [yaw, pitch] = game.angles()
  await game.mouse('mouseMoved', [260, 30])
  const [turned, raised] = game.angles()
  expect(turned).toBeLessThan(yaw - 0.1)
  expect(raised).toBeGreaterThan(pitch + 0.03)
  game.world.set(game.world.find('camera')!, ThirdPersonCamera, { pointerLock: false })
  game.frame()
  await expect.poll(() => document.pointerLockElement).toBe(null)
})

test('one finger turns it while another holds a stick, and that is no pinch', async () => {
  const game = await play()
  const box = game.box.querySelector('[data-playset-knob]')!.getBoundingClientRect()
  const canvas = game.canvas.getBoundingClientRect()
  const stick: Point = [box.left + box.width / 2 - canvas.left, box.top + box.height / 2 - canvas.top - 35]
  await game.touch('touchStart', stick)
  await game.touch('touchStart', stick, [150, 60])
  await game.touch('touchMove', stick, [250, 80])
  expect(game.angles()).toEqual([-1, -0.55])
  const where = () => game.world.worldPosition(game.world.find('hero')!)
  const before = where()
  game.frame(0.2)
  expect(Math.atan2(where().x - before.x, before.z - where().z)).toBeCloseTo(1, 1)
  await game.touch('touchEnd')
  expect(game.world.get(game.world.find('camera')!, ThirdPersonCamera).distance).toBe(4)
  expect(document.pointerLockElement).toBe(null)
})
