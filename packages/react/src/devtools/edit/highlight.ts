import { Box3, Matrix4, Vector3 } from 'three'
import type { Entity, Target, Vec3 } from '#core'
import { boundsOf } from '../../render/picking/bounds-of.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { Lines } from '../lines.js'

const COLOR = '#ffb020'
/** This layer is above those of the collision drawings. */
const LAYER = 100
/** The marker's radius, in CSS pixels. */
const MARKER_RADIUS = 12
/** The corners of a square, in order round it. */
const ACROSS = [1, 1, -1, -1]
const UP = [1, -1, -1, 1]

/** The fields that aim a light, if it has them. */
interface Aim {
  readonly direction?: Vec3
  readonly target?: Target
}

/** Outlines the selected entity: a box round what it draws, or else a marker that says which way it looks or shines. */
export class Highlight {
  readonly #lines = new Lines(COLOR, LAYER)
  readonly #box = new Box3()
  readonly #matrix = new Matrix4()
  readonly #at = new Vector3()
  readonly #from = new Vector3()
  readonly #to = new Vector3()

  constructor(private readonly view: ViewInternals) {
    view.root.add(this.#lines.group)
  }

  paint(entity: Entity | undefined): void {
    const { view } = this
    this.#lines.begin(this.#at.setFromMatrixPosition(view.camera.matrixWorld))
    if (entity && entity !== view.cameraEntity) {
      if (boundsOf(view, entity, this.#box)) this.#paintBox()
      else this.#paintMarker(entity)
    }
    this.#lines.end()
  }

  dispose(): void {
    this.#lines.dispose()
  }

  #paintBox(): void {
    const { min, max } = this.#box
    const { draw } = this.#lines
    for (let corner = 0; corner < 4; corner++) {
      const first = corner & 1 ? max : min
      const second = corner & 2 ? max : min
      draw(min.x, first.y, second.z, max.x, first.y, second.z)
      draw(first.x, min.y, second.z, first.x, max.y, second.z)
      draw(first.x, second.y, min.z, first.x, second.y, max.z)
    }
  }

  #paintMarker(entity: Entity): void {
    const { world, poses } = this.view
    const index = world.entities.indexOf(entity)
    poses.copyMatrix(index, this.#matrix.elements)
    this.#at.setFromMatrixPosition(this.#matrix)
    const size = MARKER_RADIUS * this.#pixelSize()
    let isCamera = false
    for (const store of world.registry.components) {
      if (!store.has(index)) continue
      const { name } = store.definition
      isCamera ||= name.startsWith('playset/Camera')
      if (!name.endsWith('Light') || !name.startsWith('playset/')) continue
      this.#paintBeam(store.accessor(index) as Aim, size * 9)
    }
    for (let i = 0; i < 4; i++) {
      const x = ACROSS[i]
      const y = UP[i]
      const nextX = ACROSS[(i + 1) % 4]
      const nextY = UP[(i + 1) % 4]
      if (isCamera) {
        this.#stroke(0, 0, 0, x, y * 0.6, -2, size * 4)
        this.#stroke(x, y * 0.6, -2, nextX, nextY * 0.6, -2, size * 4)
      } else {
        this.#stroke(x, 0, y, nextX, 0, nextY, size)
        this.#stroke(x, 0, y, 0, 1, 0, size)
        this.#stroke(x, 0, y, 0, -1, 0, size)
      }
    }
  }

  #paintBeam({ direction, target }: Aim, length: number): void {
    const { world } = this.view
    const aimedAt = world.resolve(target)
    if (aimedAt) {
      const { x, y, z } = world.worldPosition(aimedAt, this.#to)
      this.#lines.draw(this.#at.x, this.#at.y, this.#at.z, x, y, z)
    } else if (direction) {
      this.#stroke(0, 0, 0, direction.x, direction.y, direction.z, length)
    }
  }

  /** A line between two points that each lie `reach` from the entity, in a direction of its own space. */
  #stroke(x1: number, y1: number, z1: number, x2: number, y2: number, z2: number, reach: number): void {
    const from = this.#from.set(x1, y1, z1).transformDirection(this.#matrix).multiplyScalar(reach).add(this.#at)
    const to = this.#to.set(x2, y2, z2).transformDirection(this.#matrix).multiplyScalar(reach).add(this.#at)
    this.#lines.draw(from.x, from.y, from.z, to.x, to.y, to.z)
  }

  /** The size of a CSS pixel in world units, at the entity's distance from the camera. */
  #pixelSize(): number {
    const { camera, size } = this.view
    const projection = camera.projectionMatrix.elements
    const { z } = this.#from.copy(this.#at).applyMatrix4(camera.matrixWorldInverse)
    return (2 * (projection[11] * z + projection[15])) / (projection[5] * size.height)
  }
}
