// fast-png compresses in JavaScript. Node's own zlib would give other bytes from version to version.
import { encode } from 'fast-png'
import { PALETTE } from './palette.mjs'

const LETTERS = ['.', ...Object.keys(PALETTE)]

/** @param {string} colour as `#rrggbb` */
const rgbOf = (colour) => [...Buffer.from(colour.slice(1), 'hex')]

/** The rgba of each letter. Clear pixels have the outline's colour, so that filtering gives sprites no bright edge. */
const COLOURS = LETTERS.map((letter) => (letter === '.' ? [...rgbOf(PALETTE.k), 0] : [...rgbOf(PALETTE[letter]), 255]))

/** An indexed PNG whose colour 0 is clear. @param {import('./picture.mjs').Picture} picture */
export function writePng({ width, height, pixels }) {
  const data = Uint8Array.from(pixels, (letter) => {
    if (!LETTERS.includes(letter)) throw new Error(`The palette has no colour "${letter}".`)
    return LETTERS.indexOf(letter)
  })
  return Buffer.from(encode({ width, height, data, channels: 1, palette: COLOURS }, { zlib: { level: 9 } }))
}
