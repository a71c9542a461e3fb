import { Animator, cellAt, CharacterBody, Collider, getMapBounds, getTile, not, overlap, Transform } from 'playset'
import type { Entity, Tick, World } from 'playset'
import { BLUE, RED, sound, sparkle } from '../effects.js'
import { Fallen, Hero, Leaving, Progress, Tumble } from '../state.js'

/** Spikes, water and pits knock the hero out. The map's sides only stop it. */
export function meetHazards({ world }: Tick): void {
  world.query(Hero, Transform, not(Fallen), not(Leaving)).each((entity, _hero, { position }) => {
    const { min, max } = getMapBounds(world, 'level')
    position.x = Math.max(min.x + 6, Math.min(max.x - 6, position.x))

    const cell = cellAt(world, 'level', position)
    const isInWater = getTile(world, 'level', 'Foreground', cell.x, cell.y)?.className === 'water'
    // Smaller than the hero, so that a graze is forgiven.
    const spikes = overlap(world, { shape: 'rect', size: [4, 12, 1], position, mask: ['spikes'] })
    if (isInWater) sparkle(world, entity, BLUE, 30)
    if (isInWater || spikes.length > 0 || position.y < min.y) knockOut(world, entity)
  })
}

export function knockOut(world: World, hero: Entity): void {
  world.resource(Progress).lives--
  world.remove(hero, CharacterBody)
  world.get(hero, Collider).layer = 'fallen'
  world.get(hero, Animator).clip = 'hurt'
  world.add(hero, Fallen)
  world.add(hero, Tumble, { velocity: [0, 240] })
  sound(world, 'hurt')
  sparkle(world, hero, RED)
}
