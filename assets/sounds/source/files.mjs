// Makes every sound, in memory.
import { effects } from './effects.mjs'
import { music } from './music.mjs'
import { writeWav } from './synth.mjs'

/** @returns {Map<string, Buffer>} by path inside `assets/sounds` */
export function makeFiles() {
  const files = new Map()
  for (const [name, tones] of Object.entries(effects)) files.set(`${name}.wav`, writeWav(tones))
  for (const [name, { tones, seconds }] of Object.entries(music)) files.set(`${name}.wav`, writeWav(tones, seconds))
  return files
}
