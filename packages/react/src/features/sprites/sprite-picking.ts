import { Vector2, Vector3, type Box3 } from 'three'
import type { Entity, World } from '#core'
import type { FlatQueue, Image, PickRay, View } from '../../engine.js'
import type { SpriteBatches } from './sprite-batches.js'
import { SpriteQuad } from './sprite-quad.js'

/** Out of 255. Fainter pixels, such as a glow or a soft shadow's rim, let the pointer through. */
const MIN_ALPHA = 26

/** A canvas of one pixel. Images are read through it, so that none needs a second copy in memory. */
let pixelReader: OffscreenCanvasRenderingContext2D | undefined

/** Finds the last sprite painted that has a pixel on the ray, in front of what was found so far. */
export function pickSprites(pick: PickRay, batches: SpriteBatches, order: FlatQueue, world: World): void {
  if (pick.isSolidOnly) return
  const { origin, direction } = pick.ray
  const quad = new SpriteQuad(batches, pick.camera)
  const { corner, across, upward } = quad
  const side = new Vector3()
  const offset = new Vector3()
  const point = new Vector2()
  for (let slot = batches.count - 1; slot >= 0; slot--) {
    const frame = quad.read(slot)
    if (!frame) continue
    // Solves corner + u across + v upward = origin + distance direction.
    const scale = 1 / side.crossVectors(direction, upward).dot(across)
    const u = offset.subVectors(origin, corner).dot(side) * scale
    if (!(u >= 0 && u < 1)) continue
    const v = offset.cross(across).dot(direction) * scale
    const distance = offset.dot(upward) * scale
    if (!(v > 0 && v < 1 && distance >= 0 && distance <= pick.overlayDistance)) continue
    if (!quad.showsSide(scale) || !quad.fit.toRegion(point.set(u, v), frame)) continue
    const index = batches.owners[slot]
    if (pick.ignores?.(world.entities.at[index])) continue
    const atlas = batches.rows.atlases[index]!
    const { image, x, y } = atlas.pixelsOf(frame)
    // A camera's picture is only on the GPU, and counts as solid.
    if (!atlas.showsCamera && alphaAt(image, x + point.x, y + point.y) < MIN_ALPHA) continue
    pick.hitOverlay(distance, world.entities.at[index], order.rankOf(index))
    return
  }
}

function alphaAt({ bitmap, headless }: Image, x: number, y: number): number {
  if (!bitmap) return headless!.alphaAt(x, y)
  pixelReader ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
  pixelReader.clearRect(0, 0, 1, 1)
  pixelReader.drawImage(bitmap, Math.floor(x), Math.floor(y), 1, 1, 0, 0, 1, 1)
  return pixelReader.getImageData(0, 0, 1, 1).data[3]
}

/** Grows a box round the sprites of the entities that count. */
export function addSpriteBounds(
  box: Box3,
  batches: SpriteBatches,
  view: View,
  includes: (entity: Entity) => boolean,
): void {
  const { owners, count } = batches
  const quad = new SpriteQuad(batches, view.camera)
  const { corner, across, upward } = quad
  for (let slot = 0; slot < count; slot++) {
    const frame = includes(view.world.entities.at[owners[slot]]) && quad.read(slot)
    if (!frame) continue
    quad.trim(frame)
    box.expandByPoint(corner)
    box.expandByPoint(corner.add(across))
    box.expandByPoint(corner.add(upward))
    box.expandByPoint(corner.sub(across))
  }
}
