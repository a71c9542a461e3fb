import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import { fileError } from '../../base/files/file-error.js'
import { resolveServedPath } from '../../base/files/paths.js'
import type { ObjMesh } from './build-meshes.js'
import { parseMtl, type MtlMaterial } from './parse-mtl.js'
import { parseObj } from './parse-obj.js'

type Read = (url: string) => Promise<Uint8Array>

/** An OBJ model joined with its materials. */
export interface LoadedObj {
  /** Meshes with the same material share one `appearance`. Its `map.url` is joined to the MTL file's URL. */
  meshes: (ObjMesh & { appearance?: MtlMaterial })[]
  /** An error for each MTL file that could not be used. The model can be drawn without them. */
  problems: PlaysetError[]
}

const MAX_LIBRARIES = 256

/** Reads an OBJ file and its MTL libraries. Rejects only if the OBJ itself is missing or broken. */
export async function loadObj(url: string, read: Read): Promise<LoadedObj> {
  const { meshes, materialLibraries } = parseObj(await readFile(url, read, 'Check its URL.'), { file: url })
  const libraryUrls = [...new Set(materialLibraries.map((name) => resolveServedPath(url, name)))]
  const libraries = await Promise.allSettled(
    libraryUrls.slice(0, MAX_LIBRARIES).map((library) => loadLibrary(library, read)),
  )

  const problems = libraries.flatMap((library) =>
    library.status === 'rejected' ? [library.reason as PlaysetError] : [],
  )
  if (libraryUrls.length > MAX_LIBRARIES) {
    const problem = `only ${MAX_LIBRARIES} of its ${libraryUrls.length} material libraries were read. Merge them into fewer MTL files.`
    problems.push(fileError('OBJ_TOO_LARGE', { file: url }, problem))
  }

  const find = materialFinder(libraries.flatMap((library) => (library.status === 'fulfilled' ? library.value : [])))
  return {
    meshes: meshes.map((mesh) => {
      const appearance = find(mesh.material)
      return appearance ? { ...mesh, appearance } : mesh
    }),
    problems,
  }
}

async function loadLibrary(url: string, read: Read): Promise<MtlMaterial[]> {
  const bytes = await readFile(url, read, 'Put it there, or remove the "mtllib" line from the model.')
  const materials = parseMtl(bytes, { file: url })
  for (const { map } of materials) if (map) map.url = resolveServedPath(url, map.url)
  return materials
}

async function readFile(url: string, read: Read, fix: string): Promise<Uint8Array> {
  try {
    return await read(url)
  } catch (cause) {
    if (cause instanceof PlaysetError) throw cause
    throw fileError('ASSET_FAILED', { file: url }, `the file could not be read (${messageOf(cause)}). ${fix}`, {
      cause,
    })
  }
}

/** Looks materials up by name. The first definition wins, and an exact match wins over one in another letter case. */
function materialFinder(materials: MtlMaterial[]): (name: string) => MtlMaterial | undefined {
  const lastFirst = materials.toReversed()
  const exact = new Map(lastFirst.map((material) => [material.name, material]))
  const caseless = new Map(lastFirst.map((material) => [material.name.toLowerCase(), material]))
  return (name) => exact.get(name) ?? caseless.get(name.toLowerCase())
}
