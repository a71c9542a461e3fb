// Makes every file of every character, in memory.
import * as goblin from './goblin.mjs'
import { goblinClips } from './goblin-clips.mjs'
import { GREEN, RED } from './goblin-paint.mjs'
import * as heroine from './heroine.mjs'
import { heroineClips } from './heroine-clips.mjs'
import { writeMd2 } from './md2.mjs'
import { buildMesh } from './mesh.mjs'
import { writePcx } from './pcx.mjs'
import { poseBones, poseVertices } from './rig.mjs'
import { layOut, paintSkin, texelOf } from './skin.mjs'

/**
 * @typedef {object} Model
 * @property {string} folder
 * @property {string} file
 * @property {number} skinSize
 * @property {Record<string, import('./mesh.mjs').Part[]>} skins the same shapes, painted differently, by file name
 * @property {import('./rig.mjs').Skeleton} skeleton
 * @property {Record<string, import('./rig.mjs').Pose[]>} clips
 */

const heroineRig = { folder: 'heroine', skeleton: heroine.skeleton, clips: heroineClips }
const goblinRig = { folder: 'goblin', skeleton: goblin.skeleton, clips: goblinClips }

/** @type {Model[]} */
const MODELS = [
  { ...heroineRig, file: 'tris.md2', skinSize: 256, skins: { 'heroine.pcx': heroine.body } },
  { ...heroineRig, file: 'weapon.md2', skinSize: 64, skins: { 'weapon.pcx': heroine.sword } },
  {
    ...goblinRig,
    file: 'tris.md2',
    skinSize: 256,
    skins: { 'goblin.pcx': goblin.body(GREEN), 'goblin-red.pcx': goblin.body(RED) },
  },
]

/** @param {Model} model */
function makeMd2({ skins, skinSize, skeleton, clips }) {
  const [parts] = Object.values(skins)
  const [mesh, layout] = [buildMesh(parts), layOut(parts, skinSize)]
  const triangles = mesh.triangles.map(({ part, corners }) =>
    corners.map((corner) => ({ vertex: corner.vertex, texel: texelOf(layout, part, corner) })),
  )
  const frames = Object.entries(clips).flatMap(([clip, poses]) =>
    poses.map((pose, index) => ({
      name: clip + String(index + 1).padStart(2, '0'),
      positions: poseVertices(mesh.vertices, poseBones(skeleton, pose)),
    })),
  )
  return writeMd2({ skins: Object.keys(skins), skinWidth: skinSize, skinHeight: skinSize, triangles, frames })
}

/** @returns {Map<string, Buffer>} by path inside `assets/characters` */
export function makeFiles() {
  const files = new Map()
  for (const model of MODELS) {
    files.set(`${model.folder}/${model.file}`, makeMd2(model))
    for (const [name, parts] of Object.entries(model.skins)) {
      const pixels = paintSkin(buildMesh(parts), layOut(parts, model.skinSize))
      files.set(`${model.folder}/${name}`, writePcx(pixels, model.skinSize))
    }
  }
  return files
}
