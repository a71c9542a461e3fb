// Makes every file of the 2D art, in memory.
import { backdrops } from './backdrops.mjs'
import { bee, hopper, slime } from './enemies.mjs'
import { hero } from './hero.mjs'
import { isometricImage, isometricMap } from './isometric.mjs'
import { door, flag, items, platform } from './items.mjs'
import { levels } from './levels.mjs'
import { plants } from './plants.mjs'
import { writePng } from './png.mjs'
import { asepriteSheet, packedSheet } from './sheets.mjs'
import { tilesetImage, tilesetXml } from './tileset.mjs'

/** Plants and creatures in one image, so that a field of them sorted by Y is still one draw call. */
const wildlife = {
  ...plants,
  fox: hero.run.frames,
  slime: slime.walk.frames,
  'blue-slime': slime.walk.frames.map((frame) => frame.recoloured('pPn', 'BcC')),
  bee: bee.fly.frames.map((frame) => frame.cropped(0, 0, 16, 24)),
}

/** @returns {Map<string, Buffer>} by path inside `assets/2d` */
export function makeFiles() {
  const files = new Map()
  const sheets = [
    // Creatures pivot on the middle of their object in a map.
    asepriteSheet('hero', hero, 8),
    asepriteSheet('slime', slime, 5),
    asepriteSheet('hopper', hopper, 5),
    asepriteSheet('bee', bee, 5),
    ...Object.entries({ items, door, flag }).map(([name, clips]) => asepriteSheet(name, clips)),
  ]
  for (const { image, json } of [...sheets, packedSheet('wildlife', wildlife)]) {
    files.set(`sprites/${json.meta.image}`, writePng(image))
    files.set(`sprites/${json.meta.image.replace('.png', '.json')}`, Buffer.from(`${oneFramePerLine(json)}\n`))
  }
  files.set('sprites/platform.png', writePng(platform))
  files.set('maps/tiles.png', writePng(tilesetImage))
  files.set('maps/tiles.tsx', Buffer.from(tilesetXml))
  for (const { file, image } of Object.values(backdrops).flat()) files.set(`maps/${file}`, writePng(image))
  for (const [file, text] of Object.entries(levels)) files.set(`maps/${file}`, Buffer.from(text))
  files.set('maps/pond.png', writePng(isometricImage))
  files.set('maps/pond.tmx', Buffer.from(isometricMap))
  return files
}

/** @param {object} json */
const oneFramePerLine = (json) =>
  JSON.stringify(json).replace(/\{"filename"|"[\w-]+":\{"frame"|"animations"|"meta"/g, '\n$&')
