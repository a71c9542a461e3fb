import type { Batch, Deformation, VertexReader } from '../../engine.js'
import type { SkinnedModel } from './skinned-model.js'

/** How far an instance can reach from its origin, in any pose. */
function reach({ keyframes }: SkinnedModel, batch: Batch, slot: number): number {
  const { min, max } = keyframes!.bounds
  const fit = batch.attributes.fit.array
  const x = Math.max(fit[slot * 4] - min.x, max.x - fit[slot * 4])
  const y = Math.max(fit[slot * 4 + 1] - min.y, max.y - fit[slot * 4 + 1])
  const z = Math.max(fit[slot * 4 + 2] - min.z, max.z - fit[slot * 4 + 2])
  return Math.sqrt(x * x + y * y + z * z) * Math.abs(fit[slot * 4 + 3])
}

/** Blends an instance's frames as the vertex shader does. `undefined` where that shows nothing. */
function vertices({ keyframes }: SkinnedModel, batch: Batch, slot: number): VertexReader | undefined {
  const { model } = keyframes!
  const { pose, fadingPose, fit } = batch.attributes
  const sum = new Float32Array(model.vertexCount * 3)
  const positions = new Float32Array(sum.length)
  let total = 0
  const add = (frame: number, weight: number): void => {
    if (weight <= 0 || frame >= model.frameCount) return
    model.framePositions(Math.floor(frame), positions)
    for (let i = 0; i < sum.length; i++) sum[i] += positions[i] * weight
    total += weight
  }
  for (const { array } of [pose, fadingPose]) {
    for (let at = slot * 4; at < slot * 4 + 4; at += 2) {
      const weight = (array[at + 1] % 1) * 2
      add(array[at], weight * (1 - (array[at] % 1)))
      add(array[at + 1], weight * (array[at] % 1))
    }
  }
  if (total === 0 || pose.array[slot * 4] >= model.frameCount) return undefined
  for (let i = 0; i < sum.length; i++) {
    sum[i] = (sum[i] / total - fit.array[slot * 4 + (i % 3)]) * fit.array[slot * 4 + 3]
  }
  return (vertex, out) => out.fromArray(sum, model.mesh.vertices[vertex] * 3)
}

/** What the vertex shader does, again on the CPU, so that a character is picked and framed as it is posed. */
export const md2Deformation: Deformation<SkinnedModel> = { reach, vertices }
