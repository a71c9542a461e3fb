import { Box3 } from 'three'
import { boundsAboveFloor, type View } from '../../engine.js'
import type { ContactCasters } from './contact-casters.js'
import { SceneExtent } from './scene-extent.js'

/** What moves again within this many milliseconds is in one motion, as in a jump. */
const ONE_MOTION = 400
/** Measuring reads every vertex of a posed model. It waits this many times as long as it last took. */
const WAIT = 20

/**
 * The box that a contact shadow is drawn for, whose bottom is the floor. It fits the casters when they come, go or are put
 * elsewhere. During a motion it only grows, so the floor stays down while a model jumps, and the blur does not pulse.
 */
export class ContactArea {
  readonly box = new Box3()
  /** Whether the casters have changed since they were measured. */
  isStale = false
  /** The thickness of the real floor whose top is the box's bottom, or 0. */
  slab = 0
  readonly #now = new Box3()
  readonly #extent = new SceneExtent()
  #members = NaN
  #places = NaN
  #movedAt = -Infinity
  #measuresAt = 0

  constructor(private readonly view: View) {}

  /** Call it when the casters have changed, and while it `isStale`. */
  follow(casters: ContactCasters): void {
    const time = performance.now()
    const hasMoved = casters.places !== this.#places
    const startsOver = casters.members !== this.#members || (hasMoved && time - this.#movedAt > ONE_MOTION)
    this.#members = casters.members
    this.#places = casters.places
    if (hasMoved) this.#movedAt = time
    this.isStale = !startsOver && time < this.#measuresAt
    if (this.isStale) return

    const { box } = this
    const { slab } = this
    const now = this.#measure(casters)
    this.#measuresAt = time + WAIT * (performance.now() - time)
    if (startsOver || this.slab > 0 !== slab > 0) box.makeEmpty()
    box.union(now)
    if (this.slab > 0) box.min.y = now.min.y
    // What walks away or shrinks would be left with few of the map's pixels.
    if (spanOf(box) > 2 * spanOf(now)) box.set(now.min.setY(box.min.y), now.max)
  }

  #measure({ meshes, hasFloor }: ContactCasters): Box3 {
    const now = this.#now
    this.slab = boundsAboveFloor(this.view, now)
    if (now.isEmpty() || !hasFloor) return now
    const floor = now.min.y
    this.#extent.measure(meshes)
    now.intersect(this.#extent.all)
    if (!now.isEmpty()) now.min.y = floor
    return now
  }
}

const spanOf = ({ min, max }: Box3): number => Math.max(max.x - min.x, max.z - min.z)
