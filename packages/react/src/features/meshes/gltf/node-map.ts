import { applyParent, invertMatrix, MATRIX_SIZE } from '#core'
import type { Skeleton } from '#core'

/** How one node of a drawn model follows the skeleton that is posed. */
export interface NodeLink {
  /** The posed node that carries it, or -1 where it stays at rest. */
  readonly node: number
  /** Its matrix within that node. `undefined` where it is that node. */
  readonly offset: Float64Array | undefined
  /** Where the weights of its morph targets are among the values of the pose, if it has the same ones. */
  readonly morphAt: number | undefined
}

/**
 * Links each node of a drawn model to the skeleton that is posed. They differ for a level of detail, whose nodes follow
 * those of the same names.
 */
export function linkNodes(drawn: Skeleton, posed: Skeleton): NodeLink[] {
  const matchOf = (node: number): number | undefined => (drawn === posed ? node : posed.byName.get(drawn.names[node]))
  const restOf = (node: number): Float64Array => drawn.restMatrices.slice(node * MATRIX_SIZE, (node + 1) * MATRIX_SIZE)
  return drawn.names.map((_, node) => {
    const match = matchOf(node)
    if (match !== undefined) {
      const morphs = posed.morphs[match]
      const isSame = morphs?.names.join() === drawn.morphs[node]?.names.join()
      return { node: match, offset: undefined, morphAt: isSame ? morphs?.at : undefined }
    }
    let carrier = drawn.parents[node]
    while (carrier >= 0 && matchOf(carrier) === undefined) carrier = drawn.parents[carrier]
    const offset = restOf(node)
    const toCarrier = carrier >= 0 ? restOf(carrier) : undefined
    if (toCarrier && invertMatrix(toCarrier)) applyParent(toCarrier, 0, offset, 0)
    return { node: carrier >= 0 ? matchOf(carrier)! : -1, offset, morphAt: undefined }
  })
}

/** Copies one of Playset's matrices into the `elements` of a `Matrix4`. */
export function toElements(matrix: Float64Array, at: number, elements: number[]): number[] {
  for (let i = 0; i < 16; i++) elements[i] = i % 4 < 3 ? matrix[at + i - (i >> 2)] : Number(i === 15)
  return elements
}

export const fromElements = (elements: readonly number[]): Float64Array =>
  Float64Array.from(elements).filter((_, i) => i % 4 < 3)
