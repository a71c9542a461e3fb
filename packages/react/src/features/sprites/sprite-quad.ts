import { MathUtils, Quaternion, Vector3, type Camera } from 'three'
import type { SpriteFrame } from '#core/formats.js'
import { FrameFit } from './frame-fit.js'
import type { SpriteBatches } from './sprite-batches.js'
import {
  ANCHOR_X,
  ANCHOR_Y,
  ANCHORED,
  APPEARANCE_SIZE,
  BACK_ONLY,
  BILLBOARD,
  FLIPS,
  FRAME,
  FRONT_ONLY,
  MOTION_SIZE,
  OPACITY,
  RATIOS,
  SHIFT,
  STYLE,
  TILED,
  TURN,
  UPRIGHT,
  X_AXIS,
  Y_AXIS,
} from './sprite-layout.js'

/** Where a sprite is in the world, worked out as the vertex shader does. */
export class SpriteQuad {
  /** The bottom left of its whole `size`, and its edges from there. */
  readonly corner = new Vector3()
  readonly across = new Vector3()
  readonly upward = new Vector3()
  readonly fit = new FrameFit()
  #style = 0
  /** -1 where its flips have turned its edges the other way round. */
  #winding = 1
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
    this.#style = style
    this.#winding = (flips & 1) === ((flips >> 1) & 1) ? 1 : -1

    this.fit.read(batches.rows.extras, batches.owners[slot], frame)
    if (this.fit.x.size * this.fit.y.size === 0) return undefined
    across.multiplyScalar(this.fit.x.size)
    upward.multiplyScalar(this.fit.y.size)
    corner.addScaledVector(across, -(style & ANCHORED ? appearance[at + ANCHOR_X] : frame.pivot.x))
    corner.addScaledVector(upward, -(style & ANCHORED ? appearance[at + ANCHOR_Y] : 1 - frame.pivot.y))
    return frame
  }

  /** Shrinks the quad to the trimmed pixels of the frame that `read` gave, if that is no more than stretched. */
  trim({ region, rotated, offset, width, height }: SpriteFrame): void {
    if (this.#style & TILED || this.fit.hasBorders) return
    const { corner, across, upward } = this
    const storedWidth = rotated ? region.height : region.width
    const storedHeight = rotated ? region.width : region.height
    corner.addScaledVector(across, offset.x / width)
    corner.addScaledVector(upward, (height - offset.y - storedHeight) / height)
    across.multiplyScalar(storedWidth / width)
    upward.multiplyScalar(storedHeight / height)
  }

  /** Whether it is drawn for an eye that sees `upward` anticlockwise from `across`, if `turn` is above 0, or else clockwise. */
  showsSide(turn: number): boolean {
    return (this.#style & (turn * this.#winding > 0 ? BACK_ONLY : FRONT_ONLY)) === 0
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
