// Two loops of eight bars, each of eight steps.
import { notes } from './synth.mjs'

/** @type {Record<string, import('./synth.mjs').Tone>} */
const DRUMS = {
  k: { wave: 'sine', hz: 150, toHz: 45, seconds: 0.11, volume: 0.9 },
  s: { wave: 'noise', hz: 5000, seconds: 0.11, decay: 2, volume: 0.35 },
  h: { wave: 'noise', hz: 16_000, seconds: 0.03, decay: 2, volume: 0.14 },
}

/** @param {{ step: number, wave: string, melody: string, chords: string[], bass: number[], drums: string }} song */
function arrange({ step, wave, melody, chords, bass, drums }) {
  /** @param {number[]} order which of its chord's notes each step plays @param {number} octaves */
  const broken = (order, octaves) =>
    chords
      .flatMap((chord) =>
        order.map((n) => chord.split(' ')[n]?.replace(/\d/, (octave) => String(Number(octave) + octaves)) ?? '-'),
      )
      .join(' ')
  const lead = { wave, decay: 0.6, vibrato: 0.004 }
  const tones = [
    ...notes(melody, step, { ...lead, volume: 0.5 }),
    ...notes(melody, step, { ...lead, volume: 0.11, at: step * 1.5 }),
    ...notes(broken([0, 1, 2, 1, 0, 1, 2, 1], 1), step, { wave: 'triangle', decay: 2, volume: 0.3 }),
    ...notes(broken(bass, -1), step, { wave: 'triangle', decay: 0.5, volume: 0.7 }),
    ...Array.from(drums.repeat(chords.length), (drum, i) => ({ ...DRUMS[drum], at: i * step })),
  ]
  return { tones, seconds: chords.length * 8 * step }
}

const [G, C, D, Em, Am] = ['G3 B3 D4', 'C3 E3 G3', 'D3 F#3 A3', 'E3 G3 B3', 'A3 C4 E4']
const [Dm, Bb, A] = ['D3 F3 A3', 'A#2 D3 F3', 'A2 C#3 E3']

export const music = {
  'music-cheerful': arrange({
    step: 0.19,
    wave: 'square',
    melody: `B4 - D5 G5 - D5 B4 D5 | E5 - G5 E5 C5 - . E5 | D5 - B4 G4 - B4 D5 B4 | A4 - F#4 A4 D5 - - .
             G5 - F#5 E5 - B4 E5 G5 | A5 - E5 C5 - E5 A5 G5 | F#5 - D5 A4 C5 - E5 F#5 | G5 - D5 - G4 - . .`,
    chords: [G, C, G, D, Em, Am, D, G],
    bass: [0, -1, 2, -1, 0, 0, 2, -1],
    drums: 'khshkksh',
  }),
  'music-battle': arrange({
    step: 0.16,
    wave: 'brass',
    melody: `D4 - - A4 - - G4 A4 | F4 - E4 F4 D4 - . A3 | A#3 - - F4 - - E4 F4 | G4 - E4 - C4 - E4 G4
             A4 - - D5 - - C5 D5 | F5 - E5 D5 A4 - . A4 | A#4 - D5 - F5 - E5 D5 | C#5 - A4 - E4 - C#4 -`,
    chords: [Dm, Dm, Bb, C, Dm, Dm, Bb, A],
    bass: [0, 0, 0, 2, 0, 0, 2, 0],
    drums: 'khskhksh',
  }),
}
