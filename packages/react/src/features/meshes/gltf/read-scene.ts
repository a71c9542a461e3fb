import { BufferAttribute, BufferGeometry, Texture, type Object3D } from 'three'
import { GLTFLoader, type GLTF, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { fileError, messageOf, type LoadContext } from '#core'
import { imageFormatOf, type GltfData, type GltfFile } from '#core/formats.js'
import { decodeCompressedTexture, imageAsset, type Image } from '../../../engine.js'

const DRACO = 'KHR_draco_mesh_compression'
const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness'

/**
 * Has three.js's loader build a file's scene, without requests of its own. Each object's `userData.part` is its node's
 * name, and a node's own object has the node's index in `userData.gltfNode`. A primitive has its materials
 * by variant in `userData.variantMappings`. Decoded images are added to `images`.
 */
export async function readScene(data: GltfData, context: LoadContext, images: Image[]): Promise<GLTF> {
  const loader = new GLTFLoader().register((parser) => createReadingPlugin(parser, data, context, images))
  const { extensionsUsed, extensionsRequired } = data.file.json
  if (extensionsUsed?.includes(SPECULAR_GLOSSINESS)) {
    const { createSpecularGlossinessPlugin } = await import('./specular-glossiness.js')
    const isRequiring = extensionsRequired?.includes(SPECULAR_GLOSSINESS) ?? false
    loader.register((parser) => createSpecularGlossinessPlugin(parser, isRequiring, images))
  }
  const gltf = await loader.parseAsync(JSON.stringify(sceneAlone(data.file)), '')
  gltf.scene.traverse((object) => restoreName(object, data.file.nodeNames))
  return gltf
}

/** Makes a parser read through `data`. Plug-ins have no hook for accessors or images, so it replaces those methods. */
function createReadingPlugin(
  parser: GLTFParser,
  data: GltfData,
  context: LoadContext,
  images: Image[],
): GLTFLoaderPlugin {
  const { json } = data.file
  const loading = new Map<number, Promise<Texture>>()
  // A KTX2 image that has a plain one to fall back on may fail without a word.
  const optional = new Set(
    json.textures?.map((texture) =>
      texture?.source === undefined ? undefined : texture.extensions?.KHR_texture_basisu?.source,
    ),
  )
  parser.loadBufferView = async (index) => new Uint8Array(await data.bufferView(index)).buffer
  parser.loadImageSource = async (index) => {
    if (!loading.has(index)) {
      const isOptional = optional.has(index) && !json.textures!.some((texture) => texture?.source === index)
      loading.set(index, readImage(index, data, isOptional ? { ...context, report() {} } : context, images))
    }
    return Object.assign((await loading.get(index)!).clone(), { anisotropy: 4, needsUpdate: true })
  }

  // The parser throws on a texture whose image only an unknown extension names. It accepts `null` for one it must skip.
  async function loadTexture(index: number): Promise<Texture | null> {
    const { source, extensions } = json.textures?.[index] ?? {}
    for (const image of [extensions?.KHR_texture_basisu?.source, source]) {
      if (image === undefined || !json.images?.[image]) continue
      const texture = await parser.loadTextureImage(index, image, parser.textureLoader)
      if (texture) return texture
    }
    return null
  }
  return { name: 'playset', loadTexture, beforeRoot: async () => shareDracoData(parser, data) } as GLTFLoaderPlugin
}

/**
 * The file without its other scenes, cameras, lights and clips, and with nothing that asks for a decoder. three.js changes
 * names that recur or have punctuation, so each node is named by its index, for `restoreName` to look up.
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
  const bufferViews = json.bufferViews?.map((view) => ({ ...view, extensions: undefined }))
  const extensionsUsed = json.extensionsUsed?.filter((name) => name !== DRACO)
  const plain = { bufferViews, extensionsUsed, extensionsRequired: [] }
  return { ...json, ...plain, nodes, meshes, scene: 0, scenes: [{ nodes: rootNodes }], cameras: [], animations: [] }
}

/** An object that has no name in the file belongs to its parent's part. */
function restoreName(object: Object3D, nodeNames: GltfFile['nodeNames']): void {
  const match = /^node(\d+)$/.exec(object.name)
  const gltfNode = match ? Number(match[1]) : undefined
  object.name = gltfNode === undefined ? '' : (nodeNames.get(gltfNode) ?? '')
  const variantMappings: unknown = object.userData.gltfExtensions?.KHR_materials_variants?.mappings
  object.userData = { part: object.name || object.parent?.userData.part, gltfNode, variantMappings }
}

/** Gives a parser the Draco data that `data` has decoded, which colliders use too. */
function shareDracoData(parser: GLTFParser, data: GltfData): void {
  const loadAccessor = parser.loadAccessor.bind(parser)
  parser.loadAccessor = async (index) => {
    const values = await data.decodedNumbers(index)
    if (!values) return loadAccessor(index)
    const { type, normalized } = data.file.json.accessors![index]
    // It is a copy, since three.js normalizes skin weights in place.
    return new BufferAttribute(values.slice(), type === 'SCALAR' ? 1 : Number(type.at(-1)), normalized)
  }
  // The parser adds the attributes to this geometry from their accessors.
  async function decodePrimitive(primitive: Parameters<GltfData['decoded']>[0]): Promise<BufferGeometry> {
    const { indices } = (await data.decoded(primitive))!
    return new BufferGeometry().setIndex(indices ? new BufferAttribute(indices, 1) : null)
  }
  parser.extensions[DRACO] = { decodePrimitive }
}

/** An image that fails is reported, and three.js then leaves its texture out. */
async function readImage(index: number, data: GltfData, context: LoadContext, images: Image[]): Promise<Texture> {
  const { url: file, json } = data.file
  const { uri, bufferView, name } = json.images![index]
  const url = data.urlOf(uri)
  const label = url ?? String(name ?? index)
  try {
    const bytes = uri === undefined ? (await data.bufferView(bufferView!)).slice() : await data.readUri(uri)
    if (imageFormatOf(bytes) === 'KTX2') return (await decodeCompressedTexture(bytes, label)) ?? new Texture()
    const image = await imageAsset.load(label, { ...context, read: async () => bytes })
    images.push(image)
    return new Texture(image.bitmap)
  } catch (cause) {
    const fix = url ? 'Put it there, or export one .glb.' : 'Export the model again.'
    const problem = `its texture ${label} could not be loaded (${messageOf(cause)}). ${fix}`
    context.report(fileError('ASSET_FAILED', { file }, problem, { url: url ?? file, cause }))
    throw cause
  }
}
