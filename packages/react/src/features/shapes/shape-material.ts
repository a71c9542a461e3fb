import type { FlatBatch, FlatMaterial, View } from '../../engine.js'
import { createSegmentMaterial } from './segment-shading.js'
import { CIRCLE, EDGE, LINE, RECT, RIM, TRIANGLE } from './shape-layout.js'

const VARYINGS = /* glsl */ `
varying vec2 vLocal; // From the centre of a rectangle or circle. Across a rim, x is the coverage.
flat varying vec4 vFill;
flat varying vec4 vStroke;
flat varying vec3 vStyle;
flat varying mat3 vToPlane; // From a pixel to the entity's plane.
`

// These are functions, since a bundler would keep a template that has values in it.
const vertexShader = (): string => /* glsl */ `
attribute vec4 first;
attribute vec4 second;
attribute vec4 third;
attribute vec4 fourth;
attribute vec4 paint;
attribute vec3 style;
${VARYINGS}

// The pixels that a step of one unit along x and along y of the entity's plane comes to, at a point.
mat2 stepsOnScreen(mat4 toClip, vec4 clip) {
  vec2 scale = viewport.zw * 0.5 / (clip.w * clip.w);
  return mat2(
    (toClip[0].xy * clip.w - clip.xy * toClip[0].w) * scale,
    (toClip[1].xy * clip.w - clip.xy * toClip[1].w) * scale
  );
}

// How far to go along a direction of the plane to clear a smooth edge or a hairline. Seen edge on, that has to be limited.
float marginAlong(vec2 direction, mat4 toClip, mat4 toView, vec3 point) {
  vec4 clip = toClip * vec4(point, 1.0);
  float headOn = length(mat2x3(toView) * direction) * pixelsPerUnit(clip);
  return (1.0 + pixelRatio) / max(length(stepsOnScreen(toClip, clip) * direction), max(headOn * 0.05, 1e-9));
}

vec4 roundedCorner(mat4 toClip, mat4 toView) {
  vec2 side = position.xy * 2.0 - 1.0;
  vLocal = side * (second.xy + style.y * 0.5);
  vec3 point = first.xyz + vec3(vLocal, 0.0);
  vLocal += side * vec2(marginAlong(vec2(1, 0), toClip, toView, point), marginAlong(vec2(0, 1), toClip, toView, point));
  vEnds = second;
  vNeighbours = vec4(cos(third.x), sin(third.x), cos(third.y), sin(third.y));
  vRadii.x = third.y;
  return toClip * vec4(first.xyz + vec3(vLocal, 0.0), 1.0);
}

// A corner of a polygon, moved so that both its edges go out by some pixels.
vec4 polygonCorner(mat4 toClip, vec4 corner, float pixels) {
  vec4 clip = toClip * vec4(corner.xy, fourth.x, 1.0);
  mat2 steps = stepsOnScreen(toClip, clip);
  float facing = sign(determinant(steps));
  if (clip.w <= 0.0 || facing == 0.0) return clip;
  vec2 into = normalize(steps * vec2(cos(corner.z), sin(corner.z)));
  vec2 outOf = normalize(steps * vec2(cos(corner.w), sin(corner.w)));
  vec2 mitre = (into + outOf) / max(1.0 + dot(into, outOf), 0.125);
  return clip + vec4(vec2(mitre.y, -mitre.x) * facing * pixels * 2.0 / viewport.zw * clip.w, 0.0, 0.0);
}

vec4 edgeCorner(mat4 toClip, mat4 toView) {
  vEnds = vec4(second.xy, third.xy);
  vNeighbours = vec4(first.xy, fourth.xy);
  vRadii = vec4(0.0, 0.0, first.w, fourth.w);
  vec2 halfSize = viewport.zw * 0.5;
  mat3 toPixel = mat3(halfSize.x, 0, 0, 0, halfSize.y, 0, viewport.xy + halfSize, 1);
  vToPlane = inverse(toPixel * mat3(toClip[0].xyw, toClip[1].xyw, (toClip[3] + toClip[2] * second.z).xyw));
  vec2 side = position.xy * 2.0 - 1.0;
  vec3 point = side.x < 0.0 ? second.xyz : third.xyz;
  vec2 along = normalize(third.xy - second.xy);
  vec2 across = vec2(-along.y, along.x);
  float margin = max(marginAlong(vec2(1, 0), toClip, toView, point), marginAlong(vec2(0, 1), toClip, toView, point));
  point.xy += (along * side.x + across * side.y) * (style.y * 0.5 + margin);
  return toClip * vec4(point, 1.0);
}

void main() {
  mat4 toView = flatModelView();
  mat4 toClip = projectionMatrix * toView;
  int kind = int(style.x);
  vFill = vec4(unpackColor(paint.x), paint.y);
  vStroke = vec4(unpackColor(paint.z), paint.w);
  vStyle = style;
  vLocal = vec2(1.0);
  if (kind == ${TRIANGLE}) {
    gl_Position = polygonCorner(toClip, position.y > 0.5 ? third : position.x > 0.5 ? second : first, -0.5);
  } else if (kind == ${RIM}) {
    vLocal.x = 1.0 - position.y;
    gl_Position = polygonCorner(toClip, position.x > 0.5 ? second : first, position.y - 0.5);
  } else if (kind == ${EDGE}) {
    gl_Position = edgeCorner(toClip, toView);
  } else if (kind == ${LINE}) {
    float width = style.y * min(length(toView[0].xyz), length(toView[1].xyz));
    gl_Position = segmentCorner(
      toClip * vec4(first.xyz, 1.0), toClip * vec4(second.xyz, 1.0),
      toClip * vec4(third.xyz, 1.0), toClip * vec4(fourth.xyz, 1.0),
      vec2(first.w, fourth.w), vec2(width), style.y > 0.0 ? 0.0 : pixelRatio
    );
  } else {
    gl_Position = roundedCorner(toClip, toView);
  }
  #include <logdepthbuf_vertex>
}`

const fragmentShader = (): string => /* glsl */ `
uniform float pixelRatio;
${VARYINGS}

vec2 directionOf(vec2 offset) {
  return dot(offset, offset) > 0.0 ? normalize(offset) : vec2(1.0, 0.0);
}

// The size of a pixel across an edge. The columns of \`steps\` are how the place changes from pixel to pixel.
float pixelAcross(vec2 normal, mat2 steps) {
  return max(length(normal * steps), 1e-12);
}

float strokeCoverage(float outside, float pixel) {
  return bandCoverage(outside, 0.5 * (vStyle.y > 0.0 ? vStyle.y : pixel * pixelRatio), pixel);
}

// These give the coverage of the fill and of the stroke.

vec2 rectCoverage(mat2 steps) {
  vec2 beyond = abs(vLocal) - vEnds.xy + vEnds.z;
  bool isRound = vEnds.z > 0.0 && beyond.x > 0.0 && beyond.y > 0.0;
  vec2 normal = isRound ? normalize(beyond) : beyond.x > beyond.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  float outside = dot(beyond, normal) - vEnds.z;
  float pixel = pixelAcross(normal * (step(0.0, vLocal) * 2.0 - 1.0), steps);
  // What is thinner than a pixel has its other edge in it too.
  float fill = coverage(outside, pixel) - coverage(outside + 2.0 * dot(normal, vEnds.xy), pixel);
  return vec2(fill, strokeCoverage(outside, pixel));
}

vec2 circleCoverage(mat2 steps) {
  float outside = length(vLocal) - vEnds.x;
  float pixel = pixelAcross(directionOf(vLocal), steps);
  if (vRadii.x < 3.1415) {
    // The end of the arc that is on this pixel's side of its middle.
    vec2 middle = vNeighbours.xy;
    vec2 left = vec2(-middle.y, middle.x);
    vec2 aside = dot(vLocal, left) < 0.0 ? -left : left;
    vec2 end = middle * vNeighbours.z + aside * vNeighbours.w;
    vec2 outwards = aside * vNeighbours.z - middle * vNeighbours.w;
    vec2 offset = vLocal - end * clamp(dot(vLocal, end), 0.0, vStyle.z > 0.0 ? vEnds.x : 1e30);
    float outsideEnd = length(offset) * (dot(vLocal, outwards) > 0.0 ? 1.0 : -1.0);
    float endPixel = pixelAcross(directionOf(offset), steps);
    if (vStyle.z == 0.0) return vec2(0.0, strokeCoverage(outside, pixel) * coverage(outsideEnd, endPixel));
    if (outsideEnd > outside) return vec2(coverage(outsideEnd, endPixel), strokeCoverage(outsideEnd, endPixel));
  }
  return vec2(bandCoverage(outside + vEnds.x, vEnds.x, pixel), strokeCoverage(outside, pixel));
}

vec2 edgeCoverage() {
  vec3 onPlane = vToPlane * vec3(gl_FragCoord.xy, 1.0);
  vec2 point = onPlane.xy / onPlane.z;
  if (isOfNeighbour(point)) return vec2(0.0);
  mat2 steps = mat2(vToPlane[0].xy - point * vToPlane[0].z, vToPlane[1].xy - point * vToPlane[1].z) / onPlane.z;
  vec2 offset = fromSegment(point, vEnds.xy, vEnds.zw);
  return vec2(0.0, strokeCoverage(length(offset), pixelAcross(directionOf(offset), steps)));
}

void main() {
  mat2 steps = mat2(dFdx(vLocal), dFdy(vLocal));
  int kind = int(vStyle.x);
  vec2 covered = vec2(clamp(vLocal.x, 0.0, 1.0), 0.0);
  if (kind == ${RECT}) covered = rectCoverage(steps);
  else if (kind == ${CIRCLE}) covered = circleCoverage(steps);
  else if (kind == ${EDGE}) covered = edgeCoverage();
  else if (kind == ${LINE}) covered.yx = vec2(segmentCoverage().x, 0.0);
  float stroke = vStroke.a * covered.y;
  float fill = vFill.a * covered.x * (1.0 - stroke);
  if (!(stroke + fill > 0.0)) discard;
  gl_FragColor = flatOutput(vec4((vStroke.rgb * stroke + vFill.rgb * fill) / (stroke + fill), stroke + fill));
  #include <logdepthbuf_fragment>
}`

export function createShapeMaterial(view: View, batch: FlatBatch): FlatMaterial {
  return createSegmentMaterial(view, batch, vertexShader(), fragmentShader())
}
