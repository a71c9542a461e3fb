/** A mono, 16-bit WAV file. By default it holds a tone of 500 Hz that peaks at 0.5. */
export function wavOf(seconds: number, wave = (time: number) => 0.5 * Math.sin(time * 1000 * Math.PI)): Uint8Array {
  const rate = 8000
  const count = Math.round(seconds * rate)
  const bytes = new Uint8Array(44 + count * 2)
  const data = new DataView(bytes.buffer)
  bytes.set(new TextEncoder().encode('RIFF....WAVEfmt ....................data'))
  const words = { 4: 36 + count * 2, 16: 16, 20: 0x10001, 24: rate, 28: rate * 2, 32: 0x100002, 40: count * 2 }
  for (const [at, word] of Object.entries(words)) data.setUint32(Number(at), word, true)
  for (let i = 0; i < count; i++) data.setInt16(44 + i * 2, wave(i / rate) * 32_767, true)
  return bytes
}
