import { Quaternion, type BufferAttribute } from 'three'
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import type { GltfJson } from '#core/formats.js'

/** The keys of one property of one node. */
export interface Track {
  readonly node: number | undefined
  /** `translation`, `rotation`, `scale` or `weights`. */
  readonly path: string
  readonly interpolation: string
  readonly times: Float32Array
  /** One value for each time. With `CUBICSPLINE` each has its in-tangent before it and its out-tangent after it. */
  readonly keys: Float32Array
  /** How many numbers one value has. */
  readonly width: number
}

type Animation = NonNullable<GltfJson['animations']>[number]

/** The tracks of each of a file's animations. */
export function readTracks(json: GltfJson, parser: GLTFParser): Promise<Track[][]> {
  // Many tracks share their times.
  const accessors = new Map<number, Promise<Float32Array>>()

  function readAccessor(index: number): Promise<Float32Array> {
    if (!accessors.has(index)) accessors.set(index, parser.getDependency('accessor', index).then(floatsOf))
    return accessors.get(index)!
  }

  function readAnimation({ channels, samplers }: Animation): Promise<Track[]> {
    const tracks = (channels ?? []).map(async ({ sampler, target }): Promise<Track> => {
      const { input, output, interpolation = 'LINEAR' } = samplers[sampler]
      const [times, keys] = await Promise.all([readAccessor(input), readAccessor(output)])
      const width = keys.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1)
      if (!Number.isInteger(width)) throw new Error('an animation has times and values that do not match')
      return { node: target.node, path: target.path, interpolation, times, keys, width }
    })
    return Promise.all(tracks)
  }

  return Promise.all((json.animations ?? []).map(readAnimation))
}

function floatsOf(attribute: BufferAttribute): Float32Array {
  const { count, itemSize } = attribute
  return new Float32Array(count * itemSize).map((_, i) =>
    attribute.getComponent(Math.floor(i / itemSize), i % itemSize),
  )
}

/** Writes a track's value at `time` seconds into `out`, from `at` on. Before and after its keys it holds still. */
export function sampleTrack(track: Track, time: number, out: Float64Array, at: number): void {
  const { times, keys, width, interpolation } = track
  // A binary search for the last key at or before the time.
  let key = 0
  let last = times.length - 1
  while (key < last) {
    const middle = (key + last + 1) >> 1
    if (times[middle] <= time) key = middle
    else last = middle - 1
  }
  const next = Math.min(key + 1, times.length - 1)
  const span = times[next] - times[key]
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, (time - times[key]) / span) : 0
  if (interpolation === 'CUBICSPLINE') {
    const from = (key * 3 + 1) * width
    const to = (next * 3 + 1) * width
    const share = t * t * (3 - 2 * t)
    for (let i = 0; i < width; i++) {
      const bend = (1 - t) * keys[from + width + i] - t * keys[to - width + i]
      out[at + i] = keys[from + i] * (1 - share) + keys[to + i] * share + span * t * (1 - t) * bend
    }
  } else if (track.path === 'rotation') {
    const source = keys as unknown as number[]
    Quaternion.slerpFlat(out as unknown as number[], at, source, key * 4, source, next * 4, t)
  } else {
    for (let i = 0; i < width; i++) out[at + i] = keys[key * width + i] * (1 - t) + keys[next * width + i] * t
  }
}
