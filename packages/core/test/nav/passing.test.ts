import { CharacterBody, Collider, NavAgent, Transform, type ComponentEntry, type World } from 'playset/core'
import { expect, onTestFinished, test } from 'vitest'
import type { Xy } from '../collision/geometry.js'
import { apart, createLevel, seeded } from './level.js'
import { createPassage, randomPassage, SHAPES, type Passage } from './passing-scenes.js'

const topDown = [CharacterBody, { topDown: true }] as const
const square: ComponentEntry[] = [topDown, [Collider, { size: [1, 1] }]]
const round: ComponentEntry[] = [topDown, [Collider, { shape: 'circle', radius: 0.5 }]]
const BODIES = [
  ['square', square],
  ['round', round],
] as const

function expectAllThrough(passage: Passage, random: ReturnType<typeof seeded>): void {
  const { world, waiting } = createPassage(passage, random)
  onTestFinished(() => world.dispose())
  const seconds = 30 + (passage.east + passage.west) * 4
  for (let second = 0; second < seconds && waiting().length > 0; second++) world.step(60)
  expect(waiting(), JSON.stringify(passage)).toEqual([])
}

test.each(SHAPES)('crowds that meet in any door or corridor all get through: %s', (shape) => {
  const random = seeded(shape.length)
  for (let n = 0; n < 6; n++) expectAllThrough(randomPassage(shape, random, 10), random)
})

// Each of these once ended in a deadlock: at a corner, side by side between walls, or in a ring of pushes.
test.each([
  { seed: 67, most: 12 },
  { seed: 208, most: 12 },
  { seed: 1147, most: 14 },
  { seed: 3118, most: 14 },
])('a tight pack comes apart: %o', ({ seed, most }) => {
  const random = seeded(seed)
  random()
  expectAllThrough(randomPassage(SHAPES[seed % 5], random, most), random)
})

test('forty squares get through a door that is a tenth wider than they are', () => {
  expectAllThrough(
    { shape: 'square', width: 1.1, length: 1, east: 40, west: 0, hasOwnGoals: false, unit: 1 },
    seeded(1),
  )
})

test.each(BODIES)('%s bodies pass head on from any direction, with little delay', (_, body) => {
  for (let turn = 0; turn < 8; turn++) {
    const { agent, state, run } = createLevel()
    const [x, y] = [Math.cos((turn * Math.PI) / 8) * 5, Math.sin((turn * Math.PI) / 8) * 5]
    const pair = [1, -1].map((way) =>
      agent([x * way, y * way], { destination: [-x * way, -y * way], radius: 0 }, ...body),
    )
    run(145)
    expect(pair.map((one) => state(one).arrived)).toEqual([true, true])
  }
})

test.each(BODIES)('a %s body goes round one that stands by a wall', (_, body) => {
  const { rect, agent, where, state, run } = createLevel()
  rect([0, -1.2], 20, 1)
  const standing = agent([0, 0.1], { speed: 0, radius: 0 }, ...body)
  const walker = agent([-5, 0], { destination: [5, 0], radius: 0 }, ...body)
  run(180)
  expect([state(walker).arrived, where(standing)]).toEqual([true, [0, 0.1]])
})

test('one that has stopped in a corridor makes way, and goes back', () => {
  const { rect, agent, state, run } = createLevel()
  for (const side of [-1, 1]) rect([0, side * 20.6], 8, 40)
  const guard = agent([0, 0], { destination: [0, 0], radius: 0 }, ...square)
  const walker = agent([-6, 0], { destination: [9, 0], radius: 0 }, ...square)
  run(500)
  expect([guard, walker].map((one) => [state(one).arrived, state(one).passingSince])).toEqual([
    [true, 0],
    [true, 0],
  ])
})

test('one that is cornered in a dead end gets out', () => {
  const { rect, agent, state, run } = createLevel()
  for (const side of [-1, 1]) rect([0, side * 1.1], 8, 1)
  rect([4.5, 0], 1, 3)
  const leaving = agent([3, 0], { destination: [-20, 0], radius: 0 }, ...round)
  const entering = agent([0, 0], { destination: [3.4, 0], radius: 0 }, ...round)
  run(600)
  expect([state(leaving).arrived, state(entering).arrived]).toEqual([true, true])
})

test.each(BODIES)('a crowd of %s bodies gathers closely round its goal, and rests', (_, body) => {
  const { world, agent, where, run } = createLevel()
  const crowd = Array.from({ length: 30 }, (_, n) =>
    agent([-6 - (n >> 1) * 1.5, (n % 2) * 1.5], { destination: [0, 0], radius: 0 }, ...body),
  )
  run(900)
  expect(Math.max(...crowd.map((one) => apart(where(one), [0, 0])))).toBeLessThan(5.5)
  expect(crowd.filter((one) => world.get(one, NavAgent).velocity.x !== 0)).toEqual([])
})

test('a body of any turn and any further colliders clears corners, and stops with its first on the goal', () => {
  const random = seeded(5)
  for (let n = 0; n < 24; n++) {
    const { world, rect, agent, where, run } = createLevel(n % 2 ? 'xy' : 'xz')
    rect([0, -2], 1, 8)
    const size = [random(0.3, 2), random(0.3, 1)]
    const cart = agent([-5, 0], { destination: [5, 0], radius: 0, turnSpeed: n % 3 ? 0 : 6 }, topDown, [
      Collider,
      { size },
    ])
    const angle = n % 4 ? random(0, 7) : Math.PI / 2
    world.set(cart, Transform, { rotation: n % 2 ? { z: angle } : { y: angle } })
    for (let more = n % 5; more > 1; more--) {
      const position = [random(-1, 1), random(-1, 1), random(-1, 1)]
      world.spawnChild(cart, [Transform, { position }], [Collider, { shape: more % 2 ? 'rect' : 'circle' }])
    }
    run(200)
    expect(apart(where(cart), [5, 0]), `body ${n}`).toBeLessThan(0.01)
  }
})

test('a long body fits a narrow door only while it is turned lengthwise', () => {
  const { world, rect, agent, state, run } = createLevel()
  const walls: [Xy, number, number][] = [
    [[0, 2.4], 1, 4],
    [[0, -2.4], 1, 4],
    [[-4, 4.5], 9, 1],
    [[-4, -4.5], 9, 1],
    [[-8, 0], 1, 9],
  ]
  for (const wall of walls) rect(...wall)
  const cart = agent([-4, 1], { destination: [4, 0], radius: 0 }, topDown, [Collider, { size: [0.5, 2] }])
  run(1)
  expect(state(cart).reachable).toBe(false)
  world.set(cart, Transform, { rotation: { z: Math.PI / 2 } })
  run(120)
  expect(state(cart).arrived).toBe(true)
})

test('crowds in a door go on exactly from a restore', () => {
  const passage = { shape: 'any', width: 1.4, length: 2, east: 8, west: 8, hasOwnGoals: false, unit: 1 } as const
  const [world, copy]: World[] = [1, 2].map((seed) => createPassage(passage, seeded(seed)).world)
  for (let round = 0; round < 6; round++) {
    world.step(40)
    copy.restore(world.snapshot())
    for (const each of [world, copy]) each.step(40)
    expect(copy.hash()).toBe(world.hash())
  }
})
