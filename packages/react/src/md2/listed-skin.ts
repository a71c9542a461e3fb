import { baseName, extensionOf, PlaysetError, resolvePath, type AssetType, type Md2Model } from '#core'
import { imageAsset, type Image } from '../assets/image-asset.js'

const EXTENSIONS = ['pcx', 'png', 'jpg', 'tga', 'bmp']

/** The error codes of a file that is not there. */
const MISSING = ['ASSET_FAILED', 'FILE_IS_HTML']

/** Listed paths name folders of another game, and the file has often been renamed in case, or converted. */
function namesToTry(listed: string): string[] {
  const name = baseName(listed)
  const extension = extensionOf(name)
  const stem = extension ? name.slice(0, -extension.length - 1) : name
  const recased = extension ? [name.toLowerCase(), `${stem}.${extension}`, `${stem}.${extension.toUpperCase()}`] : []
  const converted = [stem, stem.toLowerCase()].flatMap((each) => EXTENSIONS.map((other) => `${each}.${other}`))
  return stem ? [...new Set([name, ...recased, ...converted])] : []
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
    let cause = listed ? `lists the skin "${listed}", but no readable image of that name is beside it` : 'lists no skin'
    // A dropped or inlined file is in no folder.
    for (const name of /^(blob|data):/.test(url) ? [] : namesToTry(listed)) {
      try {
        return await imageAsset.load(resolvePath(url, name.replace(/%(?![\da-f]{2})/gi, '%25')), context)
      } catch (thrown) {
        const isDamaged = thrown instanceof PlaysetError && !MISSING.includes(thrown.code)
        if (isDamaged) cause = `lists a skin that cannot be read (${thrown.message})`
      }
    }
    console.warn(
      `Playset: ${url} ${cause}, so it is drawn in a neutral colour. Give it one with "skin" or "weaponSkin".`,
    )
    return null
  },
  dispose: (image) => (image ? imageAsset.dispose?.(image) : undefined),
}
