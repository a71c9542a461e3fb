import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity, Quat, Vec3 } from '../../../engine.js'
import type { BodyKind } from '../shared/collider-info.js'
import type { PlacedCollider } from '../shared/space.js'
import type { Models } from './models.js'
import { NO_HANDLE, NumberReader, NumberWriter, rapierObject } from '../shared/number-stream.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { Shape3D } from './shape-3d.js'
import type { ShapeLink, Shapes3D } from './shapes-3d.js'

/** A save stores a kind as its position in this list, so the order is fixed. */
const KINDS: readonly BodyKind[] = ['static', 'area', 'kinematic', 'character', 'rigid']

interface SavedLink {
  readonly rapierCollider: number
  readonly kinematicBody: number
  readonly hasJumped: boolean
  readonly lastPosition: Vec3 | undefined
}

interface SavedShape {
  readonly link: SavedLink
  readonly body: Entity
  readonly kind: BodyKind
  readonly isPending: boolean
  readonly hasMoved: boolean
  readonly rapierHasGeometry: boolean
  readonly readAt: number
  readonly position: Vec3
  readonly quaternion: Quat
  readonly axes: readonly Vec3[]
  readonly copiedPoses: Float64Array
}

export function saveShapes(shapes: Shapes3D, models: Models): Float64Array {
  const stream = new NumberWriter()
  const writeLink = (entity: Entity, { rapierCollider, kinematicBody, hasJumped, lastPosition }: ShapeLink): void => {
    stream.put(
      entity,
      rapierCollider?.handle ?? NO_HANDLE,
      kinematicBody?.handle ?? NO_HANDLE,
      hasJumped,
      lastPosition !== undefined,
    )
    if (lastPosition) stream.vector(lastPosition)
  }
  for (const [entity, link] of [...shapes.removed].sort(([a], [b]) => a - b)) {
    writeLink(entity, link)
    stream.put(false)
  }
  for (const shape of shapes.at) {
    if (!shape) continue
    const { entity, index, body } = shape.collider
    // A shape whose model is about to be replaced is saved as removed.
    const isPresent = !shape.model || shape.collider.values.shape === 'heightfield' || models.isCurrent(index)
    if (!isPresent && !shape.rapierCollider) continue
    writeLink(entity, shape)
    stream.put(isPresent)
    if (!isPresent) continue
    stream.put(body.entity, KINDS.indexOf(shape.kind), shape.isPending, shapes.moved.has(shape))
    stream.put(shape.rapierGeometry === shape.geometry, shape.readAt)
    stream.vector(shape.position)
    stream.quaternion(shape.quaternion)
    for (const axis of shape.axes) stream.vector(axis)
    stream.list(shape.poseCopy?.poses ?? [])
  }
  return stream.finish()
}

/** What `saveShapes` gave, ready to be written over the shapes of a restored world. */
export class SavedShapes {
  readonly #present = new Map<Entity, SavedShape>()
  readonly #removed = new Map<Entity, SavedLink>()

  constructor(numbers: Float64Array = new Float64Array(0)) {
    for (const stream = new NumberReader(numbers); stream.hasMore;) {
      const entity = stream.number()
      const link: SavedLink = {
        rapierCollider: stream.number(),
        kinematicBody: stream.number(),
        hasJumped: stream.flag(),
        lastPosition: stream.flag() ? stream.vector() : undefined,
      }
      if (!stream.flag()) {
        this.#removed.set(entity, link)
        continue
      }
      this.#present.set(entity, {
        link,
        body: stream.number(),
        kind: KINDS[stream.number()],
        isPending: stream.flag(),
        hasMoved: stream.flag(),
        rapierHasGeometry: stream.flag(),
        readAt: stream.number(),
        position: stream.vector(),
        quaternion: stream.quaternion(),
        axes: [stream.vector(), stream.vector(), stream.vector()],
        copiedPoses: stream.list(),
      })
    }
  }

  of({ entity, body }: PlacedCollider): SavedShape | undefined {
    const saved = this.#present.get(entity)
    return saved?.body === body.entity && saved.kind === body.kind ? saved : undefined
  }

  /** Gives the shapes their saved poses and sizes. It comes first, since Rapier's world is rebuilt from their geometry. */
  applyPoses(shapes: Shapes3D): void {
    for (const shape of shapes.at) {
      const saved = shape && this.of(shape.collider)
      if (saved) shape.setPose(saved.position, saved.quaternion, saved.axes)
    }
  }

  /** A shape that was not saved counts as new, and a saved one that the world lacks counts as just removed. */
  applyTo(shapes: Shapes3D, rigids: RigidBodies, { colliders, bodies }: RapierWorld): void {
    const restoredLink = ({ rapierCollider, kinematicBody, hasJumped, lastPosition }: SavedLink): ShapeLink => ({
      rapierCollider: rapierObject(rapierCollider, colliders),
      rapierGeometry: undefined,
      kinematicBody: rapierObject(kinematicBody, bodies),
      hasJumped,
      lastPosition,
    })
    shapes.forgetRapier()
    for (const [entity, link] of this.#removed) shapes.removed.set(entity, restoredLink(link))
    for (const [entity, { link }] of this.#present) {
      const shape = shapes.of(entity)
      if (link.rapierCollider !== NO_HANDLE && !(shape && this.of(shape.collider)))
        shapes.removed.set(entity, restoredLink(link))
    }
    for (const shape of shapes.at) {
      if (!shape) continue
      const saved = this.of(shape.collider)
      if (shape.rigid) {
        shape.rigid = rigids.rigidOf(shape.collider.body)
        shape.rigid.shapes.push(shape)
      }
      if (saved) restoreShape(shape, saved, restoredLink(saved.link))
      else shape.continueFrom(shapes.removed.get(shape.collider.entity))
      if (shape.rapierCollider) shapes.byHandle.set(shape.rapierCollider.handle, shape)
      if (!saved || saved.isPending) shapes.pending.add(shape)
      if (!saved || saved.hasMoved) shapes.moved.add(shape)
    }
  }
}

function restoreShape(shape: Shape3D, saved: SavedShape, link: ShapeLink): void {
  shape.continueFrom(link)
  shape.rapierCollider = link.rapierCollider
  shape.kinematicBody = link.kinematicBody
  shape.rapierGeometry = saved.rapierHasGeometry ? shape.geometry : undefined
  shape.readAt = saved.readAt
  shape.poseCopy?.restore(saved.copiedPoses)
}
