import { fileError } from '../../base/files/file-error.js'
import { rejectStandIn } from '../../base/files/reject-stand-in.js'
import { mp3Length } from './mp3-length.js'

/** The formats of a WAV file in which all samples have the same size: PCM, float, A-law, mu-law and extensible. */
const FIXED_SIZE_WAV_FORMATS = [1, 3, 6, 7, 0xfffe]
const ID3_HEADER_SIZE = 10
/** The part of an Ogg page that comes before its table of segment sizes. Its last byte is the number of segments. */
const OGG_HEADER_SIZE = 27
const OPUS_SAMPLE_RATE = 48_000

/**
 * The seconds that a WAV, Ogg, FLAC, MP4 or MP3 file plays for, found without decoding it. Throws a `PlaysetError`
 * that names `file` if the length cannot be read.
 */
export function soundLength(bytes: Uint8Array, file: string): number {
  rejectStandIn(bytes, file)
  let seconds = NaN
  try {
    seconds = lengthOf(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength))
  } catch (thrown) {
    // A RangeError is a read past the end of a file that is cut short, which is reported below.
    if (!(thrown instanceof RangeError)) throw thrown
  }
  if (seconds >= 0 && seconds < Infinity) return seconds
  const problem = 'the length of this sound cannot be read. Save it again as WAV, Ogg, MP3, FLAC or M4A.'
  throw fileError('SOUND_UNREADABLE', { file }, problem)
}

/** The ASCII text at a byte, by which these formats mark their parts. */
function tagAt(data: DataView, at: number, length: number = 4): string {
  let tag = ''
  for (let i = 0; i < length; i++) tag += String.fromCharCode(data.getUint8(at + i))
  return tag
}

function lengthOf(data: DataView): number {
  if (tagAt(data, 0) === 'RIFF') return wavLength(data)
  if (tagAt(data, 0) === 'OggS') return oggLength(data)
  if (tagAt(data, 4) === 'ftyp') return mp4Length(data)
  // ID3 tags may come before FLAC or MP3 data. A tag's size is four bytes of seven bits each.
  let start = 0
  while (tagAt(data, start, 3) === 'ID3') {
    let size = 0
    for (let i = 6; i < ID3_HEADER_SIZE; i++) size = size * 128 + data.getUint8(start + i)
    start += ID3_HEADER_SIZE + size
  }
  return tagAt(data, start) === 'fLaC' ? flacLength(data, start) : mp3Length(data, start)
}

/** Walks the file's chunks up to the one that holds the samples. */
function wavLength(data: DataView): number {
  let sampleRate = NaN
  let bytesPerSecond = NaN
  let samples = 0
  let isCompressed = false
  for (let at = 12; ;) {
    const tag = tagAt(data, at)
    const size = data.getUint32(at + 4, true)
    at += 8
    if (tag === 'fmt ') {
      isCompressed = !FIXED_SIZE_WAV_FORMATS.includes(data.getUint16(at, true))
      sampleRate = data.getUint32(at + 4, true)
      bytesPerSecond = isCompressed ? data.getUint32(at + 8, true) : sampleRate * data.getUint16(at + 12, true)
    }
    if (tag === 'fact') samples = data.getUint32(at, true)
    if (tag === 'data') {
      // A file that was written as a stream gives 0 or the largest number as its size.
      const stored = Math.min(size || Infinity, data.byteLength - at)
      return isCompressed && samples ? samples / sampleRate : stored / bytesPerSecond
    }
    at += size + (size % 2)
  }
}

/** Each page gives the number of samples so far, so the last page of the first stream has the total. */
function oggLength(data: DataView): number {
  const stream = data.getUint32(14)
  let samples = NaN
  for (let at = 0; at + OGG_HEADER_SIZE <= data.byteLength && tagAt(data, at) === 'OggS';) {
    const position = Number(data.getBigInt64(at + 6, true))
    if (data.getUint32(at + 14) === stream && position >= 0) samples = position
    const table = at + OGG_HEADER_SIZE
    const body = Math.min(table + data.getUint8(table - 1), data.byteLength)
    at = body
    for (let segment = table; segment < body; segment++) at += data.getUint8(segment)
  }
  // The codec's header is the content of the first page.
  const header = OGG_HEADER_SIZE + data.getUint8(OGG_HEADER_SIZE - 1)
  if (tagAt(data, header, 8) === 'OpusHead') {
    const skipped = data.getUint16(header + 10, true)
    return (samples - skipped) / OPUS_SAMPLE_RATE
  }
  if (tagAt(data, header + 1) === 'FLAC') return samples / (data.getUint32(header + 27) >>> 12)
  return tagAt(data, header + 1, 6) === 'vorbis' ? samples / data.getUint32(header + 12, true) : NaN
}

/** Reads the stream's info block, where a count of 0 samples means that it is unknown. */
function flacLength(data: DataView, start: number): number {
  const samples = (data.getUint8(start + 21) & 15) * 2 ** 32 + data.getUint32(start + 22)
  const sampleRate = data.getUint32(start + 18) >>> 12
  return (samples || NaN) / sampleRate
}

/** Reads the duration in the movie's header. A fragmented file has 0 there, which gives `NaN`. */
function mp4Length(data: DataView): number {
  for (let at = 0; ;) {
    const tag = tagAt(data, at + 4)
    if (tag === 'mvhd') {
      const is64Bit = data.getUint8(at + 8) !== 0
      const duration = is64Bit ? Number(data.getBigUint64(at + 32)) : data.getUint32(at + 24)
      const unitsPerSecond = data.getUint32(is64Bit ? at + 28 : at + 20)
      return (duration || NaN) / unitsPerSecond
    }
    const size = data.getUint32(at) === 1 ? Number(data.getBigUint64(at + 8)) : data.getUint32(at)
    if (size < 8) return NaN
    // The movie's header is inside the `moov` box, so that box is entered and every other one skipped.
    at += tag === 'moov' ? 8 : size
  }
}
