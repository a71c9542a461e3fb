import { ALL_FIELDS, type IndexSet } from '../../base/index-set.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { Store } from '../../kernel/ecs/store.js'
import { ANY_FIELD } from '../../kernel/ecs/table.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'

/** A Transform's numbers in the order of its columns: position, rotation, quaternion, scale. */
const TRANSFORM_SIZE = 13

/** Where each part of a Transform lies among those numbers, and its bits among a changed row's flags. */
const POSITION = { from: 0, to: 3, bits: 0b0001 }
const ORIENTATION = { from: 3, to: 10, bits: 0b0110 }
const SCALE = { from: 10, to: 13, bits: 0b1000 }
const PARTS = [POSITION, ORIENTATION, SCALE]

type Part = typeof POSITION

interface CameraPose {
  readonly entity: Entity
  /** As ticks, saves and hashes see it. */
  readonly simulated: Float64Array
  /** As the frame callbacks left it. */
  readonly shown: Float64Array
  /** The bits of the parts that the simulation has written since the last frame. */
  written: number
  /** Its row of `Table.written` as of the frame's start, which what is only shown must not add to. */
  played: number
}

function differs(a: Float64Array, b: Float64Array, { from, to }: Part): boolean {
  for (let i = from; i < to; i++) if (!Object.is(a[i], b[i])) return true
  return false
}

function copyPart(source: Float64Array, target: Float64Array, { from, to }: Part): void {
  for (let i = from; i < to; i++) target[i] = source[i]
}

/**
 * Keeps what frame callbacks write to a camera's Transform out of the simulation. Each camera has two poses. A frame
 * puts the shown one into its Transform, and a tick, snapshot or hash puts the simulated one back first. A part of the
 * shown pose lasts until the simulation writes that part.
 */
export class CameraPoseSwapper {
  /** Where the two poses are the same, which is nearly always, swapping them writes nothing. */
  readonly #poses: CameraPose[] = []
  readonly #base: Store
  readonly #current = new Float64Array(TRANSFORM_SIZE)
  /** Whether the Transforms hold the shown poses. */
  #isShown = false
  #isInFrame = false
  #isSwapping = false

  constructor(private readonly world: WorldInternals) {
    this.#base = world.registry.base
    this.#base.changes.addReader({ receive: (rows) => this.#noteWrites(rows) })
    world.observe({ tickWillStart: () => this.hide() }, { name: 'playset/camera-poses-start', before: '*' })
    // A frame callback may itself step or restore the world, as a rewind does, and then go on to move a camera.
    const resume = (): void => {
      if (!this.#isInFrame) return
      this.show()
      this.#notePlayed()
    }
    const restored = (): void => {
      this.#isShown = false
      this.#base.changes.collect()
      // A restore writes every row, but only a part that it changed takes the place of the shown one.
      for (const pose of this.#poses) pose.written = 0
      resume()
    }
    world.observe({ betweenTicks: resume, restored }, { name: 'playset/camera-poses', after: '*' })
  }

  /** Whether the change to a row of Transform that is being collected is one to a shown pose. */
  isShownWrite(index: number): boolean {
    if (!this.#isSwapping && !(this.#isInFrame && this.#isShown)) return false
    const entity = this.world.entities.at[index]
    return this.#poses.some((pose) => pose.entity === entity)
  }

  /** From now until `endFrame`, what is written to a camera's Transform is only shown. */
  beginFrame(): void {
    this.show()
    this.#takeWrites()
    this.#listCameras()
    this.#notePlayed()
    this.#isInFrame = true
  }

  endFrame(): void {
    if (this.#isShown) this.#takeWrites()
    this.#isInFrame = false
    if (this.world.held) this.hideAfterFrame()
  }

  /** What a load does when it ends, such as building a collider, is simulation, and must not see the shown poses. */
  hideAfterFrame(): void {
    if (this.#poses.length > 0) void Promise.resolve().then(() => this.world.disposed || this.hide())
  }

  /** Puts the shown poses into the Transforms. */
  show(): void {
    if (this.#isShown) return
    this.#base.changes.collect()
    this.#isShown = true
    for (const pose of this.#poses) {
      const index = this.#read(pose.entity)
      if (index < 0) continue
      const written = this.#isCamera(index) ? pose.written : ALL_FIELDS
      for (const part of PARTS) {
        if (written & part.bits || differs(this.#current, pose.simulated, part))
          copyPart(this.#current, pose.shown, part)
      }
      pose.simulated.set(this.#current)
      pose.written = 0
      this.#write(index, pose.shown)
    }
  }

  /** Puts the simulated poses into the Transforms, and says whether those held the shown ones. */
  hide(): boolean {
    if (!this.#isShown) return false
    this.#takeWrites()
    this.#isShown = false
    for (const pose of this.#poses) {
      const index = this.#read(pose.entity)
      if (index >= 0) this.#write(index, pose.simulated)
    }
    return true
  }

  /** Takes in what was written over the shown poses. Outside a frame callback, that is the simulation's too. */
  #takeWrites(): void {
    if (this.#poses.length === 0) return
    this.#base.changes.collect()
    const current = this.#current
    for (const { entity, simulated, shown, played } of this.#poses) {
      const index = this.#read(entity)
      if (index < 0) continue
      if (this.#isInFrame) {
        this.#base.table.written[index] = played
      } else {
        // An orientation is taken whole, since its two forms have to agree.
        if (differs(current, shown, ORIENTATION)) copyPart(current, simulated, ORIENTATION)
        for (let i = 0; i < TRANSFORM_SIZE; i++) if (!Object.is(current[i], shown[i])) simulated[i] = current[i]
      }
      shown.set(current)
    }
  }

  #notePlayed(): void {
    for (const pose of this.#poses) pose.played = this.#base.table.written[this.world.entities.indexOf(pose.entity)]
  }

  #noteWrites({ flags }: IndexSet): void {
    if (this.#isShown || this.#isSwapping) return
    for (const pose of this.#poses) {
      const bits = flags[this.world.entities.indexOf(pose.entity)] ?? 0
      // `world.set` marks the whole row. It is taken to place the camera, and any turn shows in the values.
      pose.written |= bits & ANY_FIELD ? POSITION.bits : bits
    }
  }

  #listCameras(): void {
    const { world } = this
    const poses = this.#poses
    for (let i = poses.length - 1; i >= 0; i--) {
      const index = world.entities.indexOf(poses[i].entity)
      if (index >= 0 && this.#isCamera(index) && !this.#hasMark(index, 'pose')) continue
      // A controller goes on from the shown pose, and what is no longer a camera has only the simulated one.
      if (this.#read(poses[i].entity) >= 0 && !this.#isCamera(index)) this.#write(index, poses[i].simulated)
      poses.splice(i, 1)
    }
    for (const { definition, count } of world.registry.components) {
      if (count === 0 || (definition as Component).options.presentation !== 'camera') continue
      for (const entity of world.query(definition as Component).entities) {
        if (entity < 0 || poses.some((pose) => pose.entity === entity)) continue
        if (this.#hasMark(this.#read(entity), 'pose')) continue
        poses.push({ entity, simulated: this.#current.slice(), shown: this.#current.slice(), written: 0, played: 0 })
        this.#base.changes.collect()
      }
    }
  }

  #isCamera(index: number): boolean {
    return this.#hasMark(index, 'camera')
  }

  #hasMark(index: number, mark: 'camera' | 'pose'): boolean {
    const { components } = this.world.registry
    for (let i = 0; i < components.length; i++) {
      if (components[i].has(index) && components[i].definition.options.presentation === mark) return true
    }
    return false
  }

  /** Reads an entity's Transform into `#current`. Gives its index, or -1 if it is gone. */
  #read(entity: Entity): number {
    const index = this.world.entities.indexOf(entity)
    if (index < 0) return index
    const { slots } = this.#base.table
    for (const slot of slots) slot.refresh?.(index)
    let at = 0
    for (const { columns } of slots) for (const column of columns) this.#current[at++] = column[index] as number
    return index
  }

  /** Writes a pose over the Transform that was just read. */
  #write(index: number, pose: Float64Array): void {
    const { table, changes } = this.#base
    let bits = 0
    for (const part of PARTS) if (differs(pose, this.#current, part)) bits |= part.bits
    if (bits === 0) return
    let at = 0
    for (const { columns } of table.slots) for (const column of columns) column[index] = pose[at++]
    table.agreedColumns.forEach((column, i) => (column[index] = pose[ORIENTATION.from + i]))
    table.lastWritten![index] = 0
    // A swap must not wake the host, or one that draws on demand would never sleep.
    changes.markQuietly(index, bits)
    this.#isSwapping = true
    changes.collect()
    this.#isSwapping = false
  }
}

export const CameraPoses = /* @__PURE__ */ defineService('playset/CameraPoses', {
  create: (world) => new CameraPoseSwapper(internalsOf(world)),
})

/** Runs `work` with every camera at its simulated pose. */
export function withSimulatedPoses<Result>(world: WorldInternals, work: () => Result): Result {
  const cameras = world.tryService(CameraPoses)
  const wasShown = cameras?.hide()
  try {
    return work()
  } finally {
    if (wasShown) cameras!.show()
  }
}
