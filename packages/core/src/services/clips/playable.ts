import { listNames } from '../../base/errors/list-names.js'
import { BlendSpace, type BlendPoints } from './blend-space.js'
import type { ClipEvents, Marker } from './clip-events.js'
import type { Clip, ClipSet } from './clips.js'

/** Stands in for a clip that cannot be played, and finishes at once. */
export const NO_CLIP: Clip = { name: '', duration: 0 }

/** An error lists at most this many clips. */
const MAX_LISTED = 100
/** Files round a clip's length, so an event this many seconds past it still counts as being at its end. */
const END_TOLERANCE = 0.02

/** Something wrong with an `Animator`, to be reported with its entity and file. */
export interface ClipProblem {
  readonly code: 'UNKNOWN_CLIP' | 'INVALID_CLIP'
  /** Completes "The file ...". */
  readonly cause: string
  readonly fix: string
}

/** What an `Animator`'s `clip`, `blends` and `events` mean with one set of clips. A crowd shares one. */
export interface Playable {
  /** The value of `clip` that it is for. */
  readonly name: string
  /** That name, or where it is empty the name of what plays. */
  readonly shownName: string
  /** Of a blend, the first. */
  readonly clip: Clip
  readonly blend: BlendSpace | undefined
  /** The events of the clip, or of each clip of the blend. `undefined` where there are none. */
  readonly markers: readonly (readonly Marker[])[] | undefined
  /** The same for a blend that loops, where each clip has its offset. */
  readonly loopMarkers: readonly (readonly Marker[])[] | undefined
  readonly problems: readonly ClipProblem[]
}

type Blends = Readonly<Record<string, BlendPoints>>

/** The clip of a name. No name means the first clip, or none in a set that is still. */
export function clipNamed(set: ClipSet, name: string): Clip | undefined {
  if (name !== '') return set.byName.get(name)
  return set.isStill ? undefined : set.byName.values().next().value
}

/** By set, `blends`, `events` and name. The fields are frozen, and shared among entities that were given equal ones. */
const cache = /* @__PURE__ */ new WeakMap<ClipSet, WeakMap<object, WeakMap<object, Map<string, Playable>>>>()

function entryOf<Key extends object, Value>(map: WeakMap<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, create())
  return map.get(key)!
}

/** `undefined` where there is nothing to play. */
export function playableOf(set: ClipSet, name: string, blends: Blends, events: ClipEvents): Playable | undefined {
  if (name === '' && set.isStill) return undefined
  const byBlends = entryOf(cache, set, () => new WeakMap())
  const byEvents = entryOf(byBlends, blends, () => new WeakMap())
  const byName = entryOf(byEvents, events, () => new Map())
  if (!byName.has(name)) byName.set(name, resolve(set, name, blends, events))
  return byName.get(name)
}

function resolve(set: ClipSet, name: string, blends: Blends, events: ClipEvents): Playable {
  const wanted = name || (Object.keys(blends).at(0) ?? '')
  const problems: ClipProblem[] = []
  function find(clipName: string, where: string, others: readonly string[] = []): Clip | undefined {
    const found = clipNamed(set, clipName)
    if (found) return found
    const listed = listNames([...others, ...set.byName.keys()], MAX_LISTED)
    const fix = listed ? `Use one of: ${listed}.` : 'It has no clips at all.'
    problems.push({ code: 'UNKNOWN_CLIP', cause: `has no clip "${clipName}"${where}`, fix })
    return undefined
  }

  function markersOf(clipName: string, { duration }: Clip): Marker[] {
    const markers = Object.entries(Object.hasOwn(events, clipName) ? events[clipName] : {})
      .flatMap(([event, times]) => [times].flat().map((at) => ({ name: event, at })))
      .toSorted((a, b) => a.at - b.at)
    const late = markers.find(({ at }) => at > duration + END_TOLERANCE)
    if (late) {
      const cause = `ends "${clipName}" after ${Number(duration.toFixed(3))} seconds, before the event "${late.name}" at ${late.at}`
      problems.push({ code: 'INVALID_CLIP', cause, fix: 'Give its time in seconds from the start of the clip.' })
    }
    return markers.map((marker) => ({ ...marker, at: Math.min(marker.at, duration) }))
  }

  for (const clipName of Object.keys(events)) find(clipName, ' to have events in')
  const single = (clip: Clip): Playable => {
    const own = clip === NO_CLIP ? [] : markersOf(name || clip.name, clip)
    const markers = own.length > 0 ? [own] : undefined
    return { name, shownName: name || clip.name, clip, blend: undefined, markers, loopMarkers: markers, problems }
  }
  if (!Object.hasOwn(blends, wanted)) return single(find(name, '', Object.keys(blends)) ?? NO_CLIP)

  const members = Object.entries(blends[wanted]).flatMap(([clipName, point]) => {
    const clip = find(clipName, ` to blend in "${wanted}"`)
    const [x, y = 0] = [point].flat()
    return clip ? { name: clipName, clip, x, y } : []
  })
  if (members.length === 0) return single(NO_CLIP)
  const blend = new BlendSpace(members, set)
  const phases = members.map(({ name: clipName, clip }) =>
    markersOf(clipName, clip).map((marker) => ({ ...marker, at: marker.at / clip.duration || 0 })),
  )
  const markers = phases.some((own) => own.length > 0) ? phases : undefined
  const loopMarkers = markers?.map((own, i) =>
    own.map((marker) => ({ ...marker, at: (marker.at - blend.offsets[i] + 1) % 1 })).toSorted((a, b) => a.at - b.at),
  )
  return { name, shownName: wanted, clip: members[0].clip, blend, markers, loopMarkers, problems }
}
