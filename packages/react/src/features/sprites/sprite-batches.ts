import { determinant, grown } from '#core'
import type { FlatLights, FlatQueue, FlatRun, View } from '../../engine.js'
import { FrameTable } from './frame-table.js'
import { SpriteBuffers } from './sprite-buffers.js'
import {
  ANCHOR_X,
  ANCHOR_Y,
  APPEARANCE_SIZE,
  BACK_ONLY,
  FLIPS,
  FRONT_ONLY,
  MOTION_SIZE,
  OPACITY,
  RATIOS,
  SHARED_BITS,
  SHIFT,
  STYLE,
  TEXTURE_BITS,
  TINT,
  TURN,
  X_AXIS,
  Y_AXIS,
} from './sprite-layout.js'
import type { SpriteUniforms } from './sprite-material.js'
import { PACKED_SIZE, type SpriteRows } from './sprite-rows.js'
import { SpriteRun } from './sprite-run.js'

/** Lays sprites out in their buffers, and cuts the order into as few draw calls as their images and the layers allow. */
export class SpriteBatches {
  readonly table = new FrameTable()
  buffers = new SpriteBuffers(0)
  /** The entity index in each slot, up to `count`. */
  owners: Uint32Array = new Uint32Array(0)
  count = 0
  /** The slot of each entity index, or -1 for a sprite that is not drawn. */
  slots: Int32Array = new Int32Array(0)
  /** By entity index: the `TEXTURE_BITS` that the sprite was last given. */
  #textureBits: Uint32Array = new Uint32Array(0)
  /** For `#moveToSlots`: the slot that each slot's sprite comes from. */
  #sources: Int32Array = new Int32Array(0)
  readonly uniforms: SpriteUniforms
  readonly #runs: SpriteRun[] = []
  /** The serial of the latest run. It never repeats, so an atlas can tell whether it is in that run. */
  #runsBegun = 0

  constructor(
    private readonly view: View,
    readonly rows: SpriteRows,
  ) {
    const { floats, tick } = rows.extras
    this.uniforms = { frameTable: this.table.uniform, extras: floats, tick, lag: { value: 0 } }
  }

  makeRoom(size: number): void {
    this.#textureBits = grown(this.#textureBits, size)
    const known = this.slots.length
    if (size > known) this.slots = grown(this.slots, size).fill(-1, known)
  }

  /** Takes a sprite out of its slot, so that the next `arrange` writes it anew. */
  clearSlot(index: number): void {
    this.slots[index] = -1
  }

  /** Writes a sprite into its slot, except for its frame. */
  write(index: number, slot: number): void {
    const { ticks } = this.view.poses
    const { positions, axes, shifts, turns, ratios } = ticks
    ticks.complete(index)
    const { packedFields } = this.rows
    const { motion, appearance } = this.buffers
    const at = slot * APPEARANCE_SIZE
    const fields = index * PACKED_SIZE
    const out = appearance.array
    for (let axis = 0; axis < 3; axis++) {
      motion.array[slot * MOTION_SIZE + axis] = positions[index * 3 + axis]
      motion.array[slot * MOTION_SIZE + SHIFT + axis] = shifts[index * 3 + axis]
      out[at + X_AXIS + axis] = axes[index * 9 + axis]
      out[at + Y_AXIS + axis] = axes[index * 9 + 3 + axis]
    }
    for (let part = 0; part < 4; part++) out[at + TURN + part] = turns[index * 4 + part]
    out[at + RATIOS] = ratios[index * 3]
    out[at + RATIOS + 1] = ratios[index * 3 + 1]
    out[at + ANCHOR_X] = packedFields[fields]
    out[at + ANCHOR_Y] = packedFields[fields + 1]
    out[at + TINT] = packedFields[fields + 2]
    out[at + OPACITY] = packedFields[fields + 3]
    out[at + STYLE] = withSide(packedFields[fields + 4], axes, index) | this.#textureBits[index]
    out[at + FLIPS] = packedFields[fields + 5]
    motion.noteWritten(slot)
    appearance.noteWritten(slot)
  }

  /**
   * Writes the positions and shifts of the slots from `start` up to `end`, and says whether all of them keep their z. It
   * runs over a moving crowd in every tick, and so makes no calls.
   */
  writeMotion(start: number, end: number): boolean {
    const { positions, shifts } = this.view.poses.ticks
    const { owners } = this
    const { array } = this.buffers.motion
    this.buffers.motion.noteWrittenRange(start, end)
    let keepsZ = true
    for (let slot = start | 0; slot < end; slot++) {
      const from = owners[slot] * 3
      const at = slot * MOTION_SIZE
      const x = positions[from]
      const y = positions[from + 1]
      const z = Math.fround(positions[from + 2])
      const dx = shifts[from]
      const dy = shifts[from + 1]
      const dz = shifts[from + 2]
      if (dz !== 0 || z !== array[at + 2]) keepsZ = false
      array[at] = x
      array[at + 1] = y
      array[at + 2] = z
      array[at + SHIFT] = dx
      array[at + SHIFT + 1] = dy
      array[at + SHIFT + 2] = dz
    }
    return keepsZ
  }

  /** Puts the sprites into their slots, and cuts the queue's runs further where their images and kinds call for it. */
  arrange({ sorted, count, runs }: FlatQueue, lights: FlatLights | undefined): void {
    if (count > this.buffers.capacity) this.#grow(count)
    this.#moveToSlots(sorted, count)
    const { atlases, kinds, kindCount, codes } = this.rows
    const { appearance } = this.buffers
    const textureBits = this.#textureBits
    let run: SpriteRun | undefined
    let runCount = 0
    let runKind = 0
    let passed = 0
    for (let slot = 0; slot < count; slot++) {
      const index = sorted[slot]
      const atlas = atlases[index]!
      const kind = kindCount === 0 ? 0 : kinds[index]
      const startsRun = passed < runs.length && runs[passed].start === slot
      if (startsRun) passed++
      const isCut = startsRun || (kind ^ runKind) > SHARED_BITS
      if (isCut || atlas.run !== this.#runsBegun) {
        atlas.textureBits = isCut ? -1 : run!.addAtlas(atlas)
        if (atlas.textureBits < 0) {
          run?.end(slot, runKind, codes, lights)
          run = this.#beginRun(runCount++, slot, runs[passed - 1])
          runKind = 0
          atlas.textureBits = run.addAtlas(atlas)
        }
        atlas.run = this.#runsBegun
      }
      runKind |= kind
      if (textureBits[index] === atlas.textureBits) continue
      textureBits[index] = atlas.textureBits
      const style = appearance.array[slot * APPEARANCE_SIZE + STYLE]
      appearance.array[slot * APPEARANCE_SIZE + STYLE] = (style & ~TEXTURE_BITS) | atlas.textureBits
      appearance.noteWritten(slot)
    }
    run?.end(count, runKind, codes, lights)
    this.count = count
    for (let i = runCount; i < this.#runs.length; i++) this.#runs[i].visible = false
  }

  flush(): void {
    this.uniforms.lag.value = this.view.poses.lag
    this.rows.extras.flush()
    this.buffers.motion.flush()
    this.buffers.appearance.flush()
  }

  dispose(): void {
    for (const run of this.#runs.splice(0)) run.free()
    this.table.dispose()
  }

  /**
   * A sprite that had a slot is copied from there, which is faster than gathering its values from all over memory
   * again.
   */
  #moveToSlots(sorted: Uint32Array, count: number): void {
    const { slots, owners } = this
    let first = 0
    while (first < count && slots[sorted[first]] === first) first++
    if (first === count) return
    let last = count - 1
    while (slots[sorted[last]] === last) last--
    const sources = this.#sources
    for (let slot = first; slot <= last; slot++) {
      const index = sorted[slot]
      owners[slot] = index
      sources[slot] = slots[index]
      slots[index] = slot
    }
    this.buffers.reorder(sources, first, last + 1, this.count)
    for (let slot = first; slot <= last; slot++) if (sources[slot] < 0) this.write(sorted[slot], slot)
  }

  #beginRun(position: number, start: number, within: FlatRun): SpriteRun {
    if (position === this.#runs.length) {
      const run = new SpriteRun(this.buffers, this.uniforms)
      this.#runs.push(run)
      this.view.root.add(run)
    }
    this.#runsBegun++
    this.#runs[position].begin(start, within.depth, within.renderOrder + position)
    return this.#runs[position]
  }

  #grow(count: number): void {
    this.buffers = new SpriteBuffers(Math.max(256, count * 2))
    this.owners = new Uint32Array(this.buffers.capacity)
    this.#sources = new Int32Array(this.buffers.capacity)
    this.slots.fill(-1)
    for (const run of this.#runs) run.useBuffers(this.buffers)
  }
}

/** The shader finds a sprite's front from its X and Y axes, so for a mirrored entity its two sides change places. */
function withSide(style: number, axes: Float64Array, index: number): number {
  const sides = FRONT_ONLY | BACK_ONLY
  return (style & sides) !== 0 && determinant(axes, index * 9) < 0 ? style ^ sides : style
}
