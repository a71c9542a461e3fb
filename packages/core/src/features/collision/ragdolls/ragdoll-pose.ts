import { applyParent, invertMatrix, MATRIX_SIZE, type Entity } from '../../../engine.js'
import type { BoundModifier, ModifierContext } from '../../meshes/index.js'
import { RagdollLimb } from './ragdoll-schema.js'

const toModel = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)
const matrix = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** Puts every node where its limb has it. Its numbers are the matrices of the limbs in the model's space. */
export function followLimbs({ world, index, skeleton }: ModifierContext, entities: readonly Entity[]): BoundModifier {
  const limbs = entities.filter((entity) => world.has(entity, RagdollLimb))
  const placed = limbs
    .flatMap((entity, limb) => {
      const { nodes, matrices } = world.get(entity, RagdollLimb)
      return nodes.map((name, i) => ({
        limb,
        node: skeleton.byName.get(name) ?? -1,
        inLimb: Float64Array.from(matrices.slice(i * MATRIX_SIZE, (i + 1) * MATRIX_SIZE)),
      }))
    })
    .filter(({ node }) => node >= 0)
    .sort((a, b) => a.node - b.node)
  return {
    nodes: placed.map(({ node }) => node),
    size: limbs.length * MATRIX_SIZE,
    read(out) {
      invertMatrix(world.poses.worldMatrix(index, toModel))
      for (let i = 0; i < limbs.length; i++) {
        const limb = world.entities.indexOf(limbs[i])
        // A limb that the game has destroyed gives the clip the model back, until the ragdoll starts again.
        if (limb < 0) matrix.fill(NaN)
        else applyParent(toModel, 0, world.poses.worldMatrix(limb, matrix), 0)
        out.set(matrix, i * MATRIX_SIZE)
      }
    },
    apply(pose, values) {
      for (const { limb, node, inLimb } of placed) {
        matrix.set(inLimb)
        applyParent(values, limb * MATRIX_SIZE, matrix, 0)
        pose.setMatrix(node, matrix)
      }
    },
  }
}
