import { Box2, Matrix4, Vector2, Vector3, type Camera } from 'three'

/** What a camera sees of the plane z = 0 of some space. */
export class VisibleArea {
  /** The box round all that is seen. Empty if nothing is. */
  readonly box = new Box2()
  /** The point in the middle of the picture. */
  readonly center = new Vector2()
  readonly #fromClip = new Matrix4()
  readonly #unproject = new Matrix4()
  readonly #corners = Array.from({ length: 8 }, () => new Vector3())
  readonly #point = new Vector2()

  /** `toWorld` takes the plane's space to the world. */
  update(camera: Camera, toWorld: Matrix4): void {
    const corners = this.#corners
    const fromClip = this.#fromClip.copy(toWorld).invert().multiply(camera.matrixWorld)
    // A shake leaves the camera's own inverse steady.
    fromClip.multiply(this.#unproject.copy(camera.projectionMatrix).invert())
    const near = camera.reversedDepth ? 0 : -1
    for (let i = 0; i < 8; i++) corners[i].set(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : near).applyMatrix4(fromClip)
    this.box.makeEmpty()
    // Each edge of the frustum joins two corners that differ in one bit.
    for (let i = 0; i < 8; i++) {
      for (let bit = 1; bit < 8; bit *= 2) {
        if (!(i & bit) && cross(corners[i], corners[i | bit], this.#point)) this.box.expandByPoint(this.#point)
      }
    }
    corners[0].set(0, 0, near).applyMatrix4(fromClip)
    corners[1].set(0, 0, 1).applyMatrix4(fromClip)
    if (!cross(corners[0], corners[1], this.center)) this.box.getCenter(this.center)
  }
}

/** Finds where a segment crosses z = 0, if it does. */
function cross(from: Vector3, to: Vector3, out: Vector2): boolean {
  const share = from.z / (from.z - to.z)
  out.set(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
  return share >= 0 && share <= 1
}
