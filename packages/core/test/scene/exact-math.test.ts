import * as core from 'playset/core'
import { expect, test } from 'vitest'
import hashes from './math-hashes.json' with { type: 'json' }
import { exact, hashResults, samples, UNARY } from './math-samples.js'

const SPECIAL = [0, 1, 2, 3, 0.5, Infinity, NaN, Number.MIN_VALUE, Number.MAX_VALUE, 710, 2 ** 53].flatMap((x) => [
  x,
  -x,
])
const xs = [...SPECIAL, ...samples(20_000, 3)]

/** In units in the last place. A zero, an infinity or NaN has to be the very same. */
function errorOf(found: number, wanted: number): number {
  if (Object.is(found, wanted)) return 0
  if (wanted === 0 || !Number.isFinite(wanted) || !Number.isFinite(found)) return Infinity
  return Math.abs(found - wanted) / Math.max(Number.MIN_VALUE, 2 ** (Math.floor(Math.log2(Math.abs(wanted))) - 52))
}

test.each(UNARY)('%s is within 4 units in the last place of Math, with its special cases', (name) => {
  expect(xs.filter((x) => errorOf(exact[name](x), Math[name](x)) > 4).slice(0, 5)).toEqual([])
})

test.each(['pow', 'hypot'] as const)('so is %s', (name) => {
  const ys = samples(xs.length, 4)
  const pairs = [
    ...SPECIAL.flatMap((x) => SPECIAL.map((y) => [x, y])),
    ...xs.flatMap((x, i) => [
      [x, ys[i]],
      [x, Math.round(ys[i])],
      // The largest results magnify the error of the logarithm most.
      [Math.abs(x), 700 / Math.log(Math.abs(x))],
    ]),
  ]
  // Past an exponent of 2^31, the `Math.pow` of Node 20 is itself hundreds of units off.
  const isComparable = ([x, y]: number[]) =>
    Math.abs(y) <= 2 ** 31 || Math.abs(Math.abs(x) - 1) > 1e-6 || Math.abs(x) === 1
  expect(
    pairs
      .filter(isComparable)
      .filter(([x, y]) => errorOf(exact[name](x, y), Math[name](x, y)) > 4)
      .slice(0, 5),
  ).toEqual([])
})

test('hypot takes any number of values, and gives the bits that V8 does', () => {
  for (let count = 0; count < 5; count++) {
    for (let i = 0; i < 1000; i++) {
      const values = xs.slice(i, i + count)
      expect(core.hypot(...values)).toBe(Math.hypot(...values))
    }
  }
})

test('whole results are exact', () => {
  for (let n = -1022; n < 1024; n++) expect(core.log2(core.pow(2, n))).toBe(n)
  for (let n = 0; n <= 22; n++) expect([core.pow(10, n), core.log10(Number(`1e${n}`))]).toEqual([Number(`1e${n}`), n])
  for (let n = 1; n < 1000; n++) {
    expect([core.cbrt(-n * n * n), core.pow(n * n, 0.5), core.pow(-n, 5)]).toEqual([-n, n, -n * n * n * n * n])
  }
})

test('every function gives the bits that replays were recorded with', () => {
  expect(hashResults()).toEqual(hashes)
})
