import { Transform, type Entity, type Vec3, type World } from 'playset'
import { Goblin } from './state.js'

/** The goblins within `radius` of a point, nearest first. It reads columns, since a horde has thousands. */
export function goblinsNear(world: World, center: Vec3, radius: number): Entity[] {
  const goblins = world.query(Goblin, Transform)
  const { indices, entities } = goblins
  const { x, z } = goblins.columns(Transform).position
  const { x: centerX, z: centerZ } = center
  const found: { goblin: Entity; squared: number }[] = []
  for (let n = 0; n < indices.length; n++) {
    const dx = x[indices[n]] - centerX
    const dz = z[indices[n]] - centerZ
    const squared = dx * dx + dz * dz
    if (squared <= radius * radius) found.push({ goblin: entities[n], squared })
  }
  return found.toSorted((a, b) => a.squared - b.squared).map(({ goblin }) => goblin)
}
