import { Extents, Transform, type Entity } from '#core'
import { Matrix4, Vector3, type Box3, type InstancedMesh, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import type { View } from '../view/view.js'
import { visitDrawn, type BatchMesh } from './drawn-objects.js'
import { keyframesOf, md2Pose } from './md2-pose.js'
import { SpriteQuad, spritesOf } from './sprite-quad.js'

/** Sets `out` to the world box of what was last drawn for an entity and its descendants. False if nothing was. */
export function boundsOf(view: View, entity: Entity, out: Box3): boolean {
  const { world } = view
  out.makeEmpty()
  if (!world.isAlive(entity)) return false
  const top = world.entities.indexOf(entity)
  const members = new Set<number>()
  for (let index = top; index >= 0; index = world.hierarchy.nextInSubtree(index, top)) members.add(index)
  return addMembers(out, view, members)
}

/** Sets `out` to the world box of all that was last drawn, tile maps and the host's own objects too. False if nothing was. */
export function boundsOfView(view: View, out: Box3): boolean {
  const { entities, indices } = view.world.query(Transform)
  const members = new Set([-1])
  for (let i = 0; i < entities.length; i++) members.add(indices[i])
  addTileMaps(out.makeEmpty(), view)
  return addMembers(out, view, members)
}

function addTileMaps(out: Box3, { world, poses }: View): void {
  const toWorld = new Matrix4()
  const corner = new Vector3()
  for (const [entity, { minX, minY, maxX, maxY }] of world.service(Extents)) {
    const index = world.entities.indexOf(entity)
    if (index < 0 || poses.isHidden(index) || !(minX < maxX)) continue
    poses.copyMatrix(index, toWorld.elements)
    for (const x of [minX, maxX]) {
      for (const y of [minY, maxY]) out.expandByPoint(corner.set(x, y, 0).applyMatrix4(toWorld))
    }
  }
}

function addMembers(out: Box3, view: View, members: ReadonlySet<number>): boolean {
  visitDrawn(view, {
    batch(mesh) {
      const { owners, count } = mesh.userData.batch
      for (let slot = 0; slot < count; slot++) if (members.has(owners[slot])) addInstance(out, view, mesh, slot)
    },
    object(object, index) {
      if (members.has(index)) addObject(out, object)
    },
  })
  addSprites(out, view, members)
  return !out.isEmpty()
}

function addInstance(out: Box3, view: View, mesh: BatchMesh, slot: number): void {
  const { batch, part } = mesh.userData
  const { geometry } = part
  const matrix = new Matrix4().fromArray(batch.matrices.array, slot * 16).premultiply(mesh.matrixWorld)
  const keyframes = keyframesOf(view, mesh)
  if (keyframes) {
    const posed = md2Pose(mesh, keyframes, slot)
    const point = new Vector3()
    for (let i = 0; posed && i < geometry.attributes.position.count; i++) {
      out.expandByPoint(posed(i, point).applyMatrix4(matrix))
    }
    return
  }
  if (!geometry.boundingBox) geometry.computeBoundingBox()
  out.union(geometry.boundingBox!.clone().applyMatrix4(matrix))
}

function addObject(out: Box3, object: Object3D): void {
  // Skinned and instanced meshes have a box of their own, which goes stale as they move.
  const measured = 'computeBoundingBox' in object ? (object as SkinnedMesh | InstancedMesh) : (object as Mesh).geometry
  object.updateWorldMatrix(true, false)
  if (measured === object || !measured.boundingBox) measured.computeBoundingBox()
  out.union(measured.boundingBox!.clone().applyMatrix4(object.matrixWorld))
}

function addSprites(out: Box3, view: View, members: ReadonlySet<number>): void {
  const sprites = spritesOf(view)
  if (!sprites) return
  const quad = new SpriteQuad(sprites, view.host.camera)
  const { corner, across, upward } = quad
  for (const index of members) {
    const slot = sprites.batches.slots[index]
    if (!(slot >= 0) || !quad.read(slot)) continue
    out.expandByPoint(corner).expandByPoint(corner.add(across))
    out.expandByPoint(corner.add(upward)).expandByPoint(corner.sub(across))
  }
}
