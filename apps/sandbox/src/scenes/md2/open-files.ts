import { parseMd2, type Md2Model } from 'playset/formats'
import { Box3, Vector3 } from 'three'
import type { Asset, Character } from './characters.js'

/** Real models and skins are a few megabytes at most. */
const MAX_FILE_BYTES = 64 * 1024 * 1024
/** In world units. Monsters, items and props come in every size. */
const FITTED_SIZE = 1.8

const isModel = ({ name }: File): boolean => /\.md2$/i.test(name)
const isImage = ({ name }: File): boolean => /\.(pcx|png|jpe?g|bmp|tga)$/i.test(name)
/** `Players\Ogro\Igdosh.PCX` gives `igdosh`. */
const stemOf = (path: string): string => path.replace(/^.*[\\/]|\.[^.\\/]*$/g, '').toLowerCase()
const named = (files: File[], stems: string[]): File | undefined =>
  stems.map((stem) => files.find(({ name }) => stemOf(name) === stem)).find(Boolean)
const assetOf = (file: File): Asset => ({ name: file.name, url: URL.createObjectURL(file) })

/**
 * Makes a character of some files, named as in a Quake 2 player's folder. Skins or a weapon that come without a body go
 * to `current`. Throws for a bad model, before any object URL is made; the caller revokes those of the result.
 */
export async function openFiles(given: readonly File[], current: Character): Promise<Character> {
  const files = given.filter((file) => isModel(file) || isImage(file)).toSorted((a, b) => a.name.localeCompare(b.name))
  if (files.length === 0) {
    throw new Error(`${given[0].name} is no model or skin. Choose MD2, PCX, PNG, JPEG, BMP or TGA files.`)
  }
  const huge = files.find(({ size }) => size > MAX_FILE_BYTES)
  if (huge) throw new Error(`${huge.name} is over the viewer's limit of 64 MiB.`)

  const [models, images] = [files.filter(isModel), files.filter(isImage)]
  // Beside `weapon.md2`, a player may have one model for each of the game's guns: `w_railgun.md2`.
  const weapons = models.filter(({ name }) => /^(weapon\.|w_)/i.test(name))
  const weapon = named(weapons, ['weapon']) ?? weapons.at(0)
  const body = named(models, ['tris']) ?? models.find((model) => !weapons.includes(model))
  const [bodyModel, weaponModel] = await Promise.all([body && parse(body), weapon && parse(weapon)])

  const bodyStems = bodyModel?.skins.map(stemOf) ?? []
  const weaponStems = [weapon?.name ?? 'weapon', ...(weaponModel?.skins ?? [])].map(stemOf)
  const weaponSkin = named(images, weaponStems)
  // A weapon may share the body's skin. `grunt_i.pcx` is the portrait that goes with `grunt.pcx`.
  const skins = images.filter(
    (image) => bodyStems.includes(stemOf(image.name)) || !/^(weapon\.|w_)|_i\.\w+$/i.test(image.name),
  )
  const first = named(skins, [...bodyStems, stemOf(body?.name ?? '')]) ?? skins.find((skin) => skin !== weaponSkin)
  const added = skins.toSorted((a, b) => Number(b === first) - Number(a === first)).map(assetOf)

  const base: Character = body && bodyModel ? { model: assetOf(body), skins: [], ...framing(bodyModel) } : current
  return {
    ...base,
    skins: [...added, ...base.skins],
    weapon: weapon ? assetOf(weapon) : base.weapon,
    weaponSkin: weaponSkin ? assetOf(weaponSkin) : weapon ? undefined : base.weaponSkin,
  }
}

async function parse(file: File): Promise<Md2Model> {
  return parseMd2(await file.arrayBuffer(), { file: file.name })
}

/** Stands the model's first frame in the middle of the stage, at a standard size. */
function framing(model: Md2Model): Pick<Character, 'height' | 'size' | 'fit'> {
  const positions = model.framePositions(0)
  const box = new Box3()
  const point = new Vector3()
  for (const vertex of model.mesh.vertices) box.expandByPoint(point.fromArray(positions, vertex * 3))
  const extent = box.getSize(new Vector3())
  const { x, y, z } = box.getCenter(point)
  const scale = FITTED_SIZE / (Math.max(...extent) || 1)
  return { height: extent.y * scale, size: FITTED_SIZE, fit: { scale, origin: [x, y - extent.y / 2, z] } }
}
