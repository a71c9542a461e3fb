import { MATRIX_SIZE, MeshRenderer, type Shared, type Skeleton as NodeSkeleton } from '#core'
import type { PoseInput } from '#core/features/meshes/skeleton/pose-input.js'
import {
  Group,
  Matrix4,
  Skeleton,
  type Bone,
  type InstancedMesh,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three'
import type { Model, View } from '../../../engine.js'
import type { Appearance, Drawing } from './drawing.js'
import type { GltfSource } from './gltf-source.js'
import { InstanceMaterials } from './instance-materials.js'
import type { MorphWeight } from './morph-weights.js'
import { linkNodes, toElements, type NodeLink } from './node-map.js'
import { objectsIn } from './objects-in.js'
import { numberNodes } from './scene-nodes.js'
import type { SkinBounds } from './skin-bounds.js'

const offset = /* @__PURE__ */ new Matrix4()

/** A group whose matrices are updated only by `refresh`, and not each time that three.js renders the scene. */
class Root extends Group {
  override updateMatrixWorld(): void {}

  refresh(): void {
    for (let i = 0; i < this.children.length; i++) this.children[i].updateMatrixWorld(true)
  }
}

/** One entity's copy of a model that no batch can draw. Geometries and materials are shared. */
export class GltfInstance implements Drawing {
  readonly root = new Root()
  readonly #materials: InstanceMaterials
  readonly #objects: Object3D[]
  readonly #nodes: Map<Object3D, number>
  readonly #links: readonly NodeLink[]
  readonly #allNodes: Int32Array
  readonly #skeletons = new Map<Skeleton, Skeleton>()
  /** Keeps the geometries and textures on the GPU. */
  readonly #model: Shared<Model>
  #morphWeights: readonly MorphWeight[] = []

  constructor(
    private readonly view: View,
    readonly index: number,
    readonly source: GltfSource,
    readonly posed: NodeSkeleton,
  ) {
    this.#model = view.gpu.acquire(source, () => source.build())
    const originals = objectsIn(source.scene)
    const objects = objectsIn(source.scene.clone())
    this.#objects = objects
    for (const [i, original] of originals.entries()) {
      const { skeleton } = original as SkinnedMesh
      if (!skeleton) continue
      const mesh = objects[i] as SkinnedMesh
      mesh.skeleton = this.#copyOfSkeleton(skeleton, originals)
    }
    this.#materials = new InstanceMaterials(view, objects)
    this.#nodes = numberNodes(objects[0], source.outline.skeleton)
    this.#links = linkNodes(source.outline.skeleton, posed)
    this.#allNodes = Int32Array.from(posed.names.keys())

    for (const object of [this.root, ...this.#nodes.keys()]) {
      object.matrixAutoUpdate = false
      object.matrixWorldAutoUpdate = false
    }
    view.root.add(this.root.add(objects[0]))
  }

  setAppearance({ styleOwnerOf, morphWeights }: Appearance): void {
    const { colors, world } = this.view
    const ownerOf = (object: Object3D): number | undefined => styleOwnerOf(this.#nodes.get(object)!)
    // By its layers, since hiding an object would hide the nodes below it too.
    for (const object of this.#nodes.keys()) object.layers.mask = ownerOf(object) === undefined ? 0 : 1
    const color = colors.parse(world.store(MeshRenderer).columns.color[this.index])
    this.#materials.apply(color, (mesh) => ownerOf(mesh) ?? this.index)
    this.#morphWeights = morphWeights
  }

  follow(input: PoseInput, hasNewPose: boolean): void {
    const { poses } = this.view
    const { root, index } = this
    if (root.visible && !hasNewPose && !poses.hasMoved(index)) return
    root.visible = true
    poses.copyMatrix(index, root.matrixWorld.elements)
    const { matrices, values } = input.solve(this.#allNodes)
    for (const [object, node] of this.#nodes) {
      const link = this.#links[node]
      const { matrixWorld } = object
      if (link.node < 0) matrixWorld.identity()
      else toElements(matrices, link.node * MATRIX_SIZE, matrixWorld.elements)
      if (link.offset) matrixWorld.multiply(offset.fromArray(toElements(link.offset, 0, offset.elements)))
      matrixWorld.premultiply(root.matrixWorld)
      const weights = (object as Mesh).morphTargetInfluences
      if (!weights) continue
      for (let i = 0; link.morphAt !== undefined && i < weights.length; i++) weights[i] = values[link.morphAt + i]
      for (const given of this.#morphWeights) if (given.node === node) weights[given.target] = given.weight
    }
    root.refresh()
    this.source.skinBounds.forEach(this.#fitBounds)
  }

  hide(): void {
    this.root.visible = false
  }

  dispose(): void {
    this.root.removeFromParent()
    this.#materials.dispose()
    for (const skeleton of this.#skeletons.values()) skeleton.dispose()
    for (const object of this.#objects) if ('isInstancedMesh' in object) (object as InstancedMesh).dispose()
    this.#model.release()
  }

  /** A cloned mesh still has its original's skeleton, and needs one that is made of this copy's bones. */
  #copyOfSkeleton(skeleton: Skeleton, originals: readonly Object3D[]): Skeleton {
    let copy = this.#skeletons.get(skeleton)
    if (!copy) {
      // A joint that is outside the scene never moves, so the scene's root stands in for it.
      const bones = skeleton.bones.map((bone) => (this.#objects[originals.indexOf(bone)] ?? this.#objects[0]) as Bone)
      copy = new Skeleton(bones, skeleton.boneInverses)
      this.#skeletons.set(skeleton, copy)
    }
    return copy
  }

  readonly #fitBounds = (bounds: SkinBounds, objectIndex: number): void => {
    bounds.fit(this.#objects[objectIndex] as SkinnedMesh)
  }
}
