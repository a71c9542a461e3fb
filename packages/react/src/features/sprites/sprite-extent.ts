import { Box2, Vector2, type Box3 } from 'three'
import { axisOf } from '#core'
import type { SpriteFrame } from '#core/formats.js'
import type { ExtentSpace } from '../../engine.js'
import { CODE_SHIFT, EXTRAS_SIZE, SIZE } from './sprite-layout.js'
import type { SpriteRows } from './sprite-rows.js'

/** What holds any frame of an atlas, so that a sprite's extent stays the same while it plays. */
interface FramesExtent {
  readonly size: Vector2
  readonly aboutPivot: Box2
  /** Round the pivots, with Y up. */
  readonly pivots: Box2
}

const extents = /* @__PURE__ */ new WeakMap<readonly SpriteFrame[], FramesExtent>()

function extentOfFrames(frames: readonly SpriteFrame[]): FramesExtent {
  const known = extents.get(frames)
  if (known) return known
  const extent = { size: new Vector2(), aboutPivot: new Box2(), pivots: new Box2() }
  const point = new Vector2()
  for (const { width, height, pivot } of frames) {
    extent.pivots.expandByPoint(point.set(pivot.x, 1 - pivot.y))
    extent.size.max(point.set(width, height))
    extent.aboutPivot.expandByPoint(point.set(-pivot.x * width, (pivot.y - 1) * height))
    extent.aboutPivot.expandByPoint(point.set((1 - pivot.x) * width, pivot.y * height))
  }
  extents.set(frames, extent)
  return extent
}

/** Sets a box round all that a sprite may show, for its `FlatQueue`. */
export function spriteExtent(rows: SpriteRows, index: number, box: Box3): ExtentSpace {
  const { anchor, flipX, flipY, billboard } = rows.store.at(index)
  const { size, aboutPivot, pivots } = extentOfFrames(rows.atlases[index]!.frames)
  const { min, max } = box
  const at = rows.extras.rows[index] * EXTRAS_SIZE + SIZE
  const width = rows.extras.floats.data[at]
  const height = rows.extras.floats.data[at + 1]
  if (anchor === null) {
    min.set(
      width < 0 ? aboutPivot.min.x : -pivots.max.x * width,
      height < 0 ? aboutPivot.min.y : -pivots.max.y * height,
      0,
    )
    max.x = width < 0 ? aboutPivot.max.x : (1 - pivots.min.x) * width
    max.y = height < 0 ? aboutPivot.max.y : (1 - pivots.min.y) * height
    max.z = 0
  } else {
    const x = Number(axisOf(anchor, 'x', 0) ?? 0.5)
    const y = Number(axisOf(anchor, 'y', 1) ?? 0.5)
    const across = width < 0 ? size.x : width
    const up = height < 0 ? size.y : height
    min.set(Math.min(0, -x * across), Math.min(0, -y * up), 0)
    max.set(Math.max(0, (1 - x) * across), Math.max(0, (1 - y) * up), 0)
  }
  const { x: left, y: bottom } = min
  if (flipX) {
    min.x = -max.x
    max.x = -left
  }
  if (flipY) {
    min.y = -max.y
    max.y = -bottom
  }
  // An empty box stands for one that may cover anything.
  if (rows.codes[rows.kinds[index] >> CODE_SHIFT]?.movesVertices) box.makeEmpty()
  if (!billboard) return 'local'
  return billboard === 'upright' ? 'upright' : 'billboard'
}
