import { POSE_SIZE, type World } from '../../../engine.js'

/**
 * A copy of the Transforms from an entity up to an ancestor. Comparing with it tells a game's writes from physics' own.
 */
export class PoseCopy {
  /** The entity's own pose comes first. */
  poses: Float64Array = new Float64Array(0)

  constructor(
    private readonly world: World,
    private readonly index: number,
    /** The index of the ancestor at which the copy stops, itself left out. With -1 it goes to the top. */
    private readonly end: number = -1,
  ) {}

  update(): void {
    const { hierarchy, poses } = this.world
    let size = 0
    for (let index = this.index; index !== this.end; index = hierarchy.parent(index)) size += POSE_SIZE
    if (size !== this.poses.length) this.poses = new Float64Array(size)
    const { columns } = poses
    const copy = this.poses
    for (let index = this.index, at = 0; at < size; index = hierarchy.parent(index), at += POSE_SIZE) {
      poses.refreshQuaternion(index)
      for (let i = 0; i < POSE_SIZE; i++) copy[at + i] = columns[i][index]
    }
  }

  hasChanged(): boolean {
    const { hierarchy, poses } = this.world
    const { columns } = poses
    const copy = this.poses
    let at = 0
    for (let index = this.index; index !== this.end; index = hierarchy.parent(index)) {
      if (at === copy.length) return true
      poses.refreshQuaternion(index)
      for (let i = 0; i < POSE_SIZE; i++) if (columns[i][index] !== copy[at++]) return true
    }
    return at !== copy.length
  }
}
