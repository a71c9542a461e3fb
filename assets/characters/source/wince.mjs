// A model has one skin, so a second expression is a second face. It hides inside the head until its bone grows.
import { Vector3 } from 'three'

const HIDDEN_SCALE = 0.92

/** Brings the second face to just outside the first. @type {import('./rig.mjs').Pose} */
export const WINCE = { winceGrow: [0.14, 0.14, 0.14] }

/**
 * @param {import('./mesh.mjs').Grid} head a tube of 12 sides
 * @param {import('./rig.mjs').Skeleton} skeleton with a `wince` bone in the middle of the head
 * @param {import('./skin.mjs').Painter} paint as if it painted the head itself
 * @returns {Pick<import('./mesh.mjs').Part, 'grid' | 'paint'>}
 */
export function wincingFace(head, skeleton, paint) {
  const centre = new Vector3(...skeleton.wince[1])
  return {
    grid: head.map((row) =>
      row
        .slice(3, 10)
        .map(({ position }) => ({ position: centre.clone().lerp(position, HIDDEN_SCALE), bones: ['wince'] })),
    ),
    paint({ u, v, ...place }) {
      const { x, y, z } = centre.clone().lerp(place, 1 / HIDDEN_SCALE)
      return paint({ x, y, z, u, v })
    },
  }
}
