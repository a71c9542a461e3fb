import { Entity, MeshRenderer, OrbitCamera, Transform, type Given } from 'playset'
import { Spherical } from 'three'
import { expect, test } from 'vitest'
import { mountGame, type MountOptions } from '../support/mount.js'
import { delivered, LEFT, realInput } from './real-input.js'

async function orbit(settings: Given<typeof OrbitCamera.schema> = {}, options: MountOptions = {}) {
  const game = await mountGame(
    <>
      <Entity name="camera">
        <Transform position={[0, 0, 4]} />
        <OrbitCamera sensitivity={0.01} damping={0} {...settings} />
      </Entity>
      <Entity>
        <MeshRenderer color="orange" />
      </Entity>
    </>,
    { keyboard: 'window', size: 300, ...options },
  )
  if (!options.frameloop) game.frame()

  return {
    ...game,
    /** Yaw, pitch and distance. */
    arm() {
      const { theta, phi, radius } = new Spherical().setFromVector3(game.state().camera.position)
      return [theta, Math.PI / 2 - phi, radius].map((value) => Math.round(value * 100) / 100 + 0)
    },
    ...realInput(game.canvas, () => options.frameloop || game.frame(0.05)),
  }
}

test('a drag of the mouse turns it, up to the pitch limit, and a hover does not', async () => {
  const game = await orbit({ maxPitch: 1 }, { paused: true })
  await game.mouse('mouseMoved', [20, 20])
  await game.mouse('mouseMoved', [100, 100])
  expect(game.arm()).toEqual([0, 0, 4])
  await game.mouse('mousePressed', [100, 100], LEFT)
  await game.mouse('mouseMoved', [160, 140], LEFT)
  expect(game.arm()).toEqual([-0.6, 0.4, 4])
  await game.mouse('mouseMoved', [160, 290], LEFT)
  await game.mouse('mouseReleased', [160, 290], { ...LEFT, buttons: 0 })
  expect(game.arm()).toEqual([-0.6, 1, 4])
})

test('the wheel zooms within the limits', async () => {
  const game = await orbit({ minDistance: 2, maxDistance: 7 })
  await game.mouse('mouseWheel', [100, 100], { deltaX: 0, deltaY: 100 })
  expect(game.arm()[2]).toBeGreaterThan(4.2)
  await game.mouse('mouseWheel', [100, 100], { deltaX: 0, deltaY: 3000 })
  expect(game.arm()).toEqual([0, 0, 7])
  await game.mouse('mouseWheel', [100, 100], { deltaX: 0, deltaY: -3000 })
  expect(game.arm()).toEqual([0, 0, 2])
})

test('one finger turns it, and two zoom without turning', async () => {
  const game = await orbit()
  await game.touch('touchStart', [150, 100])
  await game.touch('touchMove', [100, 130])
  expect(game.arm()).toEqual([0.5, 0.3, 4])
  await game.touch('touchStart', [100, 130], [200, 130])
  await game.touch('touchMove', [50, 130], [250, 130])
  expect(game.arm()).toEqual([0.5, 0.3, 2])
  await game.touch('touchMove', [125, 130], [175, 130])
  await game.touch('touchEnd')
  expect(game.arm()).toEqual([0.5, 0.3, 8])
  await game.touch('touchStart', [100, 100])
  await game.touch('touchMove', [150, 100])
  await game.touch('touchCancel')
  expect(game.arm()).toEqual([0, 0.3, 8])
})

test('on demand it wakes for the second finger alone, glides to the end and rests', async () => {
  const game = await orbit({ damping: 0.05 }, { frameloop: 'demand', paused: true })
  async function isResting() {
    const before = game.renderer.info.render.frame
    await delivered()
    await delivered()
    return before > 0 && game.renderer.info.render.frame === before
  }
  await expect.poll(isResting).toBe(true)
  await game.touch('touchStart', [100, 100], [150, 100])
  await expect.poll(isResting).toBe(true)
  await game.touch('touchMove', [100, 100], [200, 100])
  await expect.poll(() => game.arm()).toEqual([0, 0, 2])
  await game.touch('touchEnd')
  await expect.poll(isResting).toBe(true)
})
