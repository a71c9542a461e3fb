import { bytesAsset, fileError, type PlaysetError } from '#core'
import { reportSoundError } from '#core/features/sound/played-sounds.js'
import { rejectStandIn } from '#core/formats.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { SAMPLE_RATE } from './audio-device.js'

/** About 6 minutes of stereo. Sounds that play keep their own samples, so this bounds only what is kept for later. */
const MAX_CACHED_BYTES = 128 * 1024 * 1024
/** An hour of MP3 would decode to more than a gigabyte. */
const MAX_FILE_BYTES = 128 * 1024 * 1024

/** A file on its way to being heard. */
export interface DecodedSound {
  buffer?: AudioBuffer
  hasFailed?: boolean
}

const sizeOf = ({ buffer }: DecodedSound): number => (buffer ? buffer.length * buffer.numberOfChannels * 4 : 0)

async function decode(bytes: Uint8Array, file: string): Promise<AudioBuffer> {
  rejectStandIn(bytes, file)
  if (bytes.length > MAX_FILE_BYTES) {
    throw fileError('FILE_TOO_LARGE', { file }, 'a sound may be at most 128 MiB. Shorten or compress it.')
  }
  try {
    // An offline context needs no gesture. Decoding takes the bytes away, so it gets a copy.
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer)
  } catch (cause) {
    throw fileError('SOUND_UNREADABLE', { file }, 'this browser cannot decode it. Save it as MP3 or WAV.', { cause })
  }
}

/** One world's decoded files, least recently played first. */
export class SoundLibrary {
  readonly #sounds = new Map<string, DecodedSound>()

  constructor(
    private readonly world: WorldInternals,
    private readonly onSettled: () => void,
  ) {}

  get(src: string): DecodedSound {
    const known = this.#sounds.get(src)
    const sound = known ?? {}
    this.#sounds.delete(src)
    this.#sounds.set(src, sound)
    if (!known) void this.#load(src, sound)
    return sound
  }

  async #load(src: string, sound: DecodedSound): Promise<void> {
    // As bytes, which `<Scene preload>` and timed sounds hold too: one fetch, and one report if that fails.
    const file = this.world.load(bytesAsset, src)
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
