import { fileError } from '../../base/files/file-error.js'
import { rejectStandIn } from '../../base/files/reject-stand-in.js'
import { mp3Length } from './mp3-length.js'

/** The seconds that a WAV, Ogg, FLAC, MP4 or MP3 file plays for, found without decoding it. */
export function soundLength(bytes: Uint8Array, file: string): number {
  rejectStandIn(bytes, file)
  let seconds = NaN
  try {
    seconds = lengthOf(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength))
  } catch (thrown) {
    // A read past the end: the file is cut short.
    if (!(thrown instanceof RangeError)) throw thrown
  }
  if (seconds >= 0 && seconds < Infinity) return seconds
  const problem = 'its length cannot be read. Save it again as WAV, Ogg, MP3, FLAC or M4A.'
  throw fileError('SOUND_UNREADABLE', { file }, problem)
}

function tagAt(data: DataView, at: number, length: number = 4): string {
  let tag = ''
  for (let i = 0; i < length; i++) tag += String.fromCharCode(data.getUint8(at + i))
  return tag
}

function lengthOf(data: DataView): number {
  if (tagAt(data, 0) === 'RIFF') return wavLength(data)
  if (tagAt(data, 0) === 'OggS') return oggLength(data)
  if (tagAt(data, 4) === 'ftyp') return mp4Length(data)
  let start = 0
  while (tagAt(data, start, 3) === 'ID3') {
    let size = 0
    for (let i = 6; i < 10; i++) size = size * 128 + data.getUint8(start + i)
    start += 10 + size
  }
  return tagAt(data, start) === 'fLaC' ? flacLength(data, start) : mp3Length(data, start)
}

function wavLength(data: DataView): number {
  let [sampleRate, bytesPerSecond, samples, isCompressed] = [NaN, NaN, 0, false]
  for (let at = 12; ;) {
    const [tag, size] = [tagAt(data, at), data.getUint32(at + 4, true)]
    at += 8
    if (tag === 'fmt ') {
      isCompressed = ![1, 3, 6, 7, 0xfffe].includes(data.getUint16(at, true))
      sampleRate = data.getUint32(at + 4, true)
      bytesPerSecond = isCompressed ? data.getUint32(at + 8, true) : sampleRate * data.getUint16(at + 12, true)
    }
    if (tag === 'fact') samples = data.getUint32(at, true)
    if (tag === 'data') {
      // A file that was written as a stream has no size here, or the largest.
      const stored = Math.min(size || Infinity, data.byteLength - at)
      return isCompressed && samples ? samples / sampleRate : stored / bytesPerSecond
    }
    at += size + (size % 2)
  }
}

/** The last page of the first stream counts its samples. */
function oggLength(data: DataView): number {
  const stream = data.getUint32(14)
  let samples = NaN
  for (let at = 0; at + 27 <= data.byteLength && tagAt(data, at) === 'OggS';) {
    const position = Number(data.getBigInt64(at + 6, true))
    if (data.getUint32(at + 14) === stream && position >= 0) samples = position
    const table = at + 27
    const body = Math.min(table + data.getUint8(at + 26), data.byteLength)
    at = body
    for (let segment = table; segment < body; segment++) at += data.getUint8(segment)
  }
  const header = 27 + data.getUint8(26)
  if (tagAt(data, header, 8) === 'OpusHead') return (samples - data.getUint16(header + 10, true)) / 48_000
  if (tagAt(data, header + 1) === 'FLAC') return samples / (data.getUint32(header + 27) >>> 12)
  return tagAt(data, header + 1, 6) === 'vorbis' ? samples / data.getUint32(header + 12, true) : NaN
}

function flacLength(data: DataView, start: number): number {
  const samples = (data.getUint8(start + 21) & 15) * 2 ** 32 + data.getUint32(start + 22)
  return (samples || NaN) / (data.getUint32(start + 18) >>> 12)
}

/** From the movie's header. A fragmented file leaves that at 0. */
function mp4Length(data: DataView): number {
  for (let at = 0; ;) {
    const tag = tagAt(data, at + 4)
    if (tag === 'mvhd') {
      if (data.getUint8(at + 8) === 0) return (data.getUint32(at + 24) || NaN) / data.getUint32(at + 20)
      return (Number(data.getBigUint64(at + 32)) || NaN) / data.getUint32(at + 28)
    }
    const size = data.getUint32(at) === 1 ? Number(data.getBigUint64(at + 8)) : data.getUint32(at)
    if (size < 8) return NaN
    at += tag === 'moov' ? 8 : size
  }
}
