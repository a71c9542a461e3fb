import { CharacterBody, Collider, createWorld, NavAgent, Transform, type Entity, type World } from 'playset/core'

type Random = (from?: number, to?: number) => number

export const SHAPES = ['square', 'circle', 'mixed', 'none', 'any'] as const
export type Shape = (typeof SHAPES)[number]

export interface Passage {
  readonly shape: Shape
  /** Of the opening in a wall at x = 0. No agent is more than 1 across. */
  readonly width: number
  readonly length: number
  /** How many agents go each way. */
  readonly east: number
  readonly west: number
  /** Whether each agent has a destination of its own, and not that of its crowd. */
  readonly hasOwnGoals: boolean
  /** World units to the metre. */
  readonly unit: number
}

/** Agents on both sides of a door or corridor, who want to get to the other side. */
export function createPassage(passage: Passage, random: Random): { world: World; waiting: () => Entity[] } {
  const { shape, width, length, hasOwnGoals, unit } = passage
  const world = createWorld({ capacity: 512 })
  const at = (x: number, y: number, z = 0) =>
    [Transform, { position: [x * unit, y * unit], rotation: { z }, scale: unit }] as const
  for (const side of [1, -1]) world.spawn(at(0, side * (100 + width / 2)), [Collider, { size: [length, 200] }])

  function spawn(way: number, n: number) {
    const x = length / 2 + 3 + Math.floor(n / 5) * 1.6
    const y = ((n % 5) - 2) * 1.6
    const destination = hasOwnGoals ? [way * (x + 3) * unit, y * unit] : [way * (length / 2 + 10) * unit, 0]
    const isVaried = shape === 'mixed' || shape === 'any'
    const kinds = ['square', 'circle', 'oblong', 'slanted', 'turning', 'pair', 'none']
    const kind = isVaried ? kinds[Math.floor(random(0, shape === 'any' ? 7 : 6))] : shape
    const size = isVaried ? random(0.5, 1) : 1
    const speed = (isVaried ? random(2, 5) : 3) * unit
    const entity = world.spawn(
      at(-way * x + random(-0.2, 0.2), y + random(-0.2, 0.2), kind === 'slanted' ? random(0, 7) : 0),
      [NavAgent, { destination, speed, turnSpeed: kind === 'turning' ? 8 : 0 }],
    )
    if (kind === 'none') return { entity, way }
    world.add(entity, CharacterBody, { topDown: true })
    if (kind === 'circle') world.add(entity, Collider, { shape: 'circle', radius: size / 2 })
    else if (kind === 'square') world.add(entity, Collider, { size: [size, size] })
    else if (kind === 'oblong') world.add(entity, Collider, { size: [size, random(0.4, 1)] })
    else world.add(entity, Collider, { size: [size * 0.8, size * 0.4] })
    if (kind === 'pair') world.spawnChild(entity, [Collider, { shape: 'circle', radius: 0.2, offset: [0, 0.3] }])
    return { entity, way }
  }

  const agents = [
    ...Array.from({ length: passage.east }, (_, n) => spawn(1, n)),
    ...Array.from({ length: passage.west }, (_, n) => spawn(-1, n)),
  ]
  const isDone = ({ entity, way }: (typeof agents)[number]) =>
    hasOwnGoals ? world.get(entity, NavAgent).arrived : (world.worldPosition(entity).x * way) / unit > length / 2 + 1
  return { world, waiting: () => agents.filter((agent) => !isDone(agent)).map(({ entity }) => entity) }
}

export function randomPassage(shape: Shape, random: Random, most: number): Passage {
  return {
    shape,
    width: random(1.1, 2.6),
    length: random() < 0.5 ? random(0.2, 1.5) : random(2, 8),
    east: Math.ceil(random(0, most)),
    west: random() < 0.25 ? 0 : Math.ceil(random(0, most)),
    hasOwnGoals: random() < 0.5,
    unit: random() < 0.3 ? 32 : 1,
  }
}
