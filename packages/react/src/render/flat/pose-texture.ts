import { DataTexture, FloatType, RGBAFormat, type IUniform } from 'three'
import type { TickPoses } from '../view/pose-table.js'
import type { Billboard } from './flat-pose.js'

/** Position and billboard, shift, each axis with its ratio, and turn. */
const TEXELS = 6
const FLOATS = TEXELS * 4
const POSES_PER_LINE = 256

/** The start of the vertex shader of a `FlatBatch`. */
export const POSE_SHADING = /* glsl */ `
uniform highp sampler2D flatPoses;
uniform float flatLag;
attribute float flatRow;

// An axis as it was \`flatLag\` of a tick ago, as \`TickPoses.blend\` works it out, in view space.
vec3 flatAxis(vec4 axis, vec4 turn) {
  vec4 part = vec4(turn.xyz * flatLag, 1.0 + (turn.w - 1.0) * flatLag);
  vec3 across = cross(part.xyz, axis.xyz) * 2.0 / dot(part, part);
  return mat3(viewMatrix) * (axis.xyz + part.w * across + cross(part.xyz, across)) * (1.0 + (axis.w - 1.0) * flatLag);
}

mat4 flatModelView() {
  int row = int(flatRow);
  ivec2 first = ivec2(row % ${POSES_PER_LINE} * ${TEXELS}, row / ${POSES_PER_LINE});
  vec4 place = texelFetch(flatPoses, first, 0);
  vec3 shift = texelFetch(flatPoses, first + ivec2(1, 0), 0).xyz;
  vec4 turn = texelFetch(flatPoses, first + ivec2(5, 0), 0);
  vec3 x = flatAxis(texelFetch(flatPoses, first + ivec2(2, 0), 0), turn);
  vec3 y = flatAxis(texelFetch(flatPoses, first + ivec2(3, 0), 0), turn);
  vec3 z = flatAxis(texelFetch(flatPoses, first + ivec2(4, 0), 0), turn);
  if (place.w > 0.0) {
    vec3 up = place.w > 1.0 ? viewMatrix[1].xyz : vec3(0.0, 1.0, 0.0);
    vec3 right = normalize(cross(up, vec3(0.0, 0.0, 1.0)) + vec3(1e-6, 0.0, 0.0));
    x = right * length(x);
    y = up * length(y);
    z = cross(right, up) * length(z);
  }
  return mat4(vec4(x, 0.0), vec4(y, 0.0), vec4(z, 0.0), viewMatrix * vec4(place.xyz + shift * flatLag, 1.0));
}
`

/** The poses of a batch's entities, a row for each, so that moving one costs the same however many quads it has. */
export class PoseTexture {
  readonly uniform: IUniform<DataTexture | null> = { value: null }
  #array = new Float32Array(0)
  #rowCount = 0
  readonly #freeRows: number[] = []
  #isChanged = false

  acquireRow(): number {
    const row = this.#freeRows.pop() ?? this.#rowCount++
    if (row * FLOATS === this.#array.length) this.#grow()
    return row
  }

  releaseRow(row: number): void {
    this.#freeRows.push(row)
  }

  writePosition(row: number, index: number, { positions, shifts }: TickPoses): void {
    const array = this.#array
    for (let axis = 0; axis < 3; axis++) {
      array[row * FLOATS + axis] = positions[index * 3 + axis]
      array[row * FLOATS + 4 + axis] = shifts[index * 3 + axis]
    }
    this.#isChanged = true
  }

  write(row: number, index: number, ticks: TickPoses, billboard: Billboard): void {
    const array = this.#array
    const at = row * FLOATS
    ticks.complete(index)
    this.writePosition(row, index, ticks)
    array[at + 3] = billboard === 'upright' ? 2 : Number(billboard)
    for (let axis = 0; axis < 3; axis++) {
      for (let part = 0; part < 3; part++) array[at + 8 + axis * 4 + part] = ticks.axes[index * 9 + axis * 3 + part]
      array[at + 11 + axis * 4] = ticks.ratios[index * 3 + axis]
    }
    for (let part = 0; part < 4; part++) array[at + 20 + part] = ticks.turns[index * 4 + part]
  }

  flush(): void {
    if (this.#isChanged) this.uniform.value!.needsUpdate = true
    this.#isChanged = false
  }

  dispose(): void {
    this.uniform.value?.dispose()
  }

  #grow(): void {
    const lines = Math.max(1, (this.uniform.value?.image.height ?? 0) * 2)
    const array = new Float32Array(lines * POSES_PER_LINE * FLOATS)
    array.set(this.#array)
    this.#array = array
    this.dispose()
    this.uniform.value = new DataTexture(array, POSES_PER_LINE * TEXELS, lines, RGBAFormat, FloatType)
    this.#isChanged = true
  }
}
