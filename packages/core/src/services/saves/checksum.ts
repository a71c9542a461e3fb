const PRIME_1 = 0x9e3779b1
const PRIME_2 = 0x85ebca77

function mix(lane: number, word: number): number {
  const sum = (lane + Math.imul(word, PRIME_2)) | 0
  return Math.imul((sum << 13) | (sum >>> 19), PRIME_1)
}

/** Four lanes of xxHash32's round over a multiple of four words. Any change to one word changes its lane. */
export function checksum(words: Int32Array, count: number = words.length): number[] {
  let a = 1
  let b = 2
  let c = 3
  let d = 4
  for (let i = 0; i < count; i += 4) {
    a = mix(a, words[i])
    b = mix(b, words[i + 1])
    c = mix(c, words[i + 2])
    d = mix(d, words[i + 3])
  }
  return [a, b, c, d]
}

/** The lanes as 16 hex digits, each half of which depends on them all. */
export function digest(lanes: readonly number[]): string {
  const halves = [1, 2].map((seed) => [...lanes, 0, 0].reduce(mix, seed) >>> 0)
  return halves.map((half) => half.toString(16).padStart(8, '0')).join('')
}
