import { Texture, type Object3D } from 'three'
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { GLTFLoader, type GLTF, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { fileError, messageOf, type LoadContext } from '#core'
import type { GltfData, GltfFile, GltfJson } from '#core/formats.js'
import { imageAsset, type Image } from '../../../engine.js'

/**
 * Has three.js's loader build a file's scene, without requests of its own. Each object's `userData.part` is its node's
 * name, and a node's own object has the node's index in `userData.gltfNode`. Decoded images are added to `images`.
 */
export async function readScene(data: GltfData, context: LoadContext, images: Image[]): Promise<GLTF> {
  const { json, nodeNames } = data.file
  const loader = new GLTFLoader().register((parser) => createReadingPlugin(parser, data, context, images))
  if (usesMeshopt(json)) {
    const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js')
    loader.setMeshoptDecoder(MeshoptDecoder)
  }
  const draco = await dracoLoaderFor(json)
  if (draco) loader.setDRACOLoader(draco)
  try {
    const gltf = await loader.parseAsync(JSON.stringify(sceneAlone(data.file)), '')
    gltf.scene.traverse((object) => restoreName(object, nodeNames))
    return gltf
  } finally {
    draco?.dispose()
  }
}

/** Makes a parser read through `data`. Plug-ins have no hook for buffers or images, so it replaces the two methods. */
function createReadingPlugin(
  parser: GLTFParser,
  data: GltfData,
  context: LoadContext,
  images: Image[],
): GLTFLoaderPlugin {
  const { json } = data.file
  const loading = new Map<number, Promise<Image>>()
  parser.loadBuffer = async (index) => new Uint8Array(await data.buffer(index)).buffer
  parser.loadImageSource = async (index) => {
    if (!loading.has(index)) loading.set(index, readImage(index, parser, data, context))
    const image = await loading.get(index)!
    if (!images.includes(image)) images.push(image)
    return Object.assign(new Texture(image.bitmap), { anisotropy: 4, needsUpdate: true })
  }

  // The parser throws on a texture whose image only an unknown extension names. It accepts `null` for one it must skip.
  async function loadTexture(index: number): Promise<Texture | null> {
    const source = json.textures?.[index]?.source
    return source !== undefined && json.images?.[source] ? parser.loadTexture(index) : null
  }
  return { name: 'playset', loadTexture } as GLTFLoaderPlugin
}

/**
 * The file without its other scenes, cameras, lights and clips. three.js changes names that recur or have punctuation,
 * so each node is named by its index, for `restoreName` to look up.
 */
function sceneAlone({ json, rootNodes }: GltfFile): object {
  const nodes = (json.nodes ?? []).map((node, index) => ({
    ...node,
    name: `node${index}`,
    camera: undefined,
    extras: undefined,
    extensions: { ...node.extensions, KHR_lights_punctual: undefined },
  }))
  const meshes = (json.meshes ?? []).map((mesh) => ({ ...mesh, name: undefined }))
  return { ...json, nodes, meshes, scene: 0, scenes: [{ nodes: rootNodes }], cameras: [], animations: [] }
}

/** An object that has no name in the file belongs to its parent's part. */
function restoreName(object: Object3D, nodeNames: GltfFile['nodeNames']): void {
  const match = /^node(\d+)$/.exec(object.name)
  const gltfNode = match ? Number(match[1]) : undefined
  object.name = gltfNode === undefined ? '' : (nodeNames.get(gltfNode) ?? '')
  object.userData = { part: object.name || object.parent?.userData.part, gltfNode }
}

function usesMeshopt({ bufferViews }: GltfJson): boolean {
  return !!bufferViews?.some(
    ({ extensions }) => extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression,
  )
}

async function dracoLoaderFor(json: GltfJson): Promise<DRACOLoader | undefined> {
  if (!json.extensionsUsed?.includes('KHR_draco_mesh_compression')) return undefined
  const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js')
  // The decoder needs a worker. Where there is none, as in Node, nothing is drawn, so the meshes are not decoded.
  if (typeof Worker === 'undefined') {
    const primitives = (json.meshes ?? []).flatMap((mesh) => mesh.primitives ?? [])
    for (const { extensions } of primitives) delete extensions?.KHR_draco_mesh_compression
  }
  return new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG)
}

/** An image that fails is reported, and three.js then leaves its texture out. */
async function readImage(index: number, parser: GLTFParser, data: GltfData, context: LoadContext): Promise<Image> {
  const { url: file, json } = data.file
  const { uri, bufferView, name } = json.images![index]
  const url = data.urlOf(uri)
  const label = url ?? String(name ?? index)
  try {
    const bytes =
      uri === undefined
        ? new Uint8Array(await parser.getDependency('bufferView', bufferView!))
        : await data.readUri(uri)
    return await imageAsset.load(label, { ...context, read: async () => bytes })
  } catch (cause) {
    const fix = url ? 'Put it there, or export one .glb.' : 'Export the model again.'
    const problem = `its texture ${label} could not be loaded (${messageOf(cause)}). ${fix}`
    context.report(fileError('ASSET_FAILED', { file }, problem, { url: url ?? file, cause }))
    throw cause
  }
}
