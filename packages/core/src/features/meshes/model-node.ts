import type { Quat, Vec3 } from '../../engine.js'
import type { ModelPiece } from './select-nodes.js'

/** The props of a `Transform`, to spread into one. */
export interface NodePose {
  /** Where its origin is. */
  readonly position: Readonly<Vec3>
  /** Its rotation. */
  readonly quaternion: Readonly<Quat>
  /** A mirrored node has a negative x. Shear, from an uneven scale above a turned node, is lost. */
  readonly scale: Readonly<Vec3>
}

/** A light of a glTF file, as the props of a `DirectionalLight`, `PointLight` or `SpotLight` that is as bright. */
export type NodeLight =
  | { readonly type: 'directional'; readonly props: LightProps & Aim }
  | { readonly type: 'point'; readonly props: LightProps & Falloff }
  | { readonly type: 'spot'; readonly props: LightProps & Falloff & Aim & Cone }

type LightProps = { readonly color: string; readonly intensity: number }
type Falloff = { readonly distance: number; readonly decay: number }
type Aim = { readonly direction: Readonly<Vec3> }
type Cone = { readonly angle: number; readonly penumbra: number }

/** A camera of a glTF file, as the props of a `Camera`, or of a `Camera2D` if it is orthographic. */
export type NodeCamera =
  | {
      readonly type: 'perspective'
      readonly props: { readonly fov: number; readonly near: number; readonly far: number }
    }
  | { readonly type: 'orthographic'; readonly props: { readonly height: number } }

/** A node of a glTF model: an object in Blender. Its pose is the one at rest, in the space of the model's entity. */
export interface ModelNode extends NodePose {
  /** Unique in its model. A node with no name is `node_0` and so on, and a name that recurs gets `_2`. */
  readonly name: string
  /** Its name in the file, without the number that Blender gives to copies: `Crate` for `Crate.001`. */
  readonly baseName: string
  /** The `name` of the node that it is in, or `undefined` at the top. */
  readonly parent: string | undefined
  /** Its custom properties in Blender, by name, with those of its mesh. */
  readonly extras: Readonly<Record<string, unknown>>
  /** The `name` of a `Part` that stands for it, and so follows the model's clips. */
  readonly part: string
  /** Its light, if it has one. */
  readonly light: NodeLight | undefined
  /** Its camera, if it has one. */
  readonly camera: NodeCamera | undefined
  /** Whether it, or a node below it, has a mesh. An empty has none. */
  readonly hasMesh: boolean
  /** The props of a `MeshRenderer` that draws it with the nodes below it, less those that become entities themselves. */
  readonly mesh: ModelPiece
  /**
   * The props of a `Collider` with the box round those meshes, before bones, morphs and GPU instances. An empty gives the
   * cube that Blender shows for it, from -1 to 1.
   */
  readonly collider: { readonly shape: 'box'; readonly size: Readonly<Vec3>; readonly offset: Readonly<Vec3> }
}

/** The nodes of one model, or of one node of it. */
export interface NodeList {
  readonly src: string
  /** Parents come before their children. */
  readonly nodes: readonly ModelNode[]
  /** A node's pose in the space of one above it. */
  poseIn(ancestor: ModelNode, node: ModelNode): NodePose
}
