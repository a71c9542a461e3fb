import { fileError, normalizeQuaternion, POSE_SIZE } from '../../../engine.js'
import { gltfClips, type GltfData, type GltfJson } from '../../../formats.js'
import { CHANNELS, type Skeleton, type SkeletonClip, type Track } from './skeleton.js'

type Animation = NonNullable<GltfJson['animations']>[number]

/** A level with a clip for each door has many nodes that a clip leaves alone. They share this. */
const NO_TRACKS: readonly Track[] = []
/** The most that a file's nodes times its clips may be. */
const MAX_NODE_CLIPS = 50_000_000

/** A file's clips by name, with their keys. */
export async function readClips(data: GltfData, skeleton: Skeleton): Promise<Map<string, SkeletonClip>> {
  if (skeleton.names.length * (data.file.json.animations?.length ?? 0) > MAX_NODE_CLIPS) {
    const problem = `its nodes times its clips are over the limit of ${MAX_NODE_CLIPS}. Split it into smaller models.`
    throw fileError('FILE_TOO_LARGE', { file: data.file.url }, problem)
  }
  const nodeOf = new Map(Array.from(skeleton.fileNodes, (fileNode, node) => [fileNode, node]))
  const accessors = new Map<number, Float32Array>()

  async function read(accessor: number): Promise<Float32Array> {
    const values = new Float32Array(await data.numbers(accessor))
    if (!values.every(Number.isFinite)) throw new Error('an animation has a key that is not a number')
    accessors.set(accessor, values)
    return values
  }

  async function readTracks({ channels = [], samplers }: Animation): Promise<(readonly Track[])[]> {
    const tracks = skeleton.names.map(() => NO_TRACKS)
    for (const { sampler, target } of channels) {
      const node = nodeOf.get(target.node ?? -1)
      const place = node === undefined ? undefined : placeOf(skeleton, node, target.path)
      if (!place || tracks[node!].some(({ at }) => at === place.at)) continue
      const { input, output, interpolation: given } = samplers[sampler]
      const interpolation = given === 'STEP' || given === 'CUBICSPLINE' ? given : 'LINEAR'
      const times = accessors.get(input) ?? (await read(input))
      const keys = accessors.get(output) ?? (await read(output))
      const width = keys.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1)
      if (!Number.isInteger(width)) throw new Error('an animation has times and values that do not match')
      if (width === place.width)
        tracks[node!] = [
          ...tracks[node!],
          tidied({ path: place.path, at: place.at, width, interpolation, times, keys }),
        ]
    }
    return tracks
  }

  const clips = new Map<string, SkeletonClip>()
  for (const { name, duration, animation } of (await gltfClips(data)).values()) {
    clips.set(name, { name, duration, skeleton, tracks: await readTracks(data.file.json.animations![animation]) })
  }
  return clips
}

/** Where a node's property is among the values of a pose, if it has that property. */
export function placeOf(
  { morphs }: Skeleton,
  node: number,
  path: string,
): Pick<Track, 'path' | 'at' | 'width'> | undefined {
  if (path === 'weights') return morphs[node] && { path, at: morphs[node].at, width: morphs[node].names.length }
  if (path !== 'translation' && path !== 'rotation' && path !== 'scale') return undefined
  return { path, at: node * POSE_SIZE + CHANNELS[path].offset, width: CHANNELS[path].width }
}

/** Gives rotations unit length, and leaves one key of a track that never changes, as most that exporters write do. */
function tidied(track: Track): Track {
  const { keys, width, times } = track
  if (track.interpolation === 'CUBICSPLINE') return track
  if (track.path === 'rotation') for (let at = 0; at < keys.length; at += 4) normalizeQuaternion(keys, at)
  const isConstant = keys.every((value, i) => value === keys[i % width])
  return isConstant ? { ...track, times: times.subarray(0, 1), keys: keys.slice(0, width) } : track
}
