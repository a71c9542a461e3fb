import type { Vec3, World } from '../../../engine.js'
import { CharacterBody } from '../../collision/index.js'
import type { Asker, NavPath, NavQueries } from '../query-types.js'
import type { AgentShape } from './agent-shape.js'
import { gapTo } from './nav-mesh.js'
import type { Planner } from './planner.js'
import type { Planners } from './planners.js'
import { MAINLAND } from './islands.js'
import { byPlace, lengthOf, Spot, type Polygon } from './polygon.js'

/** How many points `random` tries, and in a very large level how many polygons it chooses from. */
const TRIES = 256
const MAX_POLYGONS = 4096

/** Answers the queries among 3D colliders. */
export class MeshQueries implements NavQueries {
  constructor(
    private readonly world: World,
    private readonly planners: Planners,
    private readonly shape: AgentShape,
  ) {}

  path(asker: Asker, from: Vec3, to: Vec3): Omit<NavPath, 'length'> | undefined {
    const planner = this.#plannerFor(asker)
    const { funnel, mesh } = planner
    const spot = mesh.locate(from, new Spot())
    if (!spot.polygon) return undefined
    const points = [pointOf(spot)]
    for (;;) {
      const route = planner.plan(spot, to, Infinity)
      const { link, isLast, end } = route
      const corners = Array.from({ length: isLast ? 0 : funnel.count }, (_, n) => {
        const [x, y, z] = funnel.corners.subarray(n * 3, n * 3 + 3)
        return { x, y, z }
      })
      points.push(...(isLast ? [pointOf(end)] : straightened(planner, pointOf(spot), corners)))
      if (!link) return { points, reachable: planner.isReachable(0) }
      const landing = link.next!.portal
      spot.set(landing.middle, landing.a)
      points.push(pointOf(spot))
    }
  }

  nearest(asker: Asker, point: Vec3): Vec3 | undefined {
    const spot = this.#plannerFor(asker).mesh.locate(point, new Spot())
    return spot.polygon && pointOf(spot)
  }

  random(asker: Asker, centre: Vec3, distance: number, random: () => number): Vec3 | undefined {
    const planner = this.#plannerFor(asker)
    const start = planner.mesh.locate(centre, new Spot())
    if (!start.polygon) return undefined
    const polygons = polygonsNear(planner, start.polygon, centre, distance)
    // A point is drawn from the boxes round the polygons, cut to the square round the circle, and kept if it is in both.
    const boxes = polygons.map((polygon) => {
      const [x, z] = [Math.max(polygon.minX, centre.x - distance), Math.max(polygon.minZ, centre.z - distance)]
      const width = Math.max(0, Math.min(polygon.maxX, centre.x + distance) - x)
      return { polygon, x, z, width, depth: Math.max(0, Math.min(polygon.maxZ, centre.z + distance) - z) }
    })
    const total = boxes.reduce((sum, { width, depth }) => sum + width * depth, 0)
    for (let tries = 0; tries < TRIES && total > 0; tries++) {
      let left = random() * total
      let at = 0
      for (; at < boxes.length - 1 && left >= boxes[at].width * boxes[at].depth; at++)
        left -= boxes[at].width * boxes[at].depth
      const { polygon, width, depth } = boxes[at]
      const [x, z] = [boxes[at].x + random() * width, boxes[at].z + random() * depth]
      if (polygon.contains(x, z) && lengthOf(x - centre.x, z - centre.z) <= distance)
        return { x, y: polygon.heightAt(x, z), z }
    }
    return pointOf(start)
  }

  #plannerFor({ index, radius, height, stepHeight, blockedBy }: Asker): Planner {
    const { shape } = this
    if (index >= 0) shape.read(index, this.world.store(CharacterBody).has(index))
    const { profile } = shape
    const isValid = index >= 0 && profile.radius > 0 && profile.height > 0 && profile.stepHeight >= 0
    if (!isValid) shape.set(radius, height, stepHeight, blockedBy)
    return this.planners.for(profile).planner
  }
}

function pointOf({ x, y, z }: Vec3): Vec3 {
  return { x, y, z }
}

/** Leaves out each corner whose neighbours see each other. */
function straightened({ mesh, walker, profile }: Planner, start: Vec3, corners: readonly Vec3[]): Vec3[] {
  const kept: Vec3[] = []
  const spot = mesh.locate(start, new Spot())
  corners.forEach((corner, n) => {
    const next = corners.at(n + 1)
    const isSeen = next && spot.polygon && walker.cast(spot, next.x, next.z)
    if (isSeen && Math.abs(walker.polygon.heightAt(next.x, next.z) - next.y) < profile.height / 2) return
    mesh.locate(corner, spot)
    kept.push(next && spot.polygon ? { ...corner, y: spot.y } : corner)
  })
  return kept
}

/** The polygons within a distance that can be walked to. On the mainland, the way there has to stay within it too. */
function polygonsNear({ mesh, islands }: Planner, start: Polygon, centre: Vec3, distance: number): Polygon[] {
  const isNear = ({ minX, minZ, maxX, maxZ }: Polygon): boolean => gapTo(centre, minX, minZ, maxX, maxZ) <= distance
  const island = islands.of(start)
  if (island !== MAINLAND) return island.polygons.filter(isNear)
  const found = new Set([start])
  // It grows by whole rings, so that where it stops does not depend on the order of the portals.
  for (let ring = [start]; ring.length > 0 && found.size < MAX_POLYGONS;) {
    const around = ring.flatMap((polygon) => mesh.portalsOf(polygon).map((portal) => portal.beyond(polygon)))
    ring = [...new Set(around)].filter((polygon) => !polygon.link && !found.has(polygon) && isNear(polygon))
    for (const polygon of ring) found.add(polygon)
  }
  return [...found].sort(byPlace)
}
