import { CharacterBody, overlap, raycast, type Entity, type World } from 'playset'
import { Shuttle } from '../src/scenes/platformer/state.js'

/** A place to land, which moves with its platform. */
interface Landing {
  readonly x: number
  readonly platform?: Entity
}

/** Gives a function that looks at the world, as a player would, and says which keys to hold. */
export function createBot(world: World): () => Record<'KeyA' | 'KeyD' | 'Space', boolean> {
  let landing: Landing | undefined
  let isJumping = false

  function floorBelow(x: number, y: number) {
    const hit = raycast(world, { origin: [x, y, 0], direction: [0, -1, 0], mask: ['solid'] })
    if (!hit || hit.distance === 0) return undefined
    return overlap(world, { shape: 'circle', radius: 2, position: hit.point, mask: ['spikes'] }).length
      ? undefined
      : hit
  }

  function findLanding(x: number, y: number): Landing | undefined {
    for (let ahead = 24; ahead <= 76; ahead += 2) {
      const [near, far] = [floorBelow(x + ahead - 8, y + 36), floorBelow(x + ahead + 8, y + 36)]
      if (!near || !far || Math.abs(near.point.y - far.point.y) > 8) continue
      const path = world.tryGet(near.entity, Shuttle)
      if (!path) return { x: x + ahead }
      const isLeaving = (path.reach.x + path.reach.y) * Math.sin((path.time / path.period) * Math.PI * 2) > 0
      if (!isLeaving && near.point.y < y + 4) return { x: 0, platform: near.entity }
    }
    return undefined
  }

  return () => {
    const hero = world.find('hero')
    const body = hero ? world.tryGet(hero, CharacterBody) : undefined
    if (!hero || !body) {
      landing = undefined
      return { KeyA: false, KeyD: false, Space: false }
    }
    const { x, y } = world.worldPosition(hero)
    let run = 1
    if (!body.onFloor) {
      const goal = landing && (landing.platform ? world.worldPosition(landing.platform).x : landing.x)
      const miss = (goal ?? x) - x - body.velocity.x * 0.07
      if (goal !== undefined) run = Math.abs(miss) < 2 ? 0 : Math.sign(miss)
      else if (!floorBelow(x + 20, y + 48)) run = 0
    } else if (isJumping) {
      isJumping = false
      run = 0
    } else {
      const isAtEdge =
        !floorBelow(x + 12, y + 12) &&
        !raycast(world, { origin: [x, y, 0], direction: [1, 0, 0], distance: 13, mask: ['solid'] })
      const enemies = overlap(world, { shape: 'rect', size: [30, 16, 1], position: [x + 18, y, 0], mask: ['enemy'] })
      landing = isAtEdge || body.onWall || enemies.length > 0 ? findLanding(x, y) : undefined
      isJumping = landing !== undefined || body.onWall
      if (isAtEdge && !landing) run = 0
    }
    return { KeyA: run < 0, KeyD: run > 0, Space: isJumping }
  }
}
