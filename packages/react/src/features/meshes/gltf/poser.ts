import type { Mesh, Object3D } from 'three'
import { sampleTrack, type Track } from './tracks.js'

/** One property of one object that some clip moves, and where a pose keeps it. */
interface Channel {
  /** The object's place in a walk of the scene. */
  readonly object: number
  readonly path: string
  readonly at: number
  readonly width: number
}

/** Blends a model's clips into a pose, and puts that on a copy of its scene. All copies share one. */
export class Poser {
  readonly #channels: Channel[] = []
  readonly #clips: { readonly track: Track; readonly at: number }[][]
  readonly #rest: Float64Array
  readonly #sample: Float64Array
  readonly #sum: Float64Array

  constructor(objects: readonly Object3D[], animations: readonly (readonly Track[])[]) {
    const rest: number[] = []
    const places = new Map(objects.map((object, place) => [object, place]))
    const nodes = new Map(objects.map((object) => [object.userData['gltfNode'], object]))
    const known = new Map<string, Channel>()
    const bind = (track: Track, object: Object3D): { track: Track; at: number }[] => {
      const values = restValues(object, track.path)
      if (values?.length !== track.width) return []
      const key = `${object.id} ${track.path}`
      if (!known.has(key)) {
        known.set(key, { object: places.get(object)!, path: track.path, at: rest.length, width: track.width })
        this.#channels.push(known.get(key)!)
        rest.push(...values)
      }
      return [{ track, at: known.get(key)!.at }]
    }
    this.#clips = animations.map((tracks) =>
      tracks.flatMap((track) => {
        const node = track.node === undefined ? undefined : nodes.get(track.node)
        const targets = !node ? [] : track.path === 'weights' ? ownObjects(node) : [node]
        return targets.flatMap((object) => bind(track, object))
      }),
    )
    this.#rest = Float64Array.from(rest)
    this.#sample = new Float64Array(rest.length)
    this.#sum = new Float64Array(rest.length)
  }

  /** Adds a clip at `time` seconds to the pose. What it does not move counts as at rest, as all does with no clip. */
  blend(animation: number | undefined, time: number, weight: number): void {
    if (weight <= 0) return
    const sample = this.#sample
    const sum = this.#sum
    sample.set(this.#rest)
    const tracks = animation === undefined ? undefined : this.#clips[animation]
    for (let i = 0; tracks && i < tracks.length; i++) sampleTrack(tracks[i].track, time, sample, tracks[i].at)
    for (let c = 0; c < this.#channels.length; c++) {
      const { path, at, width } = this.#channels[c]
      // A quaternion and its negative are the same turn, and the nearer one blends the short way.
      let agreement = 0
      if (path === 'rotation') for (let i = at; i < at + 4; i++) agreement += sum[i] * sample[i]
      for (let i = at; i < at + width; i++) sum[i] += sample[i] * (agreement < 0 ? -weight : weight)
    }
  }

  /** Ends a pose whose weights sum to 1. */
  applyTo(objects: readonly Object3D[]): void {
    const sum = this.#sum
    for (let c = 0; c < this.#channels.length; c++) {
      const { object: place, path, at, width } = this.#channels[c]
      const object = objects[place]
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

/** A node's object, and those that three made for its primitives. */
function ownObjects(node: Object3D): Object3D[] {
  return [node, ...node.children.filter((child) => child.userData['gltfNode'] === undefined).flatMap(ownObjects)]
}
