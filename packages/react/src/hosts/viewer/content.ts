import { Box3, type Vector3 } from 'three'
import { boundsOfView } from '../../render/picking/bounds-of.js'
import { boxOf, withoutFloor } from '../../render/picking/floor.js'
import { VertexBounds, type PointSet } from '../../render/picking/vertex-bounds.js'
import type { ViewInternals } from '../../render/view/view-internals.js'

/** Clips are measured in as many poses as take about this many vertices, within these limits. */
const CLIP_VERTICES = 300_000
const MIN_POSES = 6
const MAX_POSES = 48
/** How much larger animated content is taken to be, for what happens between those poses. */
const CLIP_MARGIN = 1.02

/** The points of all that a view draws, over the whole of the clips that play. It is large, so nothing keeps one. */
export class Content {
  /** Without the floor. */
  readonly box: Box3
  /** With it. */
  readonly wholeBox: Box3
  readonly #sets: PointSet[]
  readonly #margin: number

  constructor(view: ViewInternals) {
    const isAnimated = preview(view, 0)
    const first = measure(view)
    const poses = [first]
    if (isAnimated) {
      const steps = Math.min(MAX_POSES, Math.max(MIN_POSES, Math.floor(CLIP_VERTICES / first.vertexCount)))
      for (let step = 1; step <= steps; step++) {
        preview(view, step / steps)
        poses.push(measure(view, poses[step - 1].vertexCount))
      }
    }
    preview(view, undefined)
    const sets = poses.flatMap((pose) => [...pose.meshes, cornersOf(pose)]).filter(({ box }) => isFinite(box))
    this.#sets = withoutFloor(sets)
    this.#margin = isAnimated ? CLIP_MARGIN : 1
    this.wholeBox = boxOf(sets)
    this.box = boxOf(this.#sets)
  }

  /** How far it reaches from a point. */
  radiusFrom(center: Vector3): number {
    return Math.sqrt(this.#largest(center, (_, squared) => squared)) * this.#margin
  }

  /** The tangent of the widest angle to the side at which a level camera that orbits `center` can see any of it. */
  widthFrom(center: Vector3, distance: number): number {
    const tangent = (horizontalSquared: number, squared: number): number => {
      // A point is seen widest where the line of sight touches its sphere, if it gets that far from the vertical axis.
      const asideSquared = Math.min(horizontalSquared, squared * (1 - squared / distance ** 2))
      return Math.sqrt(asideSquared) / (distance - Math.sqrt(squared - asideSquared))
    }
    return this.#largest(center, tangent) * this.#margin
  }

  #largest({ x, y, z }: Vector3, rate: (horizontalSquared: number, squared: number) => number): number {
    let largest = 0
    for (const { points } of this.#sets) {
      for (let i = 0; i < points.length; i += 3) {
        const horizontalSquared = (points[i] - x) ** 2 + (points[i + 2] - z) ** 2
        const value = rate(horizontalSquared, horizontalSquared + (points[i + 1] - y) ** 2)
        if (value > largest) largest = value
      }
    }
    return largest
  }
}

/** The box of all that a view draws, with its clips at their start. It is quick, and stays the same as they play. */
export function roughBounds(view: ViewInternals): Box3 {
  const box = new Box3()
  preview(view, 0)
  boundsOfView(view, box)
  preview(view, undefined)
  return box
}

function preview({ drawers }: ViewInternals, share: number | undefined): boolean {
  return drawers.entries.filter(({ drawer }) => drawer.previewClips?.(share)).length > 0
}

/** `vertexCount` is how many have been kept so far. */
function measure(view: ViewInternals, vertexCount = 0): VertexBounds {
  const bounds = new VertexBounds()
  bounds.vertexCount = vertexCount
  boundsOfView(view, bounds)
  return bounds
}

const isFinite = ({ min, max }: Box3): boolean => Number.isFinite(min.distanceTo(max))

function cornersOf(box: Box3): PointSet {
  const points = Float32Array.from({ length: 24 }, (_, i) => {
    const axis = i % 3
    return ((i / 3) & (1 << axis) ? box.max : box.min).getComponent(axis)
  })
  return { points, box }
}
