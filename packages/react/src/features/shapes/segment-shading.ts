import { Vector4, type IUniform } from 'three'
import type { FlatBatch, FlatMaterial, View } from '../../engine.js'

/** What the vertex shaders of shapes and trails start with. Pixels are those of the render target. */
const VERTEX = /* glsl */ `
uniform vec4 viewport;
uniform float pixelRatio;
flat varying vec4 vEnds; // The segment's start and end.
flat varying vec4 vNeighbours; // The start of the segment before, and the end of the one after.
flat varying vec4 vRadii; // At each end, and then 1 for each neighbour that is there.
#include <common>
#include <logdepthbuf_pars_vertex>

vec3 unpackColor(float rgb) {
  return vec3((ivec3(rgb) >> ivec3(16, 8, 0)) & 255) / 255.0;
}

vec2 pixelOf(vec4 clip) {
  return viewport.xy + (clip.xy / clip.w + 1.0) * viewport.zw * 0.5;
}

float pixelsPerUnit(vec4 clip) {
  return abs(projectionMatrix[1][1] / clip.w) * viewport.w * 0.5;
}

// Moves a point along its segment, if that is what it takes to bring it in front of the near plane.
vec4 inFront(vec4 point, vec4 other) {
  if (!isPerspectiveMatrix(projectionMatrix)) return point;
  float near = abs(projectionMatrix[3][2] / (projectionMatrix[2][2] - 1.0)) * 1.001;
  return point.w < near && other.w > near ? mix(point, other, (near - point.w) / (other.w - point.w)) : point;
}

// This corner of the quad round a segment that faces the camera. The points are in clip space, and the widths in units.
vec4 segmentCorner(vec4 before, vec4 from, vec4 to, vec4 after, vec2 hasNeighbours, vec2 widths, float leastPixels) {
  vec4 start = inFront(from, to);
  vec4 end = inFront(to, from);
  if (start.w <= 0.0 || end.w <= 0.0) return vec4(2.0, 2.0, 2.0, 1.0);
  vEnds = vec4(pixelOf(start), pixelOf(end));
  vNeighbours = vec4(pixelOf(inFront(before, from)), pixelOf(inFront(after, to)));
  vRadii.xy = max(widths * vec2(pixelsPerUnit(start), pixelsPerUnit(end)), leastPixels) * 0.5;
  vRadii.zw = hasNeighbours * vec2(start == from, end == to);
  vec2 span = vEnds.zw - vEnds.xy;
  vec2 along = dot(span, span) > 0.0 ? normalize(span) : vec2(1.0, 0.0);
  vec2 side = position.xy * 2.0 - 1.0;
  vec2 outwards = (along * side.x + vec2(-along.y, along.x) * side.y) * (max(vRadii.x, vRadii.y) + 1.0);
  vec4 corner = side.x < 0.0 ? start : end;
  return corner + vec4(outwards * 2.0 / viewport.zw * corner.w, 0.0, 0.0);
}
`

const FRAGMENT = /* glsl */ `
flat varying vec4 vEnds;
flat varying vec4 vNeighbours;
flat varying vec4 vRadii;
#include <logdepthbuf_pars_fragment>

// How much of a pixel, whose size is given, is inside an edge that it lies a signed distance outside of.
float coverage(float outside, float pixel) {
  return clamp(0.5 - outside / pixel, 0.0, 1.0);
}

float bandCoverage(float fromMiddle, float halfWidth, float pixel) {
  return coverage(fromMiddle - halfWidth, pixel) - coverage(fromMiddle + halfWidth, pixel);
}

// How far along a segment its nearest point is, from 0 to 1.
float shareAlong(vec2 point, vec2 start, vec2 end) {
  return clamp(dot(point - start, end - start) / max(dot(end - start, end - start), 1e-20), 0.0, 1.0);
}

vec2 fromSegment(vec2 point, vec2 start, vec2 end) {
  return point - mix(start, end, shareAlong(point, start, end));
}

// Both segments of a joint ask this with the same numbers, so exactly one of them paints each pixel.
bool isOfLater(vec2 point, vec2 start, vec2 joint, vec2 end) {
  if (dot(point - joint, end - joint) < 0.0) return false;
  if (dot(point - joint, joint - start) >= 0.0) return true;
  return length(fromSegment(point, joint, end)) <= length(fromSegment(point, start, joint));
}

bool isOfNeighbour(vec2 point) {
  if (vRadii.z > 0.0 && !isOfLater(point, vNeighbours.xy, vEnds.xy, vEnds.zw)) return true;
  return vRadii.w > 0.0 && isOfLater(point, vEnds.xy, vEnds.zw, vNeighbours.zw);
}

// For a quad from \`segmentCorner\`: how much of this pixel it covers, and how far along the segment that is.
vec2 segmentCoverage() {
  vec2 point = gl_FragCoord.xy;
  if (isOfNeighbour(point)) return vec2(0.0);
  float share = shareAlong(point, vEnds.xy, vEnds.zw);
  float radius = mix(vRadii.x, vRadii.y, share);
  return vec2(bandCoverage(length(fromSegment(point, vEnds.xy, vEnds.zw)), radius, 1.0), share);
}
`

/** A material of a batch whose shaders can use the functions above. */
export function createSegmentMaterial(
  view: View,
  batch: FlatBatch,
  vertex: string,
  fragment: string,
  uniforms: Record<string, IUniform> = {},
): FlatMaterial {
  const viewport = { value: new Vector4() }
  const pixelRatio = { value: 1 }
  const material = batch.createMaterial(VERTEX + vertex, FRAGMENT + fragment, { ...uniforms, viewport, pixelRatio })
  // What lies on a solid surface, as a ring on the ground does, shows over it.
  Object.assign(material, { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 })
  material.onBeforeRender = (renderer, _scene, camera) => {
    if (camera.viewport) viewport.value.copy(camera.viewport)
    else renderer.getCurrentViewport(viewport.value)
    pixelRatio.value = Math.max(1, viewport.value.height / Math.max(1, view.size.height))
    material.uniformsNeedUpdate = true
  }
  return material
}

/** Packs colours as `unpackColor` reads them, in sRGB. It remembers the last, since a crowd mostly has one. */
export class ColorPacker {
  #css = 'white'
  #packed = 0xffffff

  constructor(private readonly view: View) {}

  pack(css: string): number {
    if (css !== this.#css) this.#packed = this.view.colors.parse(css).getHex()
    this.#css = css
    return this.#packed
  }
}

/** Keeps an opacity from 0 to 1. NaN becomes 0. */
export const clampOpacity = (opacity: number): number => Math.max(0, Math.min(1, opacity)) || 0
