import { MathUtils, Quaternion, Vector3, type Camera } from 'three'
import type { SpriteFrame } from '#core/formats.js'
import type { SpriteBatches } from './sprite-batches.js'
import {
  ANCHOR_X,
  ANCHOR_Y,
  ANCHORED,
  APPEARANCE_SIZE,
  BILLBOARD,
  FLIPS,
  FRAME,
  MOTION_SIZE,
  OPACITY,
  RATIOS,
  SHIFT,
  STYLE,
  TURN,
  UPRIGHT,
  X_AXIS,
  Y_AXIS,
} from './sprite-layout.js'

/** Where the trimmed pixels of a sprite are in the world, worked out as the vertex shader does. */
export class SpriteQuad {
  /** The picture's bottom left, and its edges from there. */
  readonly corner = new Vector3()
  readonly across = new Vector3()
  readonly upward = new Vector3()
  readonly #shift = new Vector3()
  readonly #turn = new Quaternion()
  readonly #cameraUp: Vector3
  readonly #cameraBack: Vector3

  constructor(
    private readonly batches: SpriteBatches,
    camera: Camera,
  ) {
    this.#cameraUp = new Vector3().setFromMatrixColumn(camera.matrixWorld, 1).normalize()
    this.#cameraBack = new Vector3().setFromMatrixColumn(camera.matrixWorld, 2).normalize()
  }

  /** Sets the quad to the sprite in a slot, and gives the frame that it shows. `undefined` if it shows nothing. */
  read(slot: number): SpriteFrame | undefined {
    const { batches } = this
    const motion = batches.buffers.motion.array
    const appearance = batches.buffers.appearance.array
    const at = slot * APPEARANCE_SIZE
    const atlas = batches.rows.atlases[batches.owners[slot]]
    const frame = atlas?.frames[motion[slot * MOTION_SIZE + FRAME] - atlas.firstRow]
    if (!frame || appearance[at + OPACITY] === 0) return undefined
    const { corner, across, upward } = this
    const style = appearance[at + STYLE]
    const flips = appearance[at + FLIPS]
    this.#blendPose(slot)
    if (style & BILLBOARD) this.#faceCamera((style & UPRIGHT) !== 0)
    if (flips & 1) across.negate()
    if (flips & 2) upward.negate()

    const { region, rotated, offset, pivot } = frame
    const width = rotated ? region.height : region.width
    const height = rotated ? region.width : region.height
    const anchorX = style & ANCHORED ? appearance[at + ANCHOR_X] : pivot.x
    const anchorY = style & ANCHORED ? appearance[at + ANCHOR_Y] : 1 - pivot.y
    corner.addScaledVector(across, offset.x - anchorX * frame.width)
    corner.addScaledVector(upward, frame.height - offset.y - height - anchorY * frame.height)
    across.multiplyScalar(width)
    upward.multiplyScalar(height)
    return frame
  }

  /** Sets `corner` to the sprite's position and the edges to its axes, as they were drawn between the two ticks. */
  #blendPose(slot: number): void {
    const { buffers, uniforms } = this.batches
    const motion = buffers.motion.array
    const appearance = buffers.appearance.array
    const at = slot * APPEARANCE_SIZE
    const lag = uniforms.lag.value
    const shift = this.#shift.fromArray(motion, slot * MOTION_SIZE + SHIFT)
    this.corner.fromArray(motion, slot * MOTION_SIZE).addScaledVector(shift, lag)
    const turn = this.#turn.fromArray(appearance, at + TURN)
    turn.set(turn.x * lag, turn.y * lag, turn.z * lag, MathUtils.lerp(1, turn.w, lag)).normalize()
    this.across.fromArray(appearance, at + X_AXIS).applyQuaternion(turn)
    this.across.multiplyScalar(MathUtils.lerp(1, appearance[at + RATIOS], lag))
    this.upward.fromArray(appearance, at + Y_AXIS).applyQuaternion(turn)
    this.upward.multiplyScalar(MathUtils.lerp(1, appearance[at + RATIOS + 1], lag))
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
