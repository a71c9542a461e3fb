import { Box3, Matrix4, Vector3, type InstancedMesh, type Mesh, type SkinnedMesh } from 'three'
import { BatchMesh } from '../../engine.js'

/** Limits the cost of measuring a batch that moves: one with n times this many instances is measured every n frames. */
const INSTANCES_PER_FRAME = 4096
/** A slab is at least this many times as wide as it is thick. */
const FLATNESS = 8
/** The same for a shape that is not plain. A whole level is wide and low too, but it casts shadows on itself. */
const DETAILED_FLATNESS = 1000
/** A shape with no more vertices than a box counts as plain. */
const BOX_VERTICES = 36

/** The bounds of some objects, in two boxes: the widest horizontal slab, which may be the ground, and all the rest. */
class SplitBounds {
  readonly slab = new Box3()
  readonly rest = new Box3()
  #slabArea = 0

  clear(): void {
    this.slab.makeEmpty()
    this.rest.makeEmpty()
    this.#slabArea = 0
  }

  add(box: Box3, isPlain: boolean): void {
    const width = box.max.x - box.min.x
    const height = box.max.y - box.min.y
    const depth = box.max.z - box.min.z
    if (!Number.isFinite(width + height + depth)) return
    if (width * depth > this.#slabArea && height * (isPlain ? FLATNESS : DETAILED_FLATNESS) < Math.min(width, depth)) {
      this.rest.union(this.slab)
      this.slab.copy(box)
      this.#slabArea = width * depth
    } else {
      this.rest.union(box)
    }
  }
}

class MeasuredBatch extends SplitBounds {
  version = -1
  count = 0
  framesWaited = Infinity
}

/** Where in the world the things that cast and receive shadows are. */
export class SceneExtent {
  readonly all = new Box3()
  /** What can throw a shadow on something: every caster but the ground, which has nothing under it. */
  readonly casters = new Box3()
  /** The height of the ground, or else of the lowest thing. */
  groundLevel = 0
  readonly #casterBounds = new SplitBounds()
  readonly #batches = new WeakMap<Mesh, MeasuredBatch>()
  readonly #ownBoxes = new WeakMap<object, Box3>()
  readonly #local = new Box3()
  readonly #box = new Box3()
  readonly #matrix = new Matrix4()
  readonly #size = new Vector3()

  measure(meshes: readonly Mesh[]): void {
    const { all, casters } = this
    const casterBounds = this.#casterBounds
    casterBounds.clear()
    all.makeEmpty()
    for (let i = 0; i < meshes.length; i++) {
      const mesh = meshes[i]
      if ('isInstancedMesh' in mesh) {
        const { slab, rest } = this.#measureBatch(mesh as InstancedMesh)
        this.#add(mesh, slab, true)
        this.#add(mesh, rest, false)
      } else {
        this.#add(mesh, this.#localBox(mesh), isPlain(mesh))
      }
    }
    const { slab, rest } = casterBounds
    all.union(slab).union(rest)
    const isGround = !slab.isEmpty() && !isRaised(slab, all)
    this.groundLevel = isGround ? slab.max.y : all.min.y
    casters.copy(rest)
    if (!isGround) casters.union(slab)
  }

  #add(mesh: Mesh, local: Box3, isPlain: boolean): void {
    if (local.isEmpty()) return
    const box = transformBox(local, mesh.matrixWorld, this.#box)
    if (mesh.castShadow) this.#casterBounds.add(box, isPlain)
    else if (Number.isFinite(box.max.x - box.min.x)) this.all.union(box)
  }

  #measureBatch(mesh: InstancedMesh): SplitBounds {
    let batch = this.#batches.get(mesh)
    if (!batch) {
      batch = new MeasuredBatch()
      this.#batches.set(mesh, batch)
    }
    const { count, instanceMatrix } = mesh
    const { version } = mesh instanceof BatchMesh ? mesh : instanceMatrix
    const isCurrent = batch.version === version && batch.count === count
    batch.framesWaited++
    if (batch.framesWaited * INSTANCES_PER_FRAME < count || isCurrent) return batch
    batch.version = version
    batch.count = count
    batch.framesWaited = 0
    batch.clear()
    const local = this.#localBox(mesh)
    const plain = isPlain(mesh)
    const shifts = mesh instanceof BatchMesh ? mesh.geometry.attributes.instanceShift.array : undefined
    for (let i = 0; i < count; i++) {
      if (instanceMatrix.array[i * 16 + 15] === 0) continue
      mesh.getMatrixAt(i, this.#matrix)
      const box = transformBox(local, this.#matrix, this.#box)
      if (shifts) sweep(box, shifts, i * 4)
      batch.add(box, plain)
    }
    return batch
  }

  #localBox(mesh: Mesh): Box3 {
    const source = 'isSkinnedMesh' in mesh ? (mesh as SkinnedMesh) : mesh.geometry
    let box = source.boundingBox ?? this.#ownBoxes.get(source)
    if (!box) {
      source.computeBoundingBox()
      box = source.boundingBox!
      this.#ownBoxes.set(source, box)
      // three.js tests rays against `boundingBox` where there is one, and would miss vertices that later move out of it.
      Object.assign(source, { boundingBox: null })
    }
    const local = this.#local.copy(box)
    const isDeformed = (mesh instanceof BatchMesh ? mesh.part.meshProps : mesh)?.customDepthMaterial !== undefined
    if (source === mesh.geometry && !isDeformed) return local
    // An animated mesh reaches beyond the pose that was measured.
    return local.expandByScalar(local.getSize(this.#size).length() / 4)
  }
}

/** Whether a slab is a roof or a platform, and not the ground. Things that are sunk into it a little do not count. */
function isRaised(slab: Box3, all: Box3): boolean {
  const gap = slab.min.y - all.min.y
  return gap > (all.max.y - all.min.y) / 2 || (gap > 0 && areaOf(slab) < areaOf(all) / 2)
}

/** Grows a box by the way that it moves along, which is three numbers at `at`. */
function sweep({ min, max }: Box3, shifts: ArrayLike<number>, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const shift = shifts[at + axis]
    const side = shift < 0 ? min : max
    if (shift !== 0) side.setComponent(axis, side.getComponent(axis) + shift)
  }
}

function areaOf({ min, max }: Box3): number {
  return (max.x - min.x) * (max.z - min.z)
}

function isPlain({ geometry }: Mesh): boolean {
  return geometry.attributes['position']?.count <= BOX_VERTICES
}

/** The box round a transformed box. `Box3.applyMatrix4` gives the same, too slowly for every instance of a batch. */
export function transformBox({ min, max }: Box3, { elements: m }: Matrix4, out: Box3): Box3 {
  const x = (min.x + max.x) / 2
  const y = (min.y + max.y) / 2
  const z = (min.z + max.z) / 2
  for (let axis = 0; axis < 3; axis++) {
    const centre = m[axis] * x + m[axis + 4] * y + m[axis + 8] * z + m[axis + 12]
    const reach =
      Math.abs(m[axis]) * (max.x - x) + Math.abs(m[axis + 4]) * (max.y - y) + Math.abs(m[axis + 8]) * (max.z - z)
    out.min.setComponent(axis, centre - reach)
    out.max.setComponent(axis, centre + reach)
  }
  return out
}
