import { Ray, Vector3, type Camera } from 'three'

/** A line of sight, and the nearest thing found on it so far. */
export class PickRay {
  /** Starts on the camera's near plane, since nothing before that is drawn. */
  readonly ray = new Ray()
  /** Along `ray` to the nearest thing found, or to the far plane. */
  distance: number
  /** The entity index of that thing; -1 for nothing, or for something that is no entity's. */
  index = -1
  part: string | undefined
  /** Says which entity indices to see through. */
  ignores: ((index: number) => boolean) | undefined

  /** `x` and `y` go from -1 to 1, with y up. */
  constructor(
    readonly camera: Camera,
    x: number,
    y: number,
  ) {
    const { origin, direction } = this.ray
    camera.updateWorldMatrix(true, false)
    origin.set(x, y, -1).unproject(camera)
    direction.set(x, y, 0).unproject(camera).sub(origin).normalize()
    this.distance = new Vector3(x, y, 1).unproject(camera).distanceTo(origin) || Infinity
  }

  found(distance: number, index: number, part?: string): void {
    this.distance = distance
    this.index = index
    this.part = part
  }
}
