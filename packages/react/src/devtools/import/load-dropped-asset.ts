import { Box3, Vector3 } from 'three'
import { loadError, md2Asset, type AssetType, type ComponentEntry, type LoadContext } from '#core'
import { TileGrid } from '#core/features/tile-maps/grid.js'
import { mapAsset } from '#core/features/tile-maps/map-asset.js'
import { extentOf } from '#core/features/tile-maps/map-extent.js'
import type { Md2Model } from '#core/formats.js'
import { Animator } from '../../bindings/index.js'
import { Md2Character } from '../../features/md2/index.js'
import type { GltfSource } from '../../features/meshes/gltf/gltf-source.js'
import { MeshRenderer, modelAsset, type ModelSource } from '../../features/meshes/index.js'
import { Sprite } from '../../features/sprites/index.js'
import { TileMap } from '../../features/tile-maps/index.js'
import { imageAsset } from '../../render/images/image-asset.js'
import type { DropFolder } from './drop-folder.js'
import { normalizedName, folderOf, isImage, isMap, isMd2, isModel, nameOf, stemOf } from './file-names.js'

/** A dropped model, map or image that is known to load. */
export interface DroppedAsset {
  readonly name: string
  readonly entries: readonly ComponentEntry[]
  /** The bounds, in its entity's local space. */
  readonly box: Box3
  readonly isSprite: boolean
}

/** The files of a drop, and the way to load them. */
export interface DropContext extends Omit<LoadContext, 'load'> {
  readonly folder: DropFolder
  readonly paths: readonly string[]
}

/** If a model is dropped in several formats, the earliest of these is used. */
const PREFERRED = ['glb', 'gltf', 'md2', 'obj']
const rankOf = (path: string): number => PREFERRED.indexOf(path.split('.').pop()!.toLowerCase())

/** Beside `weapon.md2`, a player may have one model for each of the game's guns: `w_railgun.md2`. */
const isWeapon = (path: string): boolean => /^(weapon\.|w_)/i.test(nameOf(path))

/** The files that become entities: the models, or else the maps, or else the images. */
export function mainFiles(paths: readonly string[]): string[] {
  const models = paths.filter(isModel)
  // LDtk keeps copies of a project in a folder of backups.
  const maps = paths.filter((path) => isMap(path) && !/(^|\/)backups\//.test(path))
  if (models.length === 0) return maps.length > 0 ? maps : paths.filter(isImage)
  const bodyFolders = new Set(models.filter((path) => isMd2(path) && !isWeapon(path)).map(folderOf))
  const byStem = new Map<string, string>()
  for (const path of models) {
    if (isMd2(path) && isWeapon(path) && bodyFolders.has(folderOf(path))) continue
    const stem = normalizedName(folderOf(path) + stemOf(path))
    if (!byStem.has(stem) || rankOf(path) < rankOf(byStem.get(stem)!)) byStem.set(stem, path)
  }
  return [...byStem.values()]
}

/** Loads a file with all that it names, apart from any world. Rejects if it cannot be shown. */
export async function loadDroppedAsset(path: string, context: DropContext): Promise<DroppedAsset> {
  const src = context.folder.urlOf(path)
  if (isMd2(path)) return loadCharacter(path, context)
  const name = stemOf(path)
  if (isMap(path)) {
    const { minX, minY, maxX, maxY } = await loadAndMeasure(mapAsset, src, context, ({ map }) =>
      extentOf(new TileGrid(map)),
    )
    const box = new Box3(new Vector3(minX, minY, 0), new Vector3(maxX, maxY, 0))
    return { name, entries: [[TileMap, { src }]], box, isSprite: true }
  }
  if (isImage(path)) {
    const size = await loadAndMeasure(
      imageAsset,
      src,
      context,
      ({ bitmap }) => new Vector3(bitmap?.width, bitmap?.height),
    )
    return {
      name,
      entries: [[Sprite, { src }]],
      box: new Box3().setFromCenterAndSize(new Vector3(), size),
      isSprite: true,
    }
  }
  const { box, hasClips } = await loadAndMeasure(modelAsset, src, context, (source: ModelSource | GltfSource) => ({
    box: modelBox(source),
    hasClips: 'scene' in source && source.outline.clips.own.size > 0,
  }))
  const model: ComponentEntry = [MeshRenderer, { src }]
  // With an Animator, its clips can be tried in the inspector.
  return { name, entries: hasClips ? [model, Animator] : [model], box, isSprite: false }
}

function modelBox(source: ModelSource | GltfSource): Box3 {
  const box = new Box3()
  if ('scene' in source) {
    source.scene.updateMatrixWorld(true)
    return box.setFromObject(source.scene, true)
  }
  const model = source.build()
  for (const { geometry } of model.parts) {
    geometry.computeBoundingBox()
    box.union(geometry.boundingBox!)
  }
  model.dispose()
  return box
}

async function loadAndMeasure<Value, Result>(
  type: AssetType<Value>,
  url: string,
  { read, report }: DropContext,
  measure: (value: Value) => Result,
): Promise<Result> {
  const context: LoadContext = { read, report, load: (other, otherUrl) => other.load(otherUrl, context) }
  const value = await type.load(url, context).catch((thrown: unknown) => {
    throw loadError(type.name, url, thrown)
  })
  try {
    return measure(value)
  } finally {
    type.dispose?.(value)
  }
}

/** Finds skins and a weapon by the names that the model lists, and else by those of a Quake 2 player's folder. */
async function loadCharacter(path: string, context: DropContext): Promise<DroppedAsset> {
  const { folder, paths } = context
  const parse = (file: string): Promise<Md2Model> =>
    loadAndMeasure(md2Asset, folder.urlOf(file), context, (model) => model)
  const beside = paths.filter((other) => folderOf(other) === folderOf(path))
  const images = [...new Set([...beside, ...paths])].filter(isImage)
  const weapons = isWeapon(path) ? [] : beside.filter((other) => isMd2(other) && isWeapon(other))
  const weapon = findByStem(weapons, ['weapon']) ?? weapons.at(0)

  const body = await parse(path)
  const weaponSkin = weapon && findByStem(images, [weapon, ...(await parse(weapon)).skins])
  // `grunt_i.pcx` is the portrait that goes with `grunt.pcx`.
  const plain = images.filter((image) => !isWeapon(image) && !/_i$/i.test(stemOf(image)))
  const skin = findByStem(images, [...body.skins, path]) ?? plain.find((image) => beside.includes(image)) ?? plain.at(0)
  for (const image of [skin, weaponSkin])
    if (image) await loadAndMeasure(imageAsset, folder.urlOf(image), context, () => {})

  const files = Object.entries({ src: path, skin, weapon, weaponSkin })
  const values = Object.fromEntries(files.flatMap(([field, file]) => (file ? [[field, folder.urlOf(file)]] : [])))
  // Every Quake model is `tris.md2`, in a folder that has its name.
  const isAnonymous = normalizedName(stemOf(path)) === 'tris'
  const name = (isAnonymous && (nameOf(folderOf(path).slice(0, -1)) || stemOf(skin ?? ''))) || stemOf(path)
  return { name, entries: [[Md2Character, values]], box: standingBox(body), isSprite: false }
}

function findByStem(paths: readonly string[], names: readonly string[]): string | undefined {
  return names
    .map((name) => paths.find((path) => normalizedName(stemOf(path)) === normalizedName(stemOf(name))))
    .find(Boolean)
}

/** The bounds of the model's first frame, as a default `Md2Character` draws it. */
function standingBox(model: Md2Model): Box3 {
  const positions = model.framePositions(0)
  const box = new Box3()
  const point = new Vector3()
  for (const vertex of model.mesh.vertices) box.expandByPoint(point.fromArray(positions, vertex * 3))
  box.translate(point.set(0, -box.min.y, 0))
  box.min.multiplyScalar(Md2Character.schema.scale)
  box.max.multiplyScalar(Md2Character.schema.scale)
  return box
}
