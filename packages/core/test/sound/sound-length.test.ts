import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PlaysetError } from '../../src/base/errors/playset-error.js'
import { soundLength } from '../../src/formats/sound/sound-length.js'
import { wavOf } from './build-wav.js'

// Each is what FFmpeg makes of `-f lavfi -i sine=440:d=0.5`.
const fileOf = (name: string) => new Uint8Array(readFileSync(new URL(`files/${name}`, import.meta.url)))
const EXACT = ['vorbis.ogg', 'opus.ogg', 'flac.ogg', 'variable.mp3', 'stereo.mp3', 'tone.flac', 'tone.m4a']

test.each(EXACT)('reads the length of %s', (name) => {
  expect(soundLength(fileOf(name), name)).toBeCloseTo(0.5, 3)
})

test('counts the padding that a file does not mark as such', () => {
  expect(soundLength(fileOf('bare.mp3'), 'bare.mp3')).toBeCloseTo((9 * 576) / 8000)
  expect(soundLength(fileOf('adpcm.wav'), 'adpcm.wav')).toBeCloseTo(0.5, 1)
})

test('measures a WAV that was streamed or cut short by what it holds', () => {
  expect(soundLength(wavOf(1).fill(255, 40, 44), 'a.wav')).toBe(1)
  expect(soundLength(wavOf(1).fill(0, 40, 44), 'a.wav')).toBe(1)
  expect(soundLength(wavOf(1).subarray(0, 44 + 8000), 'a.wav')).toBe(0.5)
})

test('names a file that is no sound', () => {
  expect(() => soundLength(new Uint8Array(), 'a.wav')).toThrow(/a\.wav: the length of this sound cannot be read/)
  expect(() => soundLength(new TextEncoder().encode('<!doctype html>'), 'a.wav')).toThrow(/HTML page/)
})

test('a damaged file gives a length or a PlaysetError', () => {
  const files = [wavOf(0.1), ...EXACT.map(fileOf)]
  const edits = fc.array(fc.tuple(fc.nat(120), fc.constantFrom(0, 1, 127, 255)))
  const survives = fc.property(fc.constantFrom(...files), edits, fc.nat(6000), (file, changes, size) => {
    const bytes = file.slice(0, size)
    for (const [at, value] of changes) bytes[at] = value
    try {
      return soundLength(bytes, 'a') >= 0
    } catch (error) {
      return error instanceof PlaysetError
    }
  })
  expect(fc.check(survives, { seed: 1, numRuns: 2000 }).counterexample).toBeNull()
})
