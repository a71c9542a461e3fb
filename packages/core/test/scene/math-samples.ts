import * as core from 'playset/core'

export const exact = { ...core }

export const UNARY = [
  ...(['tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh'] as const),
  ...(['exp', 'expm1', 'log', 'log2', 'log10', 'log1p', 'cbrt'] as const),
]

/** Seeded numbers of every size, and many round 0, 1 and the multiples of π/2. They take only exact operations. */
export function samples(count: number, seed: number): number[] {
  const world = core.createWorld({ seed })
  const bits = new DataView(new ArrayBuffer(8))
  const signed = () => (world.random() + world.random() / 2 ** 32) * 2 - 1
  const anySize = () => {
    bits.setUint32(0, world.random() * 2 ** 32)
    bits.setUint32(4, world.random() * 2 ** 32)
    return bits.getFloat64(0) || 1
  }
  const kinds = [
    signed,
    anySize,
    () => signed() * 4,
    () => signed() * 30,
    () => signed() * 750,
    () => signed() * 1e7,
    () => signed() / 1e6,
    () => 1 + signed() / 1e6,
    () => (Math.round(signed() * 1000) * Math.PI) / 2,
  ]
  return Array.from({ length: count }, () => kinds[Math.floor(world.random() * kinds.length)]())
}

/** A hash of the bits of each function's results. */
export function hashResults(): Record<string, number> {
  const [xs, ys] = [samples(5000, 1), samples(5000, 2)]
  const hashes: Record<string, number> = {}
  for (const name of [...UNARY, 'sin', 'cos', 'atan2', 'pow', 'hypot'] as const) {
    // NaN has many bit patterns.
    const results = Float64Array.from(xs, (x, i) => exact[name](x, ys[i])).filter((value) => !Number.isNaN(value))
    hashes[name] = new Int32Array(results.buffer).reduce(
      (hash, word) => Math.imul(hash ^ word, 16777619) ^ (hash >>> 15),
      0,
    )
  }
  return hashes
}
