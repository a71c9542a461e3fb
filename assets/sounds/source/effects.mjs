import { notes } from './synth.mjs'

/** @type {Record<string, import('./synth.mjs').Tone[]>} */
export const effects = {
  jump: [{ wave: 'square', hz: 240, toHz: 680, seconds: 0.16 }],
  coin: notes('G5 D6 G6 - - -', 0.045, { wave: 'triangle', decay: 0.9 }),
  stomp: [
    { wave: 'sine', hz: 420, toHz: 70, seconds: 0.14 },
    { wave: 'noise', hz: 2500, toHz: 500, seconds: 0.07, volume: 0.4 },
  ],
  hurt: [
    { wave: 'brass', hz: 520, toHz: 130, seconds: 0.3, vibrato: 0.1 },
    { wave: 'noise', hz: 3000, seconds: 0.08, volume: 0.5 },
  ],
  door: [
    { wave: 'noise', hz: 700, toHz: 200, seconds: 0.1, volume: 0.6 },
    ...notes('D5 F#5 A5 D6 - - - -', 0.07, { wave: 'triangle', at: 0.1 }),
  ],
  swing: [{ wave: 'noise', hz: 1500, toHz: 9000, seconds: 0.2, attack: 0.09, decay: 1.5 }],
  hit: [
    { wave: 'noise', hz: 6000, toHz: 800, seconds: 0.11, decay: 2 },
    { wave: 'square', hz: 190, toHz: 60, seconds: 0.13 },
  ],
  'goblin-death': [
    { wave: 'brass', hz: 330, toHz: 460, seconds: 0.09, decay: 0.2 },
    { wave: 'brass', hz: 440, toHz: 80, at: 0.08, seconds: 0.4, vibrato: 0.14 },
    { wave: 'noise', hz: 900, toHz: 200, at: 0.3, seconds: 0.2, volume: 0.35 },
  ],
  'pick-up': notes('E5 G#5 B5 E6 G#6 - -', 0.05, { wave: 'triangle', decay: 0.7 }),
  fanfare: [
    ...notes('D4 D4 G4 - B4 - D5 - - - - -', 0.09, { wave: 'brass', decay: 0.5 }),
    ...notes('. . B3 - G4 - B4 - - - - -', 0.09, { wave: 'brass', decay: 0.5, volume: 0.6 }),
  ],
  'game-over': [
    ...notes('E5 C5 A4 G#4 - A4 - - -', 0.17, { wave: 'square', decay: 0.7, vibrato: 0.008 }),
    ...notes('A3 - F3 E3 - A2 - - -', 0.17, { wave: 'triangle', decay: 0.5 }),
  ],
  blip: [{ wave: 'triangle', hz: 880, toHz: 990, seconds: 0.06 }],
}
