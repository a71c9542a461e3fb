import { decodeTextFile } from '../../base/files/decode-text-file.js'
import type { ParseOptions } from '../../base/files/file-error.js'
import { buildMeshes, type ObjMesh } from './build-meshes.js'
import { completeNormals } from './complete-normals.js'
import { readObj } from './read-obj.js'
import { Scanner } from './scanner.js'

/** The surfaces of an OBJ file. */
export interface ObjModel {
  /** One for each pair of name and material, in order of their first face. Never empty. */
  meshes: ObjMesh[]
  /** The MTL files that it names, as written. */
  materialLibraries: string[]
}

/** Parses a Wavefront OBJ file into indexed triangles. Throws a `PlaysetError` that names the line at fault. */
export function parseObj(bytes: Uint8Array | ArrayBuffer, { file }: ParseOptions = {}): ObjModel {
  const source = readObj(new Scanner(decodeTextFile(bytes, 'OBJ', file), 'OBJ', file))
  completeNormals(source)
  return { meshes: buildMeshes(source), materialLibraries: [...source.materialLibraries] }
}
