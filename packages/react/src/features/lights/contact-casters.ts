import type {
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  Material,
  Matrix4,
  Mesh,
  Object3D,
  SkinnedMesh,
} from 'three'
import { BatchMesh, FlatGroup, type DeformingMaterial } from '../../engine.js'

/** Folds a number into a checksum. Any change that could be seen alters the result. */
const fold = (sum: number, value: number): number => (Math.imul(sum, 31) + Math.fround(value || 0) * 1_048_573) | 0

function foldAll(sum: number, values: ArrayLike<number>): number {
  for (let i = 0; i < values.length; i++) sum = fold(sum, values[i])
  return sum
}

const foldMatrix = (sum: number, { elements }: Matrix4): number => foldAll(sum, elements)

/** The meshes that cast a contact shadow, with checksums that tell when it has to be drawn again. */
export class ContactCasters {
  readonly meshes: Mesh[] = []
  /** Whether a flat mesh was left out. It is a floor, or a shadow that was painted into the model. */
  hasFloor = false
  /** Changes when a mesh comes or goes. */
  members = 0
  /** Changes when one moves as a whole. */
  places = 0
  /** Changes when one is deformed, as by a clip. */
  poses = 0
  #count = 0
  readonly #isFlat = new WeakMap<BufferGeometry, boolean>()

  /** `root` holds what drawers draw, of which only meshes and characters cast. */
  constructor(private readonly root: Object3D) {}

  /** The scene's matrices have to be up to date. */
  collect(scene: Object3D): void {
    this.#count = 0
    this.hasFloor = false
    this.members = 0
    this.places = 0
    this.poses = 0
    this.#visit(scene, false)
    this.meshes.length = this.#count
  }

  #visit(object: Object3D, isInRoot: boolean): void {
    if (!object.visible || object instanceof FlatGroup) return
    if ('isMesh' in object && (object.castShadow || (!isInRoot && isSolid(object as Mesh)))) this.#add(object as Mesh)
    const { children } = object
    for (let i = 0; i < children.length; i++) this.#visit(children[i], isInRoot || object === this.root)
  }

  #add(mesh: Mesh): void {
    if ((mesh.material as Material).visible === false || (mesh as InstancedMesh).count === 0) return
    if (this.#isFloor(mesh)) {
      this.hasFloor = true
      this.#addPlace(mesh)
      return
    }
    this.meshes[this.#count++] = mesh
    this.#addPlace(mesh)
    const { attributes } = mesh.geometry
    const depth = mesh.customDepthMaterial as Partial<DeformingMaterial> | undefined
    let poses = fold(this.poses, depth?.poseVersion?.() ?? 0)
    for (const name in attributes) poses = fold(poses, (attributes[name] as BufferAttribute).version)
    if (mesh.morphTargetInfluences) poses = foldAll(poses, mesh.morphTargetInfluences)
    const bones = (mesh as Partial<SkinnedMesh>).skeleton?.bones
    for (let i = 0; bones && i < bones.length; i++) poses = foldMatrix(poses, bones[i].matrixWorld)
    this.poses = poses
  }

  #addPlace(mesh: Mesh): void {
    const { count, instanceMatrix } = mesh as Partial<InstancedMesh>
    const version = mesh instanceof BatchMesh ? mesh.version : (instanceMatrix?.version ?? 0)
    this.members = fold(fold(this.members, mesh.geometry.id), count ?? 1)
    this.places = fold(foldMatrix(this.places, mesh.matrixWorld), version)
  }

  /** Whether all its vertices have the same x, y or z. */
  #isFloor(mesh: Mesh): boolean {
    const geometry = mesh instanceof BatchMesh ? mesh.part.geometry : mesh.geometry
    let isFlat = this.#isFlat.get(geometry)
    if (isFlat === undefined) {
      const { position } = geometry.attributes
      isFlat = !position || [0, 1, 2].some((axis) => isConstant(position as BufferAttribute, axis))
      this.#isFlat.set(geometry, isFlat)
    }
    return isFlat
  }
}

function isConstant(attribute: BufferAttribute, axis: number): boolean {
  const first = attribute.getComponent(0, axis)
  for (let i = 1; i < attribute.count; i++) if (Math.abs(attribute.getComponent(i, axis) - first) > 1e-6) return false
  return true
}

/** Whether a mesh of the game's own is a thing, and not a glow, a line or a sky, whose vertex shader may put it anywhere. */
function isSolid({ material }: Mesh): boolean {
  const first = Array.isArray(material) ? material[0] : material
  return first?.depthWrite && first.colorWrite && !('isShaderMaterial' in first)
}
