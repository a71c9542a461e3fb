import { bytesAsset, fileError, type PlaysetError, type World } from '#core'
import { reportSoundError } from '#core/features/sound/played-sounds.js'
import { SAMPLE_RATE } from './audio-device.js'

/** About 6 minutes of stereo. Cues keep their own files alive, so this limits only what is kept for later. */
const MAX_CACHED_BYTES = 128 * 1024 * 1024
/** An hour of MP3 would decode to more than a gigabyte. */
const MAX_FILE_BYTES = 128 * 1024 * 1024

/** A sound file. While it loads and decodes, neither field is set. */
export interface DecodedSound {
  buffer?: AudioBuffer
  hasFailed?: boolean
}

const sizeOf = ({ buffer }: DecodedSound): number => (buffer ? buffer.length * buffer.numberOfChannels * 4 : 0)

async function decode(bytes: Uint8Array, file: string): Promise<AudioBuffer> {
  if (bytes.length > MAX_FILE_BYTES) {
    throw fileError('FILE_TOO_LARGE', { file }, 'a sound may be at most 128 MiB. Shorten or compress it.')
  }
  try {
    // An offline context needs no gesture. Decoding detaches the buffer, so it gets a copy.
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer)
  } catch (cause) {
    throw fileError('SOUND_UNREADABLE', { file }, 'this browser cannot decode it. Save it as MP3 or WAV.', { cause })
  }
}

/** A cache of one world's decoded files. When it is full, it drops those that were played longest ago. */
export class DecodedSounds {
  /** Least recently played first. */
  readonly #sounds = new Map<string, DecodedSound>()

  constructor(
    private readonly world: World,
    private readonly onSettled: () => void,
  ) {}

  /** Starts to load the file if it is not there. */
  get(src: string): DecodedSound {
    const known = this.#sounds.get(src)
    const sound = known ?? {}
    this.#sounds.delete(src)
    this.#sounds.set(src, sound)
    if (!known) void this.#load(src, sound)
    return sound
  }

  async #load(src: string, sound: DecodedSound): Promise<void> {
    // `<Scene preload>` and timed sounds load the same asset, so the file is fetched once and a failure reported once.
    const file = this.world.load(bytesAsset, src, { background: true })
    await file.settled
    if (file.value) {
      try {
        sound.buffer = await decode(file.value, src)
      } catch (error) {
        if (!this.world.disposed) reportSoundError(this.world, error as PlaysetError)
      }
      file.release()
    }
    sound.hasFailed = !sound.buffer
    this.#trim(sound)
    this.onSettled()
  }

  #trim(newest: DecodedSound): void {
    let size = 0
    for (const sound of this.#sounds.values()) size += sizeOf(sound)
    for (const [src, sound] of this.#sounds) {
      if (size <= MAX_CACHED_BYTES) return
      if (!sound.buffer || sound === newest) continue
      size -= sizeOf(sound)
      this.#sounds.delete(src)
    }
  }
}
