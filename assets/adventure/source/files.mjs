// Makes the adventure's level, in memory: one glTF file, in metres, with vertex colours and no textures.
import { Euler, Quaternion } from 'three'
import { Accessors, meshOf, packGlb } from '../../rigged/source/glb.mjs'
import { toMesh } from './faces.mjs'
import { nameOf, objects } from './level.mjs'

/** Finer than a vertex is rounded, since the planks of the bridge have to meet. */
const tidy = (value) => Math.round(value * 1e6) / 1e6 + 0

function writeLevel() {
  const accessors = new Accessors()
  const nodes = []
  const meshes = new Map()
  const copies = new Map()

  function addNode({ name, shape, at, turn, scale, extras, children }) {
    if (shape && !meshes.has(shape)) meshes.set(shape, meshOf(accessors, name, toMesh(shape)))
    const copy = copies.get(name) ?? 0
    copies.set(name, copy + 1)
    const node = {
      name: nameOf(name, copy),
      mesh: shape && [...meshes.keys()].indexOf(shape),
      translation: at?.map(tidy),
      rotation:
        turn &&
        new Quaternion()
          .setFromEuler(new Euler(...turn))
          .toArray()
          .map(tidy),
      scale: scale && [scale, scale, scale].map(tidy),
      extras,
      children: children?.map(addNode),
    }
    return nodes.push(node) - 1
  }

  const roots = objects().map(addNode)
  return packGlb(accessors, 'level', roots, { nodes, meshes: [...meshes.values()] })
}

/** @returns {Map<string, Buffer>} by path inside `assets/adventure` */
export function makeFiles() {
  return new Map([['level.glb', writeLevel()]])
}
