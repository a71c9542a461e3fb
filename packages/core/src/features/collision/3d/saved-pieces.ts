import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity, Quat, Vec3 } from '../../../engine.js'
import type { BodyKind } from '../shared/collider-info.js'
import type { PlacedCollider } from '../shared/space.js'
import type { Models } from './models.js'
import type { Piece } from './piece.js'
import type { Pieces, Remains } from './pieces.js'
import type { RigidBodies } from './rigid-bodies.js'
import { counterpart, NO_HANDLE, TapeReader, TapeWriter } from './tape.js'

/** A save has their places in this list. */
const KINDS: readonly BodyKind[] = ['static', 'area', 'kinematic', 'character', 'rigid']

interface SavedRemains {
  readonly twin: number
  readonly mover: number
  readonly hasJumped: boolean
  readonly lastPosition: Vec3 | undefined
}

interface SavedPiece {
  readonly remains: SavedRemains
  readonly body: Entity
  readonly kind: BodyKind
  readonly isAhead: boolean
  readonly hasMoved: boolean
  readonly twinHasItsForm: boolean
  readonly readAt: number
  readonly position: Vec3
  readonly quaternion: Quat
  readonly axes: readonly Vec3[]
  readonly watched: Float64Array
}

export function savePieces(pieces: Pieces, models: Models): Float64Array {
  const tape = new TapeWriter()
  const writeRemains = (entity: Entity, { twin, mover, hasJumped, lastPosition }: Remains): void => {
    tape.put(entity, twin?.handle ?? NO_HANDLE, mover?.handle ?? NO_HANDLE, hasJumped, lastPosition !== undefined)
    if (lastPosition) tape.vector(lastPosition)
  }
  for (const [entity, remains] of [...pieces.removed].sort(([a], [b]) => a - b)) {
    writeRemains(entity, remains)
    tape.put(false)
  }
  for (const piece of pieces.at) {
    if (!piece) continue
    const { entity, index, body } = piece.collider
    // One whose model is about to be replaced is as good as removed.
    const isPresent = !piece.model || models.isCurrent(index)
    if (!isPresent && !piece.twin) continue
    writeRemains(entity, piece)
    tape.put(isPresent)
    if (!isPresent) continue
    tape.put(body.entity, KINDS.indexOf(piece.kind), piece.isAhead, pieces.moved.has(piece))
    tape.put(piece.twinForm === piece.form, piece.readAt)
    tape.vector(piece.position)
    tape.quaternion(piece.quaternion)
    for (const axis of piece.axes) tape.vector(axis)
    tape.list(piece.watch?.poses ?? [])
  }
  return tape.finish()
}

/** What `savePieces` gave, ready to be written over the pieces of a restored world. */
export class SavedPieces {
  readonly #present = new Map<Entity, SavedPiece>()
  readonly #removed = new Map<Entity, SavedRemains>()

  constructor(numbers: Float64Array = new Float64Array(0)) {
    for (const tape = new TapeReader(numbers); tape.hasMore;) {
      const entity = tape.number()
      const remains: SavedRemains = {
        twin: tape.number(),
        mover: tape.number(),
        hasJumped: tape.flag(),
        lastPosition: tape.flag() ? tape.vector() : undefined,
      }
      if (!tape.flag()) {
        this.#removed.set(entity, remains)
        continue
      }
      this.#present.set(entity, {
        remains,
        body: tape.number(),
        kind: KINDS[tape.number()],
        isAhead: tape.flag(),
        hasMoved: tape.flag(),
        twinHasItsForm: tape.flag(),
        readAt: tape.number(),
        position: tape.vector(),
        quaternion: tape.quaternion(),
        axes: [tape.vector(), tape.vector(), tape.vector()],
        watched: tape.list(),
      })
    }
  }

  of({ entity, body }: PlacedCollider): SavedPiece | undefined {
    const saved = this.#present.get(entity)
    return saved?.body === body.entity && saved.kind === body.kind ? saved : undefined
  }

  /** A piece that was not saved is a new one, and a saved one that the world lacks has just been removed. */
  applyTo(pieces: Pieces, rigids: RigidBodies, { colliders, bodies }: RapierWorld): void {
    const revived = ({ twin, mover, hasJumped, lastPosition }: SavedRemains): Remains => ({
      twin: counterpart(twin, colliders),
      mover: counterpart(mover, bodies),
      hasJumped,
      lastPosition,
    })
    pieces.forgetRapier()
    for (const [entity, remains] of this.#removed) pieces.removed.set(entity, revived(remains))
    for (const [entity, { remains }] of this.#present) {
      const piece = pieces.of(entity)
      if (remains.twin !== NO_HANDLE && !(piece && this.of(piece.collider)))
        pieces.removed.set(entity, revived(remains))
    }
    for (const piece of pieces.at) {
      if (!piece) continue
      const saved = this.of(piece.collider)
      if (piece.rigid) (piece.rigid = rigids.rigidOf(piece.collider.body)).pieces.push(piece)
      if (saved) restorePiece(piece, saved, revived(saved.remains))
      else piece.succeed(pieces.removed.get(piece.collider.entity))
      if (piece.twin) pieces.byHandle.set(piece.twin.handle, piece)
      if (piece.isAhead) pieces.ahead.add(piece)
      if (!saved || saved.hasMoved) pieces.moved.add(piece)
    }
  }
}

function restorePiece(piece: Piece, saved: SavedPiece, remains: Remains): void {
  piece.setPose(saved.position, saved.quaternion, saved.axes)
  piece.succeed(remains)
  piece.twin = remains.twin
  piece.mover = remains.mover
  piece.twinForm = saved.twinHasItsForm ? piece.form : undefined
  piece.isAhead = saved.isAhead
  piece.readAt = saved.readAt
  if (piece.watch) piece.watch.poses = saved.watched
}
