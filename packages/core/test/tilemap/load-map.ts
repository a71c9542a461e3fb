import { Collider, createWorld, overlap, TileMap, Transform } from 'playset/core'
import type { MapCollision, PlaysetError, WorldOptions } from 'playset/core'
import { onTestFinished } from 'vitest'

/** A world whose entity "map" has this file. */
export async function loadMap(file: Uint8Array, collide: MapCollision = {}, options: WorldOptions = {}, pose = {}) {
  const errors: PlaysetError[] = []
  const world = createWorld({ read: () => file, onError: (error) => errors.push(error), ...options })
  onTestFinished(() => world.dispose())
  const map = world.spawn([TileMap, { src: '/cave.tmj', collide }], [Transform, pose])
  world.setName(map, 'map')
  await world.ready()
  const hits = (position: number[]) => overlap(world, { shape: 'circle', radius: 0.01, position })
  return {
    world,
    map,
    errors,
    hits,
    /** At a pixel as Tiled counts it. */
    isSolid: (x: number, y: number) => hits([x, -y, 0]).length > 0,
    colliders: () => world.children(map).map((child) => world.get(child, Collider)),
  }
}
