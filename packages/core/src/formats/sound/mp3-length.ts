/** Layer III's bit rates in kbit/s, by the index in a frame's header. */
const MPEG1_BIT_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320]
const MPEG2_BIT_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]
const MPEG1_SAMPLE_RATES = [44_100, 48_000, 32_000]
/** How far padding may put the first frame from where it should be. */
const MAX_LEADING_BYTES = 8192

// Values of the version, layer and channel mode in a frame's header.
const MPEG1 = 3
const MPEG2 = 2
const RESERVED_VERSION = 1
const LAYER_III = 1
const MONO = 3
/** The eleven set bits that start a frame. */
const FRAME_SYNC = 0x7ff

// "Xing" and "Info" in ASCII. Either starts a Xing header, which encoders put in a silent first frame.
const XING = 0x58696e67
const INFO = 0x496e666f
/** The sizes of the optional parts of a Xing header, by their bit in its flags. */
const XING_PARTS = [4, 4, 100, 4]

interface Mp3Frame {
  readonly byteCount: number
  readonly sampleCount: number
  readonly sampleRate: number
  /** Where a Xing header would be, in bytes from the frame's start. */
  readonly xingOffset: number
}

/** The frame that starts at a byte, or undefined if no Layer III frame does. */
function frameAt(data: DataView, at: number): Mp3Frame | undefined {
  const header = at + 4 <= data.byteLength ? data.getUint32(at) : 0
  const version = (header >> 19) & 3
  const layer = (header >> 17) & 3
  if (header >>> 21 !== FRAME_SYNC || version === RESERVED_VERSION || layer !== LAYER_III) return undefined
  const isMpeg1 = version === MPEG1
  const bitRate = (isMpeg1 ? MPEG1_BIT_RATES : MPEG2_BIT_RATES)[(header >> 12) & 15] * 1000
  const sampleRate = MPEG1_SAMPLE_RATES[(header >> 10) & 3] / sampleRateDivisor(version)
  if (!bitRate || !sampleRate) return undefined
  const sampleCount = isMpeg1 ? 1152 : 576
  const isMono = ((header >> 6) & 3) === MONO
  const padding = (header >> 9) & 1
  const byteCount = Math.floor((sampleCount * bitRate) / 8 / sampleRate) + padding
  return { byteCount, sampleCount, sampleRate, xingOffset: xingOffsetOf(isMpeg1, isMono) }
}

/** MPEG-2 has half of MPEG-1's sample rates, and MPEG-2.5 a quarter. */
function sampleRateDivisor(version: number): number {
  if (version === MPEG1) return 1
  return version === MPEG2 ? 2 : 4
}

/** A Xing header follows the frame's header and side information, whose size depends on the version and channels. */
function xingOffsetOf(isMpeg1: boolean, isMono: boolean): number {
  if (isMpeg1) return isMono ? 21 : 36
  return isMono ? 13 : 21
}

/**
 * The seconds of MP3 audio from byte `start` on, or `NaN` if there is none. It counts the frames, which is also right
 * for a variable bit rate.
 */
export function mp3Length(data: DataView, start: number): number {
  for (let at = start; at < start + MAX_LEADING_BYTES; at++) {
    const first = frameAt(data, at)
    // Other data can look like one frame by chance, so two in a row are required.
    if (!first || !frameAt(data, at + first.byteCount)) continue
    let samples = -silentSamples(data, at + first.xingOffset, first)
    let frame: Mp3Frame | undefined = first
    while (frame) {
      samples += frame.sampleCount
      at += frame.byteCount
      frame = frameAt(data, at)
    }
    return Math.max(samples, 0) / first.sampleRate
  }
  return NaN
}

/** The samples that decoders skip: the frame that holds a Xing header, and the delay and padding that it lists. */
function silentSamples(data: DataView, xing: number, frame: Mp3Frame): number {
  if (![XING, INFO].includes(data.getUint32(xing))) return 0
  const flags = data.getUint32(xing + 4)
  const encoder = XING_PARTS.reduce((at, size, bit) => at + size * ((flags >> bit) & 1), xing + 8)
  const gaps = data.getUint8(encoder) === 0 ? 0 : data.getUint32(encoder + 20)
  const delay = (gaps >> 12) & 0xfff
  const padding = gaps & 0xfff
  return frame.sampleCount + delay + padding
}
