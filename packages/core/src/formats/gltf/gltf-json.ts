/** The JSON of a glTF 2.0 file. Only the members that Playset reads are typed; the others are there too. */
export interface GltfJson {
  readonly asset: { readonly version: string }
  readonly extensionsUsed?: readonly string[]
  readonly extensionsRequired?: readonly string[]
  readonly scene?: number
  readonly scenes?: readonly { readonly nodes?: readonly number[] }[]
  readonly nodes?: readonly GltfNode[]
  readonly meshes?: readonly GltfMesh[]
  readonly skins?: readonly { readonly joints?: readonly number[]; readonly inverseBindMatrices?: number }[]
  readonly animations?: readonly GltfAnimation[]
  readonly materials?: readonly object[]
  readonly textures?: readonly {
    readonly source?: number
    readonly extensions?: { readonly KHR_texture_basisu?: { readonly source?: number } }
  }[]
  readonly cameras?: readonly GltfCamera[]
  readonly images?: readonly { readonly name?: string; readonly uri?: string; readonly bufferView?: number }[]
  readonly accessors?: readonly GltfAccessor[]
  readonly bufferViews?: readonly GltfBufferView[]
  readonly buffers?: readonly { readonly uri?: string; readonly byteLength: number }[]
  readonly extensions?: {
    readonly KHR_lights_punctual?: { readonly lights?: readonly GltfLight[] }
    readonly KHR_materials_variants?: { readonly variants?: readonly { readonly name?: string }[] }
  }
}

/** A camera, which looks down its node's -Z. `yfov` is in radians, and `ymag` is half the height of the view. */
export interface GltfCamera {
  readonly type: string
  readonly perspective?: { readonly yfov: number; readonly znear: number; readonly zfar?: number }
  readonly orthographic?: { readonly ymag: number; readonly znear: number; readonly zfar: number }
}

/** A light, which shines down its node's -Z. `color` is linear. `intensity` is in lux if it is directional, else in candela. */
export interface GltfLight {
  readonly type: string
  readonly color?: readonly number[]
  readonly intensity?: number
  readonly range?: number
  readonly spot?: { readonly innerConeAngle?: number; readonly outerConeAngle?: number }
}

/** One node of a scene, placed by either `matrix` or the three members after it. */
export interface GltfNode {
  readonly name?: string
  readonly children?: readonly number[]
  readonly mesh?: number
  readonly skin?: number
  readonly camera?: number
  readonly matrix?: readonly number[]
  readonly translation?: readonly number[]
  readonly rotation?: readonly number[]
  readonly scale?: readonly number[]
  readonly weights?: readonly number[]
  readonly extras?: unknown
  readonly extensions?: {
    readonly KHR_lights_punctual?: { readonly light: number }
    readonly EXT_mesh_gpu_instancing?: { readonly attributes?: Readonly<Record<string, number>> }
  }
}

/** A shape that nodes show. `weights` are those of its morph targets, unless the node has its own. */
export interface GltfMesh {
  readonly primitives?: readonly GltfPrimitive[]
  readonly weights?: readonly number[]
  readonly extras?: { readonly targetNames?: readonly string[] }
}

/** The part of a mesh that has one material. */
export interface GltfPrimitive {
  readonly attributes: Readonly<Record<string, number>>
  readonly targets?: readonly Readonly<Record<string, number>>[]
  readonly indices?: number
  readonly material?: number
  readonly mode?: number
  readonly extensions?: {
    readonly KHR_draco_mesh_compression?: GltfDracoData
    readonly KHR_materials_variants?: { readonly mappings?: readonly GltfVariantMapping[] }
  }
}

/** The material that a primitive has in some of the file's variants. */
export interface GltfVariantMapping {
  readonly material: number
  readonly variants: readonly number[]
}

/** Where a primitive's compressed bytes are, and the id that each attribute has in them. */
export interface GltfDracoData {
  readonly bufferView: number
  readonly attributes: Readonly<Record<string, number>>
}

/** One clip: each channel plays a sampler's keys on one property of a node. */
export interface GltfAnimation {
  readonly name?: string
  readonly channels?: readonly {
    readonly sampler: number
    readonly target: { readonly node?: number; readonly path: string }
  }[]
  readonly samplers: readonly { readonly input: number; readonly output: number; readonly interpolation?: string }[]
}

/** Where a list of numbers is stored, and as what type. */
export interface GltfNumbers {
  readonly bufferView?: number
  readonly byteOffset?: number
  readonly componentType: number
  readonly normalized?: boolean
}

/** A list of scalars, vectors or matrices. */
export interface GltfAccessor extends GltfNumbers {
  readonly type: string
  readonly count: number
  readonly min?: readonly number[]
  readonly max?: readonly number[]
  readonly sparse?: {
    readonly count: number
    readonly indices: GltfNumbers
    readonly values: { readonly bufferView: number; readonly byteOffset?: number }
  }
}

/** A range of bytes in a buffer. */
export interface GltfByteRange {
  readonly buffer: number
  readonly byteOffset?: number
  readonly byteLength: number
}

/** A range that meshopt has compressed, which unpacks to `count` items of `byteStride` bytes. */
export interface GltfMeshoptRange extends GltfByteRange {
  readonly count: number
  readonly byteStride: number
  readonly mode: string
  readonly filter?: string
}

/** A range that accessors and images refer to. */
export interface GltfBufferView extends GltfByteRange {
  readonly byteStride?: number
  readonly extensions?: {
    readonly EXT_meshopt_compression?: GltfMeshoptRange
    readonly KHR_meshopt_compression?: GltfMeshoptRange
  }
}
