// Runs a list of tracks. `#play` is the hot loop: it calls no game code and makes no garbage. What may run a hook, and so
// start or cancel tweens, is put off until after it.

import { grown, messageOf, normalizeQuaternion, PlaysetError, slerpQuaternion, type World } from '../../engine.js'
import { beginTracks } from './begin-tracks.js'
import { textOfChannels } from './colors.js'
import { applyEase, LINEAR } from './eases.js'
import { Problems } from './problems.js'
import { BEGUN, TrackList, WHILE_FROZEN, WIDTH, YOYO } from './track-list.js'
import { TweenFinish } from './tween-finish.js'
import type { TweenedField } from './tweened-field.js'

/** The share of the time, and then of the way. See `applyEase`. */
const share = /* @__PURE__ */ new Float64Array(2)
const mixed = /* @__PURE__ */ new Float64Array(WIDTH)
const goal = /* @__PURE__ */ new Float64Array(WIDTH)

export class TrackPlayer {
  readonly list = new TrackList()
  /** The rows that `#play` leaves to `#write`. */
  #deferred: Int32Array = new Int32Array(0)
  /** The last tick in which a tween was started, and the first id that it gave. */
  #startTick = -1
  #firstStarted = 0

  constructor(
    private readonly world: World,
    private readonly fields: readonly TweenedField[],
  ) {}

  /** A tween that a tick starts takes its first step in the next, whether its starter ran before this or after. */
  noteStart(id: number): void {
    if (!this.world.ticking || this.#startTick === this.world.tick) return
    this.#startTick = this.world.tick
    this.#firstStarted = id
  }

  /** Finds the entities of the tracks again. */
  followRestore(): void {
    const { entities } = this.world
    const { entity, index } = this.list.columns
    this.#startTick = -1
    for (let row = 0; row < this.list.size; row++) index[row] = Math.max(0, entities.indexOf(entity[row]))
    this.list.rechain()
  }

  hasWork(isFrozen: boolean): boolean {
    const { axes, flags } = this.list.columns
    if (!isFrozen) return this.list.runningCount > 0
    for (let row = 0; row < this.list.size; row++) if (axes[row] !== 0 && flags[row] & WHILE_FROZEN) return true
    return false
  }

  /** The rows of a tween that is pending. */
  rowsOf(id: number): number[] {
    return this.list.rowsOf(id).filter((row) => this.#hasTarget(row))
  }

  advance(isFrozen: boolean): void {
    const { list } = this
    if (list.endedCount * 4 > list.size) list.compact()
    if (list.size === 0) return
    const count = this.#startTick === this.world.tick ? list.firstRowOf(this.#firstStarted) : list.size
    const needed = isFrozen ? WHILE_FROZEN : 0
    const beginning = this.#findBeginning(count, needed)
    if (beginning) beginTracks(list, beginning, this.fields)
    this.#deferred = grown(this.#deferred, count)
    const deferredCount = this.#play(count, needed)
    for (let i = 0; i < deferredCount; i++) this.#write(this.#deferred[i])
  }

  /** Puts a tween at its end, and says whether it was pending. */
  skip(id: number): boolean {
    const rows = this.rowsOf(id)
    if (rows.length === 0) return false
    const { flags, age, ticks, repeats } = this.list.columns
    if (!(flags[rows[0]] & BEGUN)) beginTracks(this.list, rows, this.fields)
    for (const row of rows) {
      age[row] = flags[row] & YOYO ? 2 * ticks[row] : ticks[row]
      repeats[row] = 0
    }
    for (const row of rows) this.#write(row)
    return true
  }

  #hasTarget(row: number): boolean {
    const { entity, index, field } = this.list.columns
    return this.fields[field[row]].isStillOn(entity[row], index[row], this.world.entities.at)
  }

  /** The rows that have the `needed` flags, and whose delay is over. */
  #findBeginning(count: number, needed: number): number[] | undefined {
    const { axes, flags, age } = this.list.columns
    const mask = needed | BEGUN
    let beginning: number[] | undefined
    for (let row = 0; row < count; row++) {
      if ((flags[row] & mask) !== needed || axes[row] === 0 || age[row] < 0 || !this.#hasTarget(row)) continue
      beginning ??= []
      beginning.push(row)
    }
    return beginning
  }

  /**
   * Adds a tick to the tracks that have the `needed` flags, and writes the plain numbers among them that are under way.
   * Gives how many others it has listed in `#deferred`.
   */
  #play(count: number, needed: number): number {
    const { fields, list } = this
    const { poses, entities, teleported } = this.world
    const {
      entity,
      field: fieldNumbers,
      axes,
      flags,
      ease,
      ticks,
      age,
      repeats,
      from,
      to,
      index: indices,
    } = list.columns
    let deferredCount = 0
    for (let row = 0; row < count; row++) {
      const written = axes[row]
      const state = flags[row]
      const index = indices[row]
      const field = fields[fieldNumbers[row]]
      if (written === 0) continue
      if (!field.isStillOn(entity[row], index, entities.at)) {
        list.end(row)
        continue
      }
      if ((state & needed) !== needed) continue
      const length = ticks[row]
      const period = state & YOYO ? 2 * length : length
      let now = age[row] + 1
      if (now > period) {
        now = 1
        repeats[row]--
        // The way back to the start is a jump, which must not be drawn as a glide.
        if (field.isPosition && !(state & YOYO)) teleported.add(index)
      }
      age[row] = now
      if (now <= 0) continue
      const { x, y, z } = field
      if (x === undefined || (now === period && repeats[row] === 0)) {
        this.#deferred[deferredCount++] = row
        continue
      }
      const time = now / length
      share[0] = time > 1 ? 2 - time : time
      if (ease[row] !== LINEAR) applyEase(ease[row], share)
      const way = share[0]
      // The sum could miss the goal by a rounding error, so a track that turns there starts from the goal itself.
      const base = time === 1 ? to : from
      const at = (row * WIDTH) | 0
      if (field.isRotation) poses.refreshRotation(index)
      if (written & 1) x[index] = base[at] + (to[at] - base[at]) * way
      if (written & 2) y![index] = base[at + 1] + (to[at + 1] - base[at + 1]) * way
      if (written & 4) z![index] = base[at + 2] + (to[at + 2] - base[at + 2]) * way
      if (field.isRotation) poses.markRotationChanged(index)
      else field.store!.markChanged(index, field.flags)
    }
    return deferredCount
  }

  /** Writes any track, and finishes one that is at its end. */
  #write(row: number): void {
    const { list, world } = this
    const { id, entity, field, axes, flags, ticks, age, repeats, listener } = list.columns
    // A hook of an earlier row may have ended it.
    if (axes[row] === 0 || !this.#hasTarget(row)) return
    const time = age[row] / ticks[row]
    const isAtEnd = repeats[row] === 0 && time === (flags[row] & YOYO ? 2 : 1)
    const written = axes[row]
    // It ends first, so that a hook which skips it finds nothing left to do.
    if (isAtEnd) list.end(row)
    try {
      this.#writeValue(row, written, time > 1 ? 2 - time : time)
    } catch (cause) {
      const { owner, name } = this.fields[field[row]].saved
      const message = `A tween cannot write ${owner}.${name}: ${messageOf(cause)} Choose values and an ease that stay in its range.`
      world.service(Problems).report(`${owner}.${name}`, new PlaysetError('INVALID_VALUE', message, { cause }))
    }
    if (!isAtEnd || list.rowsOf(id[row]).length > 0) return
    const event = { entity: entity[row], id: id[row] }
    // The simulation must not hear of a tween that is only for show, unless the event's entity says that it is.
    if (event.id > 0 || event.entity < 0) world.emit(TweenFinish, event)
    // A listener on the target itself hears the emitted event.
    if (listener[row] !== 0 && listener[row] !== event.entity) world.tellListeners(listener[row], TweenFinish, event)
  }

  #writeValue(row: number, axes: number, time: number): void {
    const { field: fieldNumbers, ease, from, to, index } = this.list.columns
    const field = this.fields[fieldNumbers[row]]
    const { shape } = field.saved
    const at = row * WIDTH
    share[0] = time
    applyEase(ease[row], share)
    const way = share[0]
    for (let i = 0; i < WIDTH; i++) {
      goal[i] = to[at + i]
      mixed[i] = from[at + i]
    }
    if (time === 1) {
      mixed.set(goal)
    } else if (time > 0 && shape === 'quaternion') {
      normalizeQuaternion(mixed, 0)
      normalizeQuaternion(goal, 0)
      slerpQuaternion(mixed, 0, goal, 0, way)
      normalizeQuaternion(mixed, 0)
    } else if (time > 0) {
      for (let i = 0; i < WIDTH; i++) mixed[i] += (goal[i] - mixed[i]) * way
    }
    if (shape !== 'color') return field.write(index[row], mixed, axes)
    const ends = this.list.colors.get(row)!
    field.writeColor(index[row], time === 1 ? ends.to : time === 0 ? ends.from! : textOfChannels(mixed))
  }
}
