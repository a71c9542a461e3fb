import { CharacterBody, RigidBody, screenRay } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test } from 'vitest'
import { ACTIONS } from '../src/scenes/physics/heroine.js'
import { Level, Score } from '../src/scenes/physics/level.js'

async function play(from?: [number, number, number]) {
  const game = await renderGame(<Level />, { actions: ACTIONS })
  onTestFinished(() => game.unmount())
  const { world } = game
  const heroine = world.find('heroine')!
  if (from) world.teleport(heroine, from)
  await game.step(20)
  const body = world.get(heroine, CharacterBody)
  const where = () => world.worldPosition(heroine)

  async function until(isDone: () => boolean, ticks = 900) {
    for (let tick = 0; tick < ticks && !isDone(); tick++) await game.step()
    expect(isDone(), `${String(isDone)}, at ${JSON.stringify(where())}`).toBe(true)
  }
  async function hold(key: string, isDone: () => boolean, ticks?: number) {
    game.keyDown(key)
    await until(isDone, ticks)
    game.keyUp(key)
  }
  return { game, world, body, where, until, hold, floor: () => world.nameOf(body.floor) }
}

test('she climbs the stairs, takes a ring, and rides the ferry to the far island', async () => {
  const { game, world, where, until, hold, floor } = await play()
  const ferry = () => world.worldPosition(world.find('ferry')!)
  await hold('KeyW', () => where().z < -7, 180)
  expect(floor()).toBe('terrace')
  expect(where().y).toBeCloseTo(1.5, 1)
  expect(world.resource(Score).rings).toBe(1)

  await until(() => ferry().z < -16)
  await until(() => ferry().z > -10.1)
  await hold('KeyW', () => where().z < -10)
  await game.step()
  expect(floor()).toBe('ferry')
  const seat = where().z - ferry().z
  await until(() => ferry().z < -16.94)
  expect(where().z - ferry().z).toBeCloseTo(seat, 1)

  await hold('KeyW', () => where().z < -21, 90)
  expect(floor()).toBe('grass')
  expect(world.resource(Score).rings).toBe(3)
})

test('she runs up the ramp and down again without leaving the floor', async () => {
  const { body, where, hold, floor } = await play([-4.5, 0.1, 2])
  const airborne: number[] = []
  const passes = (z: number, way: number) => () => {
    if (!body.onFloor) airborne.push(where().z)
    return (where().z - z) * way > 0
  }
  await hold('KeyW', passes(-6, -1), 150)
  expect(floor()).toBe('terrace')
  await hold('KeyS', passes(2, 1), 150)
  expect(floor()).toBe('grass')
  expect(airborne).toEqual([])
})

test('she pushes a crate along the ground', async () => {
  const { world, where, hold, floor } = await play()
  const crate = world.query(RigidBody).entities[0]
  await hold('KeyD', () => world.worldPosition(crate).x > 5, 300)
  expect(where().x).toBeLessThan(world.worldPosition(crate).x - 0.7)
  expect(floor()).toBe('grass')
})

test('she jumps from the floor only, and high enough for the plinth', async () => {
  const { game, world, body, where, until, hold, floor } = await play([3, 1.6, -6.5])
  await hold('Space', () => where().y > 2.6, 30)
  const rising = body.velocity.y
  await game.step()
  game.keyDown('Space')
  await game.step()
  expect(body.velocity.y).toBeLessThan(rising)
  await hold('KeyD', () => where().x > 4.8, 60)
  await until(() => body.onFloor)
  expect(floor()).toBe('plinth')
  expect(world.resource(Score).rings).toBe(1)
})

test('she comes back after a fall', async () => {
  const { body, where, until, hold } = await play()
  await hold('KeyS', () => where().y < -5)
  await until(() => body.onFloor)
  expect([where().x, where().y, where().z].map((value) => Math.round(value) + 0)).toEqual([0, 0, 3])
})

test('W leads into the screen, wherever the view has been turned', async () => {
  const { game, world, where, hold } = await play()
  await hold('KeyQ', () => screenRay(world, [0, 0]).direction.z > -0.08)
  await game.step(30)
  await hold('KeyW', () => where().x < -1.5, 30)
  expect(where().z).toBeCloseTo(3, 0)
})

test('the arrow keys run too', async () => {
  const { where, hold } = await play()
  await hold('ArrowRight', () => where().x > 1, 60)
  await hold('ArrowUp', () => where().z < 2, 60)
  expect(where().x).toBeLessThan(2)
})
