import { baseName, extensionOf, resolvePath, type AssetType, type Md2Model } from '#core'
import { imageAsset, type Image } from '../assets/image-asset.js'

const EXTENSIONS = ['pcx', 'png', 'jpg', 'tga', 'bmp']

/** Listed paths name folders of another game, and the file has often been renamed in case, or converted. */
function namesToTry(listed: string): string[] {
  const name = baseName(listed)
  const extension = extensionOf(name)
  const stem = extension ? name.slice(0, -extension.length - 1) : name
  const recased = extension ? [name.toLowerCase(), `${stem}.${extension}`, `${stem}.${extension.toUpperCase()}`] : []
  const converted = [stem, stem.toLowerCase()].flatMap((each) => EXTENSIONS.map((other) => `${each}.${other}`))
  return stem ? [...new Set([name, ...recased, ...converted])] : []
}

const types = /* @__PURE__ */ new WeakMap<Md2Model, AssetType<Image | null>>()

/** The first skin that a model lists, looked for beside the model's URL. `null`, with one warning, if there is none. */
export function listedSkinAsset(model: Md2Model): AssetType<Image | null> {
  const type = types.get(model) ?? {
    name: 'skin',
    async load(url, context) {
      const listed = model.skins.find((skin) => skin !== '')
      for (const name of listed ? namesToTry(listed) : []) {
        const image = await imageAsset.load(resolvePath(url, encodeURI(name)), context).catch(() => undefined)
        if (image) return image
      }
      const cause = listed ? `lists the skin "${listed}", which is not beside it` : 'lists no skin'
      console.warn(
        `Playset: ${url} ${cause}, so it is drawn in a neutral colour. Give it one with "skin" or "weaponSkin".`,
      )
      return null
    },
    dispose: (image) => (image ? imageAsset.dispose!(image) : undefined),
  }
  types.set(model, type)
  return type
}
