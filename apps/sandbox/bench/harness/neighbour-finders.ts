// Enemies on a field. In each tick, each one asks about its surroundings and then takes a step too small to change the
// answers, so that a query has to see a write and the peer, whose index cannot, still agrees.

import Flatbush from 'flatbush'
import { Area, Collider, createWorld, defineComponent, overlap, raycast, Transform, vec3 } from 'playset/core'
import { times } from './cube-field.js'
import type { Contender } from './measure.js'

const COUNT = 2000
const SIDE = 100
const RADIUS = 0.4
const STEP = 1e-8
const HEARING = 1
const SIGHT = 10

const Enemy = defineComponent('Enemy', { facing: vec3() })

interface Spot {
  readonly x: number
  readonly y: number
  readonly facingX: number
  readonly facingY: number
}

/** `run` asks once for each enemy, and leaves the sum of the answers in `total`. */
export interface Finder extends Contender {
  total: number
}

/** `overlap` counts the enemies within hearing, and `raycast` measures how far an enemy can see ahead. */
export type Question = 'overlap' | 'raycast'

export function enemySpots(): Spot[] {
  const dice = createWorld({ capacity: 1 })
  return times(COUNT, (n) => ({
    x: dice.random() * SIDE,
    y: dice.random() * SIDE,
    facingX: Math.cos(n),
    facingY: Math.sin(n),
  }))
}

export function playsetFinder(spots: readonly Spot[], question: Question): Finder {
  const world = createWorld()
  for (const { x, y, facingX, facingY } of spots) {
    world.spawn([Transform, { position: [x, y, 0] }], [Enemy, { facing: [facingX, facingY, 0] }], Area, [
      Collider,
      { shape: 'circle', radius: RADIUS, mask: [] },
    ])
  }
  const finder = {
    total: 0,
    run(): void {
      finder.total = 0
      world.step()
    },
  }
  const listen = (): void =>
    world.query(Transform, Enemy).each((_, { position }) => {
      finder.total += overlap(world, { shape: 'circle', radius: HEARING, position }).length
      position.x += STEP
    })
  const look = (): void =>
    world.query(Transform, Enemy).each((entity, { position }, { facing }) => {
      const hit = raycast(world, { origin: position, direction: facing, distance: SIGHT, exclude: entity })
      finder.total += hit?.distance ?? SIGHT
      position.x += STEP
    })
  world.addSystem(question === 'overlap' ? listen : look)
  return finder
}

/** Its index is static, so it is built anew for each tick. */
export function flatbushFinder(spots: readonly Spot[], question: Question): Finder {
  const ask = question === 'overlap' ? countNear : distanceAhead
  const finder = {
    total: 0,
    run(): void {
      const index = new Flatbush(spots.length)
      for (const { x, y } of spots) index.add(x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS)
      index.finish()
      finder.total = 0
      for (const spot of spots) finder.total += ask(index, spots, spot)
    },
  }
  return finder
}

function countNear(index: Flatbush, spots: readonly Spot[], { x, y }: Spot): number {
  const isNear = (n: number): boolean => (spots[n].x - x) ** 2 + (spots[n].y - y) ** 2 < (HEARING + RADIUS) ** 2
  return index.search(x - HEARING, y - HEARING, x + HEARING, y + HEARING, isNear).length
}

/** Flatbush has no rays, so this tests the circles in the ray's bounds. */
function distanceAhead(index: Flatbush, spots: readonly Spot[], own: Spot): number {
  const { x, y, facingX, facingY } = own
  const endX = x + facingX * SIGHT
  const endY = y + facingY * SIGHT
  let nearest = SIGHT
  index.search(Math.min(x, endX), Math.min(y, endY), Math.max(x, endX), Math.max(y, endY), (n) => {
    const other = spots[n]
    const along = (other.x - x) * facingX + (other.y - y) * facingY
    const across = (other.x - x) * facingY - (other.y - y) * facingX
    if (other === own || Math.abs(across) > RADIUS) return false
    const half = Math.sqrt(RADIUS ** 2 - across ** 2)
    if (along + half > 0) nearest = Math.min(nearest, Math.max(0, along - half))
    return false
  })
  return nearest
}
