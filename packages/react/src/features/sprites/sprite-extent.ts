import { Box2, Vector2, type Box3 } from 'three'
import { axisOf } from '#core'
import type { SpriteFrame } from '#core/formats.js'
import type { ExtentSpace } from '../../engine.js'
import type { SpriteRows } from './sprite-rows.js'

/** What holds any frame of an atlas, so that a sprite's extent stays the same while it plays. */
interface FramesExtent {
  readonly size: Vector2
  readonly aboutPivot: Box2
}

const extents = /* @__PURE__ */ new WeakMap<readonly SpriteFrame[], FramesExtent>()

function extentOfFrames(frames: readonly SpriteFrame[]): FramesExtent {
  const known = extents.get(frames)
  if (known) return known
  const extent = { size: new Vector2(), aboutPivot: new Box2() }
  const point = new Vector2()
  for (const { width, height, pivot } of frames) {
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
  const { size, aboutPivot } = extentOfFrames(rows.atlases[index]!.frames)
  const { min, max } = box
  if (anchor === null) {
    min.set(aboutPivot.min.x, aboutPivot.min.y, 0)
    max.set(aboutPivot.max.x, aboutPivot.max.y, 0)
  } else {
    const x = Number(axisOf(anchor, 'x', 0) ?? 0.5)
    const y = Number(axisOf(anchor, 'y', 1) ?? 0.5)
    min.set(Math.min(0, -x * size.x), Math.min(0, -y * size.y), 0)
    max.set(Math.max(0, (1 - x) * size.x), Math.max(0, (1 - y) * size.y), 0)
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
  if (!billboard) return 'local'
  return billboard === 'upright' ? 'upright' : 'billboard'
}
