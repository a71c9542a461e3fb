// A small chip-tune synthesizer.
const RATE = 16_000

/** One sample of each waveform, by the number of cycles so far. @type {Record<string, (phase: number) => number>} */
const WAVES = {
  sine: (phase) => Math.sin(phase * Math.PI * 2),
  triangle: (phase) => Math.abs(((phase + 0.75) % 1) * 4 - 2) - 1,
  // Three harmonics only: a true square wave would alias harshly at this rate.
  square: (phase) => WAVES.sine(phase) + WAVES.sine(phase * 3) / 3 + WAVES.sine(phase * 5) / 6,
  brass: (phase) => [1, 2, 3, 4, 5].reduce((sum, n) => sum + WAVES.sine(phase * n) / n, 0) * 0.6,
  noise(phase) {
    const n = Math.imul(Math.floor(phase) + 1, 0x9e3779b1)
    return Math.imul(n ^ (n >>> 15), 0x85ebca6b) / 2 ** 31
  },
}

/**
 * @typedef {object} Tone
 * @property {string} wave
 * @property {number} hz
 * @property {number} [toHz] where the pitch slides to
 * @property {number} seconds
 * @property {number} [at] when it starts, in seconds
 * @property {number} [volume]
 * @property {number} [attack] seconds to full volume
 * @property {number} [decay] above 1 dies away early, and below 1 holds on
 * @property {number} [vibrato] as a fraction of the pitch
 */

/** The pitch of a note such as `F#4`. @param {string} note */
function hzOf(note) {
  const semitone = 'C.D.EF.G.A.B'.indexOf(note[0]) + (note[1] === '#' ? 1 : 0)
  return 440 * 2 ** ((semitone - 9) / 12 + Number(note.at(-1)) - 4)
}

/**
 * Tones for a line of steps: a note, `-` to hold it, or `.` to rest. Bar lines are ignored.
 * @param {string} line @param {number} step in seconds @param {Omit<Tone, 'hz' | 'seconds'>} voice @returns {Tone[]}
 */
export function notes(line, step, voice) {
  const steps = line.trim().split(/[\s|]+/)
  return steps.flatMap((note, i) => {
    if (note === '-' || note === '.') return []
    let length = 1
    while (steps[i + length] === '-') length++
    return [{ ...voice, hz: hzOf(note), at: (voice.at ?? 0) + i * step, seconds: length * step }]
  })
}

/**
 * Mixes tones into a 16-bit mono WAV file. With `loopSeconds`, what rings past the end comes round to the start.
 * @param {Tone[]} tones @param {number} [loopSeconds]
 */
export function writeWav(tones, loopSeconds) {
  const end = loopSeconds ?? Math.max(...tones.map(({ at = 0, seconds }) => at + seconds)) + 0.005
  const mix = new Float64Array(Math.round(end * RATE))
  for (const { wave, hz, toHz = hz, seconds, at = 0, volume = 1, attack = 0.004, decay = 1, vibrato = 0 } of tones) {
    const length = Math.floor(seconds * RATE)
    for (let i = 0, phase = 0; i < length; i++) {
      const [time, done] = [i / RATE, i / length]
      const level = Math.min(1, time / attack, (seconds - time) / 0.01) * (1 - done) ** decay
      mix[(Math.round(at * RATE) + i) % mix.length] += WAVES[wave](phase) * level * volume
      phase += (hz * (toHz / hz) ** done * (1 + vibrato * WAVES.sine(time * 7))) / RATE
    }
  }
  const peak = mix.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0)
  const gain = ((loopSeconds ? 0.5 : 0.6) * 0x7fff) / peak

  const file = Buffer.alloc(44 + mix.length * 2)
  file.write('RIFF....WAVEfmt ....................data')
  // The format chunk: its size, PCM in one channel, samples and bytes per second, and 2 bytes of 16 bits per sample.
  ;[16, 0x1_0001, RATE, RATE * 2, 0x10_0002].forEach((value, i) => file.writeUInt32LE(value, 16 + i * 4))
  file.writeUInt32LE(file.length - 8, 4)
  file.writeUInt32LE(file.length - 44, 40)
  mix.forEach((sample, i) => file.writeInt16LE(Math.round(sample * gain), 44 + i * 2))
  return file
}
