import type { Mesh, Object3D } from 'three'
import { sampleTrack, type Track } from './tracks.js'

/** One property of one object that some clip moves. */
interface Channel {
  /** The object's index in `objectsIn` of the scene. */
  readonly objectIndex: number
  readonly path: string
  /** Where its `width` numbers start in a pose. */
  readonly at: number
  readonly width: number
}

/** A track, and where in a pose it writes. */
interface BoundTrack {
  readonly track: Track
  readonly at: number
}

/**
 * Blends a model's clips into a pose, and applies that to a copy of its scene. A pose is one array with the numbers of
 * every channel. All copies of a model share one blender.
 */
export class PoseBlender {
  readonly #channels: readonly Channel[]
  /** By the index of the animation. */
  readonly #clips: BoundTrack[][]
  readonly #rest: Float64Array
  /** The pose of the clip that is being added. */
  readonly #sample: Float64Array
  /** The weighted sum of the clips added so far. */
  readonly #sum: Float64Array

  constructor(objects: readonly Object3D[], animations: readonly (readonly Track[])[]) {
    const rest: number[] = []
    const objectIndices = new Map(objects.map((object, index) => [object, index]))
    const nodes = new Map(objects.map((object) => [object.userData.gltfNode, object]))
    const channels = new Map<string, Channel>()

    function channelFor(object: Object3D, { path, width }: Track): Channel | undefined {
      const values = restValues(object, path)
      if (values?.length !== width) return undefined
      const key = `${object.id} ${path}`
      if (!channels.has(key)) {
        channels.set(key, { objectIndex: objectIndices.get(object)!, path, at: rest.length, width })
        rest.push(...values)
      }
      return channels.get(key)
    }

    function bind(track: Track): BoundTrack[] {
      const node = track.node === undefined ? undefined : nodes.get(track.node)
      if (!node) return []
      const targets = track.path === 'weights' ? ownObjects(node) : [node]
      return targets.flatMap((object) => channelFor(object, track) ?? []).map(({ at }) => ({ track, at }))
    }

    this.#clips = animations.map((tracks) => tracks.flatMap(bind))
    this.#channels = [...channels.values()]
    this.#rest = Float64Array.from(rest)
    this.#sample = new Float64Array(rest.length)
    this.#sum = new Float64Array(rest.length)
  }

  /** Adds a clip at `time` seconds to the pose. What the clip does not move is at rest, as is everything with no clip. */
  blend(animation: number | undefined, time: number, weight: number): void {
    if (weight <= 0) return
    const sample = this.#sample
    const sum = this.#sum
    sample.set(this.#rest)
    const tracks = animation === undefined ? undefined : this.#clips[animation]
    for (let i = 0; tracks && i < tracks.length; i++) sampleTrack(tracks[i].track, time, sample, tracks[i].at)
    for (let c = 0; c < this.#channels.length; c++) {
      const { path, at, width } = this.#channels[c]
      // A quaternion and its negative are the same rotation. Adding the one nearer to the sum blends the short way round.
      let agreement = 0
      if (path === 'rotation') for (let i = at; i < at + 4; i++) agreement += sum[i] * sample[i]
      for (let i = at; i < at + width; i++) sum[i] += sample[i] * (agreement < 0 ? -weight : weight)
    }
  }

  /** Applies the pose, whose weights must add up to 1, to the objects of a copy. The next `blend` starts a new pose. */
  applyTo(objects: readonly Object3D[]): void {
    const sum = this.#sum
    for (let c = 0; c < this.#channels.length; c++) {
      const { objectIndex, path, at, width } = this.#channels[c]
      const object = objects[objectIndex]
      if (path === 'translation') object.position.fromArray(sum, at)
      else if (path === 'scale') object.scale.fromArray(sum, at)
      else if (path === 'rotation') object.quaternion.fromArray(sum, at).normalize()
      else for (let i = 0; i < width; i++) (object as Mesh).morphTargetInfluences![i] = sum[at + i]
    }
    sum.fill(0)
  }
}

function restValues(object: Object3D, path: string): number[] | undefined {
  if (path === 'translation') return object.position.toArray()
  if (path === 'rotation') return object.quaternion.toArray()
  if (path === 'scale') return object.scale.toArray()
  return path === 'weights' ? (object as Mesh).morphTargetInfluences : undefined
}

/** A node's object, and those that three.js made for its primitives. */
function ownObjects(node: Object3D): Object3D[] {
  return [node, ...node.children.filter((child) => child.userData.gltfNode === undefined).flatMap(ownObjects)]
}
