import { baseName, listNames, type ClipSet } from '../../../engine.js'
import { alignCycles } from './align-cycles.js'
import { Retargeting } from './retarget.js'
import type { Skeleton, SkeletonClip } from './skeleton.js'

/** An error lists at most this many of the model's bones, and of those that it lacks. */
const MAX_LISTED = 70
const MAX_MISSING = 8

/** A file that lends its clips to a model. */
export interface ClipFile {
  readonly url: string
  /** The name for its clip. Without one, all its clips keep their own. */
  readonly name: string | undefined
  /** `undefined` where it failed to load. */
  readonly clips: ModelClips | undefined
}

interface Combination {
  readonly files: readonly ClipFile[]
  readonly set: ClipSet
  readonly problems: readonly string[]
}

/** A model's own clips, and those that it borrows from other files. */
export class ModelClips {
  /** By the URLs and names of the other files, so that a crowd shares one. */
  readonly #combinations = new Map<string, Combination>()

  constructor(
    readonly skeleton: Skeleton,
    readonly own: ReadonlyMap<string, SkeletonClip>,
  ) {}

  /** A borrowed clip replaces one of the same name. What does not fit is reported and left out. */
  with(files: readonly ClipFile[], report: (problem: string) => void): ClipSet {
    const key = JSON.stringify(files.map(({ url, name }) => [url, name]))
    let known = this.#combinations.get(key)
    if (!known || files.some(({ clips }, i) => clips !== known!.files[i].clips)) known = this.#combine(files)
    this.#combinations.set(key, known)
    for (const problem of known.problems) report(problem)
    return known.set
  }

  #combine(files: readonly ClipFile[]): Combination {
    const { skeleton } = this
    const byName = new Map(this.own)
    const problems: string[] = []
    for (const { url, name, clips } of files) {
      if (!clips) continue
      // A file from Mixamo often has an empty clip beside the one that was asked for.
      const offered = [...clips.own.values()].filter(({ tracks }) => tracks.some((own) => own.length > 0))
      const retargeting = new Retargeting(clips.skeleton, skeleton)
      const fitting = offered.filter((clip) => !retargeting.misfitsOf(clip))
      if (fitting.length === 0) {
        problems.push(
          offered.length === 0 ? noClipsProblem(url) : misfitProblem(url, retargeting.misfitsOf(offered[0])!, skeleton),
        )
        continue
      }
      const moving = fitting.filter(({ duration }) => duration > 0)
      const longest = fitting.reduce((best, clip) => (clip.duration > best.duration ? clip : best))
      if (name !== undefined) {
        byName.set(name, retargeting.retarget(fitting.find((clip) => clip.name === name) ?? longest, name))
        continue
      }
      for (const clip of fitting) byName.set(clip.name, retargeting.retarget(clip, clip.name))
      const stem = baseName(url).replace(/\.(glb|gltf)$/i, '')
      if (moving.length <= 1 && !byName.has(stem)) byName.set(stem, retargeting.retarget(longest, stem))
    }
    const set: ClipSet = { byName, alignCycles: (clips) => alignCycles(skeleton, clips as SkeletonClip[]) }
    return { files, set, problems }
  }
}

const noClipsProblem = (url: string): string => `${url} has no clips to lend. Export it again with its animation.`

function misfitProblem(url: string, missing: readonly string[], { names, isBone }: Skeleton): string {
  const bones = names.filter((name, node) => name !== '' && (isBone[node] !== 0 || !isBone.includes(1)))
  return (
    `the skeleton of ${url} does not fit. Export both from the same rig, or give their bones the same names. Its clips ` +
    `move ${listNames(missing, MAX_MISSING)}, and the model has ${listNames(bones, MAX_LISTED) || 'no named nodes'}.`
  )
}
