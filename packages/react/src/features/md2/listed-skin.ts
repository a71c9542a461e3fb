import { baseName, extensionOf, resolveServedPath, type AssetType } from '#core'
import type { Md2Model } from '#core/formats.js'
import { findImage, imageAsset, type Image } from '../../engine.js'

const EXTENSIONS = ['pcx', 'png', 'jpg', 'tga', 'bmp']

/** Listed paths name folders of another game, and the file has often been renamed in case, or converted. */
function namesToTry(listed: string): string[] {
  const name = baseName(listed)
  const extension = extensionOf(name)
  const stem = extension ? name.slice(0, -extension.length - 1) : name
  const recased = extension ? [name.toLowerCase(), `${stem}.${extension}`, `${stem}.${extension.toUpperCase()}`] : []
  const converted = [stem, stem.toLowerCase()].flatMap((each) => EXTENSIONS.map((other) => `${each}.${other}`))
  return stem ? [name, ...recased, ...converted] : []
}

/** What `listedSkinAsset` takes in place of a URL: the model's own, and the first skin that it lists. */
export function listedSkinKey(url: string, model: Md2Model): string {
  return JSON.stringify([url, model.skins.find((skin) => skin !== '') ?? ''])
}

/** The skin that a model lists, looked for beside it. `null`, with one warning, if there is none. */
export const listedSkinAsset: AssetType<Image | null> = {
  name: 'skin',
  async load(key, context) {
    const [url, listed] = JSON.parse(key) as [string, string]
    // A dropped or inlined file is in no folder.
    const names = /^(blob|data):/.test(url) ? [] : namesToTry(listed)
    const urls = names.map((name) => resolveServedPath(url, name))
    const { image, damage } = await findImage(urls, context)
    if (image) return image
    let cause = listed ? `lists the skin "${listed}", but no readable image of that name is beside it` : 'lists no skin'
    if (damage) cause = `lists a skin that cannot be read (${damage.message})`
    console.warn(
      `Playset: ${url} ${cause}, so it is drawn in a neutral colour. Give it one with "skin" or "weaponSkin".`,
    )
    return null
  },
  dispose: (image) => (image ? imageAsset.dispose?.(image) : undefined),
}
