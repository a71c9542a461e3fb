import { Texture } from 'three'
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { GLTFLoader, type GLTF, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { fileError, messageOf, type LoadContext } from '#core'
import { DRACO, listIn, meshoptOf, nodeNames, rootNodes, type GltfData, type GltfJson } from '#core/formats.js'
import { imageAsset, type Image } from '../../../engine.js'

/**
 * Has three's loader make a file's scene, with no request of its own. Each object's `userData.part` is its node's name,
 * and a node's own object has its index in `userData.gltfNode`. Decoded images are added to `images`.
 */
export async function readScene(data: GltfData, context: LoadContext, images: Image[]): Promise<GLTF> {
  const { json } = data.file
  const loader = new GLTFLoader().register((parser) => {
    parser.loadBuffer = async (index) => new Uint8Array(await data.buffer(index)).buffer
    const loading = new Map<number, Promise<Image>>()
    parser.loadImageSource = async (index) => {
      if (!loading.has(index)) loading.set(index, readImage(index, parser, data, context))
      const image = await loading.get(index)!
      if (!images.includes(image)) images.push(image)
      return Object.assign(new Texture(image.bitmap), { anisotropy: 4, needsUpdate: true })
    }
    // three's own would look into an image that only an unknown extension names.
    const loadTexture = async (index: number): Promise<Texture | null> =>
      json['images']?.[json['textures']?.[index]?.['source']] ? parser.loadTexture(index) : null
    return { name: 'playset', loadTexture } as { name: string }
  })
  if (listIn(json, 'bufferViews').some(meshoptOf)) {
    loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder)
  }
  const draco = await dracoLoaderFor(json)
  if (draco) loader.setDRACOLoader(draco)
  try {
    const gltf = await loader.parseAsync(JSON.stringify(sceneAlone(json)), '')
    const names = nodeNames(json)
    gltf.scene.traverse((object) => {
      const node = /^node(\d+)$/.exec(object.name)?.[1]
      const part = (node && names.get(Number(node))) || object.parent?.userData['part']
      object.name = node ? (names.get(Number(node)) ?? '') : ''
      object.userData = { ['part']: part, ['gltfNode']: node && Number(node) }
    })
    return gltf
  } finally {
    draco?.dispose()
  }
}

/** The file without its other scenes, cameras, lights and clips, and with names that three leaves as they are. */
function sceneAlone(json: GltfJson): GltfJson {
  const nodes = listIn(json, 'nodes').map((node, index) => ({
    ...node,
    ['name']: `node${index}`,
    ['camera']: undefined,
    ['extras']: undefined,
    ['extensions']: { ...node['extensions'], ['KHR_lights_punctual']: undefined },
  }))
  return {
    ...json,
    ['nodes']: nodes,
    ['meshes']: listIn(json, 'meshes').map((mesh) => ({ ...mesh, ['name']: undefined })),
    ['scene']: 0,
    ['scenes']: [{ ['nodes']: rootNodes(json) }],
    ['cameras']: [],
    ['animations']: [],
  }
}

async function dracoLoaderFor(json: GltfJson): Promise<DRACOLoader | undefined> {
  if (!json['extensionsUsed']?.includes(DRACO)) return undefined
  const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js')
  const loader = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG)
  if (typeof Worker !== 'undefined') return loader
  // Where nothing can draw, as in Node, the meshes stay packed.
  for (const mesh of listIn(json, 'meshes')) {
    for (const primitive of listIn(mesh, 'primitives')) delete primitive['extensions']?.[DRACO]
  }
  return loader
}

/** One that fails is reported, and three then does without it. */
async function readImage(index: number, parser: GLTFParser, data: GltfData, context: LoadContext): Promise<Image> {
  const { url: file, json } = data.file
  const { ['uri']: uri, ['bufferView']: view, ['name']: name } = json['images'][index]
  const url = data.urlOf(uri)
  const label = url ?? String(name ?? index)
  try {
    const bytes =
      uri === undefined ? new Uint8Array(await parser.getDependency('bufferView', view)) : await data.readUri(uri)
    return await imageAsset.load(label, { ...context, read: async () => bytes })
  } catch (cause) {
    const fix = url ? 'Put it there, or export one .glb.' : 'Export the model again.'
    const problem = `its texture ${label} could not be loaded (${messageOf(cause)}). ${fix}`
    context.report(fileError('ASSET_FAILED', { file }, problem, { url: url ?? file, cause }))
    throw cause
  }
}
