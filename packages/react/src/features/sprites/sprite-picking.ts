import { Vector3, type Box3 } from 'three'
import type { Entity, World } from '#core'
import type { PickRay, View } from '../../engine.js'
import type { SpriteBatches } from './sprite-batches.js'
import { SpriteQuad } from './sprite-quad.js'

/** Out of 255. Fainter pixels, such as a glow or a soft shadow's rim, let the pointer through. */
const MIN_ALPHA = 26

/** A canvas of one pixel. Images are read through it, so that none needs a second copy in memory. */
let pixelReader: OffscreenCanvasRenderingContext2D | undefined

/** Finds the last sprite painted that has a pixel on the ray, in front of what was found so far. */
export function pickSprites(pick: PickRay, batches: SpriteBatches, world: World): void {
  if (pick.isSolidOnly) return
  const { origin, direction } = pick.ray
  const quad = new SpriteQuad(batches, pick.camera)
  const { corner, across, upward } = quad
  const side = new Vector3()
  const offset = new Vector3()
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
    const { region, rotated } = frame
    const index = batches.owners[slot]
    const x = region.x + region.width * (rotated ? v : u)
    const y = region.y + region.height * (rotated ? u : 1 - v)
    if (pick.ignores?.(world.entities.at[index])) continue
    const image = batches.rows.atlases[index]!.texture!.image as ImageBitmap
    if (alphaAt(image, x, y) < MIN_ALPHA) continue
    pick.hitOverlay(distance, world.entities.at[index])
    return
  }
}

function alphaAt(image: ImageBitmap, x: number, y: number): number {
  pixelReader ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
  pixelReader.clearRect(0, 0, 1, 1)
  pixelReader.drawImage(image, Math.floor(x), Math.floor(y), 1, 1, 0, 0, 1, 1)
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
    if (!includes(view.world.entities.at[owners[slot]]) || !quad.read(slot)) continue
    box.expandByPoint(corner)
    box.expandByPoint(corner.add(across))
    box.expandByPoint(corner.add(upward))
    box.expandByPoint(corner.sub(across))
  }
}
