import { listNames, PlaysetError, type Skeleton, type World } from '#core'

/** An error lists at most this many names. */
const MAX_LISTED = 100

/** A weight that a `MeshRenderer` gives a morph target. */
export interface MorphWeight {
  /** The node whose mesh has the target. */
  readonly node: number
  /** Which of its targets it is. */
  readonly target: number
  readonly weight: number
}

export function findMorphWeights({ morphs }: Skeleton, weights: Readonly<Record<string, number>>): MorphWeight[] {
  const found: MorphWeight[] = []
  for (const [name, weight] of Object.entries(weights)) {
    for (const [node, targets] of morphs.entries()) {
      const target = targets?.names.indexOf(name) ?? -1
      if (target >= 0) found.push({ node, target, weight: weight || 0 })
    }
  }
  return found
}

/** Reports each name that a model lacks, once for all its entities. */
export class MorphChecker {
  readonly #checked = new Set<string>()

  constructor(private readonly world: World) {}

  check(index: number, src: string, { morphs }: Skeleton, weights: Readonly<Record<string, number>>): void {
    const { world } = this
    for (const name of Object.keys(weights)) {
      if (this.#checked.has(`${src} ${name}`)) continue
      this.#checked.add(`${src} ${name}`)
      const names = [...new Set(morphs.flatMap((targets) => targets?.names ?? []))]
      if (names.includes(name)) continue
      const entity = world.entities.at[index]
      const fix =
        names.length > 0 ? `Use one of: ${listNames(names, MAX_LISTED)}.` : 'Export it again with its shape keys.'
      const message = `${src} has no morph target "${name}" for ${world.describe(entity)}. ${fix}`
      world.report(new PlaysetError('UNKNOWN_MORPH', message, { entity }))
    }
  }
}
