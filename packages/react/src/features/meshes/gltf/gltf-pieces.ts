import {
  BufferAttribute,
  BufferGeometry,
  Matrix4,
  Mesh,
  SkinnedMesh,
  type Texture,
  Vector3,
  type InstancedMesh,
  type Object3D,
} from 'three'
import { fileError, type Shared } from '#core'
import { gltfSelectionKey, placeGltfNodes, type GltfFile, type GltfSelection } from '#core/formats.js'
import { Model, type ModelPart, type View } from '../../../engine.js'
import type { ModelPieces } from '../model-asset.js'
import { bake } from './bake.js'
import { toElements } from './node-map.js'

/** Baking copies a mesh for each node and GPU instance that uses it. */
const MAX_VERTICES = 20_000_000

/** Bakes some of a scene's nodes, at rest, for a batch. Lines and points are left out. */
export class GltfPieces implements ModelPieces {
  /** The meshes of each node's own primitives, by node index. */
  readonly #meshes = new Map<number, Mesh[]>()
  readonly #objects = new Map<number, Object3D>()

  /** `scene` must stay at rest, with its world matrices up to date. `textures` are freed with the last piece. */
  constructor(
    readonly file: GltfFile,
    scene: Object3D,
    private readonly textures: readonly Texture[],
  ) {
    this.#collect(scene, undefined)
  }

  keyOf(selection: GltfSelection): string {
    const { file } = this
    const names = Array.from(placeGltfNodes(file, selection).keys(), (index) => this.#partName(index, selection))
    return JSON.stringify(names) + gltfSelectionKey(file, selection)
  }

  build(selection: GltfSelection, view: View): Model {
    const placed = placeGltfNodes(this.file, selection)
    const all = [...placed.keys()].flatMap((index) => this.#meshes.get(index) ?? [])
    const vertices = all.reduce((sum, mesh) => sum + mesh.geometry.attributes.position.count * copiesOf(mesh), 0)
    if (vertices > MAX_VERTICES) {
      const problem = `a piece of it is over the limit of ${MAX_VERTICES} vertices. Make entities of the nodes that it repeats.`
      view.world.report(fileError('FILE_TOO_LARGE', { file: this.file.url }, problem))
      return new Model([])
    }

    const copies: Mesh[] = []
    const matrix = new Matrix4()
    for (const [index, placement] of placed) {
      toElements(placement, 0, matrix.elements)
      for (const mesh of this.#meshes.get(index) ?? []) {
        const geometry = restingGeometry(mesh)
        for (let i = 0; i < copiesOf(mesh); i++) {
          const copy = new Mesh(geometry, mesh.material)
          if (isInstanced(mesh)) mesh.getMatrixAt(i, copy.matrixWorld)
          copy.matrixWorld.premultiply(matrix)
          copy.userData.part = this.#partName(index, selection)
          copies.push(copy)
        }
      }
    }
    return new PieceModel(
      bake(copies),
      view.gpu.acquire(this, () => new Model([], this.textures)),
    )
  }

  /**
   * What picking calls a node. Linked duplicates share a batch, so within one `node` it has no number such as `.001`, and
   * that node itself has no name.
   */
  #partName(index: number, { node }: GltfSelection): string | undefined {
    const name: string | undefined = this.#objects.get(index)?.userData.part
    if (node === undefined) return name
    return name === this.#objects.get(node)?.userData.part ? undefined : name?.replace(/\.\d{3,}$/, '')
  }

  #collect(object: Object3D, above: number | undefined): void {
    const own: number | undefined = object.userData.gltfNode
    if (own !== undefined && !this.#objects.has(own)) this.#objects.set(own, object)
    const node = own ?? above
    const mesh = object as Mesh
    if (node !== undefined && mesh.isMesh && mesh.geometry.hasAttribute('position')) {
      this.#meshes.set(node, [...(this.#meshes.get(node) ?? []), mesh])
    }
    for (const child of object.children) this.#collect(child, node)
  }
}

/** All the pieces of a file share its textures, which are freed with the last. */
class PieceModel extends Model {
  constructor(
    parts: readonly ModelPart[],
    private readonly sharedTextures: Shared<Model>,
  ) {
    super(parts)
  }

  override dispose(): void {
    super.dispose()
    this.sharedTextures.release()
  }
}

const isInstanced = (mesh: Mesh): mesh is InstancedMesh => 'isInstancedMesh' in mesh
const copiesOf = (mesh: Mesh): number => (isInstanced(mesh) ? mesh.count : 1)

/** A mesh's geometry in its own space, with its default morph weights and where its bones hold it. */
function restingGeometry(mesh: Mesh): BufferGeometry {
  const { geometry } = mesh
  if (!('isSkinnedMesh' in mesh) && !mesh.morphTargetInfluences?.some((weight) => weight !== 0)) return geometry
  const resting = new BufferGeometry().setIndex(geometry.index)
  const {
    position,
    normal,
    skinIndex: _joints,
    skinWeight: _weights,
    tangent: _tangents,
    ...others
  } = geometry.attributes
  for (const [name, attribute] of Object.entries(others)) resting.setAttribute(name, attribute)
  const positions = new Float32Array(position.count * 3)
  const point = new Vector3()
  for (let i = 0; i < position.count; i++) mesh.getVertexPosition(i, point).toArray(positions, i * 3)
  resting.setAttribute('position', new BufferAttribute(positions, 3))
  if (normal) resting.setAttribute('normal', restingNormals(mesh))
  return resting
}

function restingNormals(mesh: Mesh): BufferAttribute {
  const { attributes, morphAttributes } = mesh.geometry
  const normals = new Float32Array(attributes.normal.count * 3)
  const [normal, other] = [new Vector3(), new Vector3()]
  for (let i = 0; i < attributes.normal.count; i++) {
    normal.fromBufferAttribute(attributes.normal, i)
    for (const [target, offsets] of morphAttributes.normal?.entries() ?? []) {
      normal.addScaledVector(other.fromBufferAttribute(offsets, i), mesh.morphTargetInfluences![target])
    }
    if (mesh instanceof SkinnedMesh) {
      // A direction is the difference of two points.
      mesh.applyBoneTransform(i, normal).sub(mesh.applyBoneTransform(i, other.set(0, 0, 0)))
    }
    normal.normalize().toArray(normals, i * 3)
  }
  return new BufferAttribute(normals, 3)
}
