import type { IUniform } from 'three'
import type { FlatBatch, FlatMaterial, View } from '../../engine.js'
import { createSegmentMaterial } from './segment-shading.js'

/**
 * A quad is the piece of one tick. Each point has its age in ticks as its w. The point before is the start of the older
 * neighbour, and the point after the end of the newer one; their age is -1 where there is none.
 */
export const TRAIL_ATTRIBUTES = { before: 4, start: 4, end: 4, after: 4, paint: 4, span: 3 }
export const PIECE_SIZE = 23

/** Where the attributes start in a quad. */
export const BEFORE = 0
export const START = 4
export const END = 8
export const AFTER = 12
/** The colour and opacity at the entity, and at the trail's end. */
export const PAINT = 16
/** The width at the entity and at the trail's end, and the duration in ticks. */
export const SPAN = 20

const VERTEX = /* glsl */ `
uniform float lag;
attribute vec4 before;
attribute vec4 start;
attribute vec4 end;
attribute vec4 after;
attribute vec4 paint;
attribute vec3 span;
flat varying vec4 vStartColor;
flat varying vec4 vEndColor;

// Cuts a piece off where it is newer than this frame's moment, or older than the trail lasts.
vec4 withinTrail(vec4 point, vec4 other) {
  float age = clamp(point.w, lag, lag + span.z);
  return age == point.w ? point : mix(point, other, min(abs(age - point.w), 1.0));
}

vec4 toClip(vec4 point) {
  return projectionMatrix * (viewMatrix * vec4(point.xyz, 1.0));
}

vec4 colorAt(float share) {
  return mix(vec4(unpackColor(paint.x), paint.y), vec4(unpackColor(paint.z), paint.w), share);
}

void main() {
  vec4 from = withinTrail(start, end);
  vec4 to = withinTrail(end, start);
  vec2 shares = clamp((vec2(from.w, to.w) - lag) / span.z, 0.0, 1.0);
  vStartColor = colorAt(shares.x);
  vEndColor = colorAt(shares.y);
  // A neighbour counts while some of it is left.
  vec2 hasNeighbours = vec2(before.w >= 0.0 && before.w - 1.0 < lag + span.z, after.w >= 0.0 && after.w + 1.0 > lag);
  gl_Position = segmentCorner(
    toClip(withinTrail(before, start)), toClip(from), toClip(to), toClip(withinTrail(after, end)),
    hasNeighbours, mix(span.xx, span.yy, shares), 0.0
  );
  if (end.w >= lag + span.z || start.w <= lag) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  #include <logdepthbuf_vertex>
}`

const FRAGMENT = /* glsl */ `
flat varying vec4 vStartColor;
flat varying vec4 vEndColor;

void main() {
  vec2 covered = segmentCoverage();
  if (!(covered.x > 0.0)) discard;
  vec4 color = mix(vStartColor, vEndColor, covered.y);
  gl_FragColor = flatOutput(vec4(color.rgb, color.a * covered.x));
  #include <logdepthbuf_fragment>
}`

/** `lag` is how many ticks before the paths' last the frame shows. */
export function createTrailMaterial(view: View, batch: FlatBatch, lag: IUniform<number>): FlatMaterial {
  return createSegmentMaterial(view, batch, VERTEX, FRAGMENT, { lag })
}
