import { Matrix4 } from 'three'
import type { View } from '../../engine.js'
import type { TextRow } from './text-rows.js'

/** Tells how large texts appear through a view's camera. */
export class ScreenSize {
  readonly #toClip = new Matrix4()
  readonly #next = new Matrix4()
  #pixelsTall = 0

  constructor(private readonly view: View) {}

  /** Reads the camera, and says whether it sees otherwise than before. */
  update(): boolean {
    const { camera, size, renderer } = this.view
    const pixelsTall = size.height * (renderer.getPixelRatio?.() ?? 1)
    this.#next.copy(camera.matrixWorld).invert().premultiply(camera.projectionMatrix)
    const hasChanged = pixelsTall !== this.#pixelsTall || !this.#next.equals(this.#toClip)
    this.#pixelsTall = pixelsTall
    this.#toClip.copy(this.#next)
    return hasChanged
  }

  /** Whether an em of a text covers more than this many device pixels, and some of the text may be in sight. */
  exceeds(index: number, { size, layout }: TextRow, pixels: number): boolean {
    const { poses, camera } = this.view
    if (layout.count === 0 || poses.isHidden(index)) return false
    const pose = poses.matrixAt(index)
    const clip = this.#toClip.elements
    const lens = camera.projectionMatrix.elements
    const x = pose[9]
    const y = pose[10]
    const z = pose[11]
    const em = size * Math.sqrt(pose[3] * pose[3] + pose[4] * pose[4] + pose[5] * pose[5])
    const depth = clip[3] * x + clip[7] * y + clip[11] * z + clip[15]
    if (!(em * Math.abs(lens[5]) * this.#pixelsTall > 2 * pixels * Math.abs(depth))) return false
    const reach = em * (Math.abs(layout.left) + layout.width + Math.abs(layout.bottom) + layout.height)
    const across = Math.abs(clip[0] * x + clip[4] * y + clip[8] * z + clip[12])
    const up = Math.abs(clip[1] * x + clip[5] * y + clip[9] * z + clip[13])
    return across - depth < reach * Math.abs(lens[0]) && up - depth < reach * Math.abs(lens[5])
  }
}
