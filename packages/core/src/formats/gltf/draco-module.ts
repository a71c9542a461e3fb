// Google's Draco decoder, with its WebAssembly inside it. `draco3d` is made for Node and asks for `node:fs`, which some
// bundlers refuse, so the package's build turns this module into one that imports nothing. See `scripts/build-draco.mjs`.

// @ts-expect-error -- The package has no types.
import createDecoderModule from 'draco3d/draco_decoder_nodejs.js'
import wasmUrl from 'draco3d/draco_decoder.wasm?url&inline'

/** An object in the decoder's memory, which `destroy` frees. */
export interface DracoObject {
  readonly ptr: number
}

export interface DracoGeometry extends DracoObject {
  num_points(): number
  /** Only a mesh has it. */
  num_faces(): number
}

export interface DracoAttribute extends DracoObject {
  num_components(): number
}

interface DracoStatus {
  ok(): boolean
  error_msg(): string
}

export interface DracoDecoder extends DracoObject {
  GetEncodedGeometryType(bytes: Int8Array): number
  DecodeArrayToMesh(bytes: Int8Array, length: number, into: DracoGeometry): DracoStatus
  DecodeArrayToPointCloud(bytes: Int8Array, length: number, into: DracoGeometry): DracoStatus
  GetAttributeByUniqueId(geometry: DracoGeometry, id: number): DracoAttribute
  GetTrianglesUInt32Array(geometry: DracoGeometry, byteLength: number, at: number): boolean
  GetAttributeDataArrayForAllPoints(
    geometry: DracoGeometry,
    attribute: DracoAttribute,
    type: number,
    byteLength: number,
    at: number,
  ): boolean
}

export type DracoTypeName = `DT_${'INT8' | 'UINT8' | 'INT16' | 'UINT16' | 'UINT32' | 'FLOAT32'}`

/** The part of the decoder's interface that Playset uses. */
export interface Draco extends Readonly<Record<DracoTypeName | 'POINT_CLOUD', number>> {
  readonly Decoder: new () => DracoDecoder
  readonly Mesh: new () => DracoGeometry
  readonly PointCloud: new () => DracoGeometry
  readonly HEAPF32: Float32Array<ArrayBuffer>
  _malloc(byteLength: number): number
  _free(at: number): void
  destroy(object: DracoObject): void
}

/** Starts a decoder. */
export async function createDraco(): Promise<Draco> {
  const text = atob(wasmUrl.split(',')[1])
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  const module = await WebAssembly.compile(bytes)
  return new Promise((resolve, reject) => {
    function instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): void {
      WebAssembly.instantiate(module, imports).then(use, reject)
    }
    createDecoderModule({ instantiateWasm }).then(resolve, reject)
  })
}
