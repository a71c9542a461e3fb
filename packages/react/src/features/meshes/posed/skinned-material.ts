import type { Material, WebGLProgramParametersWithUniforms } from 'three'
import { addToShader, FETCH_TEXEL, type DeformingMaterial } from '../../../engine.js'
import { cloneMaterial } from '../gltf/clone-material.js'
import type { PoseStore } from './pose-store.js'
import { FULL_WEIGHT, WEIGHT_BITS } from './skin.js'
import type { SkinnedPiece } from './skinned-geometry.js'

const DECLARATIONS = /* glsl */ `
uniform highp sampler2D bakedPoses;
uniform highp sampler2D ownPoses;
uniform highp sampler2D morphDeltas;
uniform int morphStart;
uniform int morphCount;
attribute uvec4 influences;
attribute vec3 poseAddress;
${FETCH_TEXEL}

vec4 poseTexel(int at) {
  if (poseAddress.z < 0.0) return texelAt(ownPoses, int(poseAddress.x) + at);
  return mix(texelAt(bakedPoses, int(poseAddress.x) + at), texelAt(bakedPoses, int(poseAddress.y) + at), poseAddress.z);
}

void morphVertex(inout vec3 place, inout vec3 facing) {
  for (int i = 0; i < morphCount; i++) {
    float weight = poseTexel((morphStart + i) / 4)[(morphStart + i) % 4];
    if (weight == 0.0) continue;
    int at = (gl_VertexID * morphCount + i) * 2;
    place += texelAt(morphDeltas, at).xyz * weight;
    facing += texelAt(morphDeltas, at + 1).xyz * weight;
  }
}

// Each column holds a row of the matrix, so a vector goes on its left.
mat3x4 skinRows() {
  mat3x4 rows = mat3x4(0.0);
  float total = 0.0;
  for (int i = 0; i < 4; i++) {
    float weight = float(influences[i] & ${FULL_WEIGHT}u);
    if (weight == 0.0) continue;
    int at = int(influences[i] >> ${WEIGHT_BITS}) * 3;
    rows += mat3x4(poseTexel(at), poseTexel(at + 1), poseTexel(at + 2)) * weight;
    total += weight;
  }
  return rows / max(total, 1.0);
}

// By the matrix of cofactors, which is right for a node that is stretched too.
vec3 skinNormal(mat3x4 rows, vec3 facing) {
  mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  vec3 turned = facing * cofactors * (dot(cofactors[0], rows[0].xyz) < 0.0 ? -1.0 : 1.0);
  return turned / max(length(turned), 1e-20);
}`

const POSE_VERTEX = /* glsl */ `
  vec3 morphedPosition = position;
  vec3 morphedNormal = normal;
  morphVertex(morphedPosition, morphedNormal);
  mat3x4 vertexRows = skinRows();
  #define POSED_AXES transpose(mat3(vertexRows))
  // These hide the attributes from the rest of main, whoever wrote that.
  vec3 position = vec4(morphedPosition, 1.0) * vertexRows;
  vec3 normal = skinNormal(vertexRows, morphedNormal);
  #ifdef USE_TANGENT
    vec4 skinnedTangent = vec4(vec4(tangent.xyz, 0.0) * vertexRows, tangent.w);
    vec4 tangent = skinnedTangent;
  #endif
`

/** A copy of a piece's material, whose vertex shader morphs and skins each instance by its pose in the store. */
export function skinnedMaterial(
  { material: own, morphs, morphDeltas }: SkinnedPiece,
  store: PoseStore,
): DeformingMaterial {
  function deform(shader: WebGLProgramParametersWithUniforms): void {
    // A copy, as those of a ShaderMaterial are its owner's.
    shader.uniforms = {
      ...shader.uniforms,
      bakedPoses: store.baked,
      ownPoses: store.own,
      morphDeltas: morphDeltas ?? store.baked,
      morphStart: { value: store.palette.morphStart + (morphs?.first ?? 0) },
      morphCount: { value: morphs?.count ?? 0 },
    }
    shader.vertexShader = addToShader(shader.vertexShader, { declarations: DECLARATIONS, mainStart: POSE_VERTEX })
  }
  const hooks: Pick<Material, 'onBeforeCompile' | 'customProgramCacheKey'> = {
    onBeforeCompile(shader, renderer) {
      own.onBeforeCompile(shader, renderer)
      deform(shader)
    },
    customProgramCacheKey: () => 'playset/skinned',
  }
  return Object.assign(cloneMaterial(own), hooks, { deform, poseVersion: () => store.own.value.version })
}
