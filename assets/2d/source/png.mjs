// Node's own zlib packs differently from version to version.
import { zlibSync } from 'fflate'
import { PALETTE } from './palette.mjs'

const LETTERS = ['.', ...Object.keys(PALETTE)]

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0
  for (const byte of bytes) {
    crc ^= byte
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0)
  }
  return ~crc >>> 0
}

/** @param {number} value */
const uint32 = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value])

/** @param {string} type @param {Uint8Array} data */
function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data])
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))])
}

/** An indexed PNG whose colour 0 is clear. @param {import('./picture.mjs').Picture} picture */
export function writePng({ width, height, pixels }) {
  const rows = new Uint8Array((width + 1) * height)
  pixels.forEach((letter, i) => {
    if (!LETTERS.includes(letter)) throw new Error(`The palette has no colour "${letter}".`)
    rows[i + 1 + Math.floor(i / width)] = LETTERS.indexOf(letter)
  })
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([uint32(width), uint32(height), Buffer.from([8, 3, 0, 0, 0])])),
    chunk('PLTE', Buffer.from(LETTERS.map((letter) => (PALETTE[letter] ?? PALETTE.k).slice(1)).join(''), 'hex')),
    chunk('tRNS', Buffer.from([0])),
    chunk('IDAT', zlibSync(rows, { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ])
}
