import { LEAF_BITS } from './bounds-tree.js'

/**
 * Orders `slots` so that each node of a `BoundsTree` gets instances that are close together, as in a k-d tree.
 * `firstSlot` is the slot that the first of them is going to have, and `matrices` has a 4 × 4 matrix for each slot.
 */
export function sortByPlace(slots: Uint32Array, firstSlot: number, matrices: Float32Array): void {
  // A copy of the origins that moves with the slots keeps the reads below in order.
  const origins = new Float32Array(slots.length * 3)
  for (let i = 0; i < slots.length; i++) {
    for (let axis = 0; axis < 3; axis++) origins[i * 3 + axis] = matrices[slots[i] * 16 + 12 + axis] || 0
  }
  sortRange(slots, origins, firstSlot, 0, slots.length)
}

function sortRange(slots: Uint32Array, origins: Float32Array, firstSlot: number, start: number, end: number): void {
  const first = firstSlot + start
  const last = firstSlot + end - 1
  if (end <= start || first >> LEAF_BITS === last >> LEAF_BITS) return
  // The tree parts two slots at the highest bit in which they differ.
  const bit = 31 - Math.clz32(first ^ last)
  const middle = ((last >> bit) << bit) - firstSlot
  select(slots, origins, longestAxis(origins, start, end), start, end - 1, middle)
  sortRange(slots, origins, firstSlot, start, middle)
  sortRange(slots, origins, firstSlot, middle, end)
}

function longestAxis(origins: Float32Array, start: number, end: number): number {
  let best = 0
  let bestLength = 0
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity
    let max = -Infinity
    for (let at = start * 3 + axis; at < end * 3; at += 3) {
      if (origins[at] < min) min = origins[at]
      if (origins[at] > max) max = origins[at]
    }
    if (max - min > bestLength) {
      best = axis
      bestLength = max - min
    }
  }
  return best
}

/** Hoare's selection: afterwards nothing before `wanted` is further along the axis than anything from there on. */
function select(
  slots: Uint32Array,
  origins: Float32Array,
  axis: number,
  left: number,
  right: number,
  wanted: number,
): void {
  // Pivots are picked by a small generator of pseudo-random numbers, so that no common layout takes quadratic time.
  let seed = left + right + 1
  while (left < right) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    const pivot = origins[(left + ((seed >>> 4) % (right - left + 1))) * 3 + axis]
    let low = left
    let high = right
    while (low <= high) {
      while (origins[low * 3 + axis] < pivot) low++
      while (origins[high * 3 + axis] > pivot) high--
      if (low <= high) swap(slots, origins, low++, high--)
    }
    if (wanted <= high) right = high
    else if (wanted >= low) left = low
    else return
  }
}

function swap(slots: Uint32Array, origins: Float32Array, a: number, b: number): void {
  const slot = slots[a]
  slots[a] = slots[b]
  slots[b] = slot
  for (let axis = 0; axis < 3; axis++) {
    const value = origins[a * 3 + axis]
    origins[a * 3 + axis] = origins[b * 3 + axis]
    origins[b * 3 + axis] = value
  }
}
