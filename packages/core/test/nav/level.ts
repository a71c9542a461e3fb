import { Collider, createWorld, NavAgent, Transform } from 'playset/core'
import type { ComponentEntry, Entity, Given, PlaysetError } from 'playset/core'
import { onTestFinished } from 'vitest'
import { gapBetween, type Outline, type Xy } from '../collision/geometry.js'

export type AgentProps = Given<(typeof NavAgent)['schema']>

const NOTCHED: Xy[] = [
  [-2, -2],
  [2, -2],
  [2, 2],
  [1, 2],
  [1, -1],
  [-1, -1],
  [-1, 2],
  [-2, 2],
]

export function seeded(seed: number) {
  let state = seed * 7919 + 13
  return (from = 0, to = 1) => from + ((state = (state * 48271) % 2147483647) / 2147483647) * (to - from)
}

/** A world whose walls are also kept as plain outlines. Everything is given in metres, and scaled by `unit`. */
export function createLevel(plane: 'xy' | 'xz' = 'xy', unit = 1) {
  const errors: PlaysetError[] = []
  const world = createWorld({ capacity: 8192, collisionPlane: plane, onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  const outlines: Outline[] = []
  const at = ([x, y]: Xy) => (plane === 'xy' ? [x * unit, y * unit, 0] : [x * unit, 0, y * unit])

  function put([x, y]: Xy, angle: number, collider: object, points: readonly Xy[], radius = 0) {
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)]
    outlines.push({ points: points.map(([a, b]) => [x + a * cos - b * sin, y + a * sin + b * cos]), radius })
    const rotation = plane === 'xy' ? { z: angle } : { y: -angle }
    return world.spawn([Transform, { position: at([x, y]), rotation, scale: unit }], [Collider, collider])
  }
  function rect(centre: Xy, width: number, height: number, angle = 0) {
    const [x, y] = [width / 2, height / 2]
    return put(centre, angle, { size: [width, height] }, [
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ])
  }
  const circle = (centre: Xy, radius: number) => put(centre, 0, { shape: 'circle', radius }, [[0, 0]], radius)
  const cup = (centre: Xy, angle: number) => put(centre, angle, { shape: 'polygon', points: NOTCHED }, NOTCHED)

  function scatter(seed: number, count: number, half: number) {
    const random = seeded(seed)
    for (let n = 0; n < count; n++) {
      const centre: Xy = [random(-half, half), random(-half, half)]
      if (n % 4 === 0) circle(centre, random(0.3, 1.5))
      else if (n % 4 === 1) cup(centre, random(0, 7))
      else rect(centre, random(0.1, 1), random(1, 8), n % 4 === 2 ? 0 : random(0, 7))
    }
  }

  const marker = (point: Xy) => world.spawn([Transform, { position: at(point) }])
  function agent(
    point: Xy,
    { speed = 6, radius = 0.4, stopDistance = 0, ...props }: AgentProps,
    ...more: ComponentEntry[]
  ) {
    const values = { speed: speed * unit, radius: radius * unit, stopDistance: stopDistance * unit, ...props }
    return world.spawn([Transform, { position: at(point) }], [NavAgent, values], ...(more as []))
  }
  function where(entity: Entity): Xy {
    const { x, y, z } = world.worldPosition(entity)
    return [x / unit, (plane === 'xy' ? y : z) / unit]
  }
  /** From the nearest wall; negative inside one. */
  function clearance(point: Xy) {
    let least = Infinity
    for (const wall of outlines) {
      if (apart(point, wall.points[0]) < 9 || outlines.length < 10)
        least = Math.min(least, gapBetween({ points: [point], radius: 0 }, wall))
    }
    return least
  }
  const state = (entity: Entity) => world.get(entity, NavAgent)
  function run(ticks: number, each?: (tick: number) => void) {
    for (let tick = 0; tick < ticks; tick++) {
      world.step()
      each?.(tick)
    }
  }
  return { world, errors, outlines, at, rect, circle, cup, scatter, marker, agent, where, clearance, state, run }
}

export const apart = (a: Xy, b: Xy) => Math.hypot(a[0] - b[0], a[1] - b[1])
