/** In kbit/s, by the header's index, for Layer III. */
const MPEG1_BIT_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320]
const MPEG2_BIT_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]
const MPEG1_SAMPLE_RATES = [44_100, 48_000, 32_000]
/** How far padding may put the first frame from where it should be. */
const MAX_LEADING_BYTES = 8192

const XING = 0x58696e67
const INFO = 0x496e666f
/** The sizes of the optional parts of a Xing header, by their bit in its flags. */
const XING_PARTS = [4, 4, 100, 4]

interface Mp3Frame {
  readonly byteCount: number
  readonly sampleCount: number
  readonly sampleRate: number
  /** Where a Xing header would be. */
  readonly xingOffset: number
}

function frameAt(data: DataView, at: number): Mp3Frame | undefined {
  const header = at + 4 <= data.byteLength ? data.getUint32(at) : 0
  const [version, layer] = [(header >> 19) & 3, (header >> 17) & 3]
  if (header >>> 21 !== 0x7ff || version === 1 || layer !== 1) return undefined
  const isMpeg1 = version === 3
  const bitRate = (isMpeg1 ? MPEG1_BIT_RATES : MPEG2_BIT_RATES)[(header >> 12) & 15] * 1000
  const sampleRate = MPEG1_SAMPLE_RATES[(header >> 10) & 3] / (isMpeg1 ? 1 : version === 2 ? 2 : 4)
  if (!bitRate || !sampleRate) return undefined
  const sampleCount = isMpeg1 ? 1152 : 576
  const isMono = ((header >> 6) & 3) === 3
  const byteCount = Math.floor((sampleCount * bitRate) / 8 / sampleRate) + ((header >> 9) & 1)
  return { byteCount, sampleCount, sampleRate, xingOffset: isMpeg1 ? (isMono ? 21 : 36) : isMono ? 13 : 21 }
}

/** Counts the frames, which is right for any bit rate, with or without a header that says so. `NaN` if it finds none. */
export function mp3Length(data: DataView, start: number): number {
  for (let at = start; at < start + MAX_LEADING_BYTES; at++) {
    const first = frameAt(data, at)
    // Any data has bytes that look like one frame, but hardly like two in a row.
    if (!first || !frameAt(data, at + first.byteCount)) continue
    let samples = -silentSamples(data, at + first.xingOffset, first)
    for (let frame; (frame = frameAt(data, at)); at += frame.byteCount) samples += frame.sampleCount
    return Math.max(samples, 0) / first.sampleRate
  }
  return NaN
}

/** What decoders leave out: the frame that holds a Xing header, and the encoder's delay and padding that it lists. */
function silentSamples(data: DataView, xing: number, frame: Mp3Frame): number {
  if (![XING, INFO].includes(data.getUint32(xing))) return 0
  const flags = data.getUint32(xing + 4)
  const encoder = XING_PARTS.reduce((at, size, bit) => at + size * ((flags >> bit) & 1), xing + 8)
  const gaps = data.getUint8(encoder) === 0 ? 0 : data.getUint32(encoder + 20)
  return frame.sampleCount + ((gaps >> 12) & 0xfff) + (gaps & 0xfff)
}
