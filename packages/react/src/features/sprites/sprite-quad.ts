import { Vector3, type Camera } from 'three'
import type { SpriteFrame } from '#core/formats.js'
import type { SpriteDrawer } from './sprite-drawer.js'
import { ANCHORED, BILLBOARD, LOOK_SIZE, SPOT_SIZE, UPRIGHT } from './sprite-layout.js'

/** Where the trimmed pixels of a sprite are in the world, worked out as the vertex shader does. */
export class SpriteQuad {
  /** The picture's bottom left, and its edges from there. */
  readonly corner = new Vector3()
  readonly across = new Vector3()
  readonly upward = new Vector3()
  readonly #cameraUp: Vector3
  readonly #cameraBack: Vector3

  constructor(
    private readonly sprites: SpriteDrawer,
    camera: Camera,
  ) {
    this.#cameraUp = new Vector3().setFromMatrixColumn(camera.matrixWorld, 1).normalize()
    this.#cameraBack = new Vector3().setFromMatrixColumn(camera.matrixWorld, 2).normalize()
  }

  /** Takes the sprite in a slot, and gives the frame that it shows, if it shows any. */
  read(slot: number): SpriteFrame | undefined {
    const { batches, rows } = this.sprites
    const spots = batches.buffers.spots.array
    const looks = batches.buffers.looks.array
    const at = slot * LOOK_SIZE
    const art = rows.arts[batches.owners[slot]]
    const frame = art?.frames[spots[slot * SPOT_SIZE + 3] - art.firstRow]
    if (!frame || looks[at + 9] === 0) return undefined
    const { corner, across, upward } = this
    const style = looks[at + 10]
    const flips = looks[at + 11]
    across.fromArray(looks, at)
    upward.fromArray(looks, at + 4)
    if (style & BILLBOARD) this.#faceCamera((style & UPRIGHT) !== 0)
    if (flips & 1) across.negate()
    if (flips & 2) upward.negate()

    const { region, rotated, offset, pivot } = frame
    const width = rotated ? region.height : region.width
    const height = rotated ? region.width : region.height
    const anchorX = style & ANCHORED ? looks[at + 3] : pivot.x
    const anchorY = style & ANCHORED ? looks[at + 7] : 1 - pivot.y
    corner.fromArray(spots, slot * SPOT_SIZE)
    corner.addScaledVector(across, offset.x - anchorX * frame.width)
    corner.addScaledVector(upward, frame.height - offset.y - height - anchorY * frame.height)
    across.multiplyScalar(width)
    upward.multiplyScalar(height)
    return frame
  }

  #faceCamera(isUpright: boolean): void {
    const { across, upward } = this
    const width = across.length()
    const height = upward.length()
    if (isUpright) upward.set(0, 1, 0)
    else upward.copy(this.#cameraUp)
    across.crossVectors(upward, this.#cameraBack).setLength(width)
    upward.multiplyScalar(height)
  }
}
