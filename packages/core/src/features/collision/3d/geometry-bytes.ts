import {
  Ball,
  ColliderDesc,
  ConvexPolyhedron,
  TriMesh,
  World as RapierWorld,
  type Shape,
} from '@dimforge/rapier3d-deterministic-compat'
import { ZERO } from '../shared/vectors.js'
import type { Geometry3D } from './geometry-3d.js'

/** How many bytes a ball takes in a snapshot: its type, then its radius. */
const BALL_SIZE = 8

/** A snapshot of a world with one ball, and where in it the ball starts. */
let sample: { readonly snapshot: Uint8Array; readonly start: number } | undefined

const fingerprints = /* @__PURE__ */ new WeakMap<Geometry3D, string>()

/** A hash of the corners and triangles of a hull or mesh, at its size in the world. Other shapes have none. */
export function fingerprintOf(geometry: Geometry3D): string | undefined {
  const shape = geometry.rapierShape
  if (!(shape instanceof TriMesh || shape instanceof ConvexPolyhedron)) return undefined
  if (!fingerprints.has(geometry)) {
    const { buffer, byteOffset, length } = shape.vertices
    fingerprints.set(geometry, hashOf(new Uint32Array(buffer, byteOffset, length), shape.indices ?? []))
  }
  return fingerprints.get(geometry)
}

function hashOf(...lists: readonly ArrayLike<number>[]): string {
  let first = 0x811c9dc5
  let second = 0x9e3779b9
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      first = Math.imul(first ^ list[i], 0x85ebca6b)
      first ^= first >>> 15
      second = Math.imul(second + list[i], 0xc2b2ae35)
      second ^= second >>> 13
    }
  }
  return `${(first >>> 0).toString(36)}-${(second >>> 0).toString(36)}`
}

/**
 * A shape as a snapshot of Rapier's holds it. Rapier cannot serialise a shape alone, but writes it the same wherever
 * it is, so this takes what a world with only that shape has in place of a ball.
 */
export function bytesOf(shape: Shape): Uint8Array {
  if (!sample) {
    // The two radii differ in their first byte.
    const [snapshot, other] = [1, 1.1].map((radius) => snapshotWith(new Ball(radius)))
    sample = { snapshot, start: snapshot.findIndex((byte, i) => byte !== other[i]) - BALL_SIZE / 2 }
  }
  const snapshot = snapshotWith(shape)
  return snapshot.subarray(sample.start, sample.start + BALL_SIZE + snapshot.length - sample.snapshot.length)
}

function snapshotWith(shape: Shape): Uint8Array {
  const rapier = new RapierWorld(ZERO)
  try {
    rapier.createCollider(new ColliderDesc(shape))
    return rapier.takeSnapshot()
  } finally {
    rapier.free()
  }
}

/** Where `part` first occurs in `bytes` at or after `from`, or -1. */
export function findBytes(bytes: Uint8Array, part: Uint8Array, from: number): number {
  const whole = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const sought = new DataView(part.buffer, part.byteOffset, part.length)
  const last = part.length - 4
  for (let at = from; at + part.length <= bytes.length; at++) {
    let same = 0
    while (same < last && whole.getInt32(at + same) === sought.getInt32(same)) same += 4
    if (same >= last && whole.getInt32(at + last) === sought.getInt32(last)) return at
  }
  return -1
}
