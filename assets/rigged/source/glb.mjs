// Writes a character, and its clips, as binary glTF. The adventure's level is written with the same parts.
import { Matrix4 } from 'three'
import { solve } from './pose.mjs'
import { join, rounded } from './shapes.mjs'
import { BONES, indexOf, offsetOf, restOf } from './skeleton.mjs'

const COMPONENT_TYPES = { Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 }
const TYPES = { 1: 'SCALAR', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' }
const MORPHS = ['blink', 'smile']
const VERTEX_BUFFER = 34962
const INDEX_BUFFER = 34963
/** Keys in a second, for a clip that does not say. */
const RATE = 30

const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)])

/** The binary chunk. Equal lists are stored once. */
export class Accessors {
  list = []
  /** The first view is shared by all that is not a mesh's. */
  views = [{ chunks: [] }]
  #known = new Map()

  /** Gives the index of an accessor of `rows`, each a list of numbers. */
  add(Kind, rows, { normalized, target, bounded } = {}) {
    const key = JSON.stringify([Kind.name, target, rows])
    if (this.#known.has(key)) return this.#known.get(key)
    const bufferView = target ? this.views.push({ chunks: [], target }) - 1 : 0
    const { chunks } = this.views[bufferView]
    const bound = (pick) =>
      bounded ? rows[0].map((_, i) => Math.fround(pick(...rows.map((row) => row[i])))) : undefined
    this.#known.set(key, this.list.length)
    this.list.push({
      bufferView,
      byteOffset: chunks.reduce((sum, { length }) => sum + length, 0),
      componentType: COMPONENT_TYPES[Kind.name],
      type: TYPES[rows[0].length],
      count: rows.length,
      normalized,
      min: bound(Math.min),
      max: bound(Math.max),
    })
    chunks.push(padded(Buffer.from(Kind.from(rows.flat()).buffer), 0))
    return this.list.length - 1
  }
}

export function meshOf(accessors, name, { vertices, indices }) {
  const attribute = (Kind, read, options) =>
    accessors.add(Kind, vertices.map(read), { target: VERTEX_BUFFER, ...options })
  const attributes = {
    POSITION: attribute(Float32Array, ({ position }) => position, { bounded: true }),
    NORMAL: attribute(Float32Array, ({ normal }) => normal),
    COLOR_0: attribute(Uint16Array, ({ rgba }) => rgba, { normalized: true }),
  }
  if (vertices[0].joints) {
    attributes.JOINTS_0 = attribute(Uint8Array, ({ joints }) => joints)
    attributes.WEIGHTS_0 = attribute(Uint8Array, ({ weights }) => weights, { normalized: true })
  }
  const corners = accessors.add(
    Uint16Array,
    indices.map((index) => [index]),
    { target: INDEX_BUFFER },
  )
  const primitive = { attributes, indices: corners, material: 0 }
  if (!vertices[0].morphs) return { name, primitives: [primitive] }
  const targets = MORPHS.map((morph) => ({
    POSITION: attribute(
      Float32Array,
      ({ morphs, position }) => morphs[morph]?.(...position).map(rounded) ?? [0, 0, 0],
      { bounded: true },
    ),
  }))
  return {
    name,
    primitives: [{ ...primitive, targets }],
    weights: MORPHS.map(() => 0),
    extras: { targetNames: MORPHS },
  }
}

/** As 16-bit integers, each on the same side of the sphere as the one before. */
function rotationKeys(turns) {
  let sign = 1
  return turns.map((turn, i) => {
    if (i > 0 && turn.dot(turns[i - 1]) < 0) sign = -sign
    return turn.toArray().map((value) => Math.round(sign * value * 0x7fff))
  })
}

function animationOf(accessors, name, { duration, poseAt, rate = RATE }) {
  const steps = Math.round(duration * rate)
  const times = Array.from({ length: steps + 1 }, (_, step) => [(duration * step) / steps])
  const poses = times.map(([time]) => solve(poseAt(time)))
  const input = accessors.add(Float32Array, times, { bounded: true })
  const samplers = []
  const channels = []
  for (const [node, { name: bone }] of BONES.entries()) {
    const addTrack = (path, output) =>
      channels.push({ sampler: samplers.push({ input, output }) - 1, target: { node, path } })
    const places = poses.map((pose) => pose[bone].at)
    const turns = rotationKeys(poses.map((pose) => pose[bone].turn))
    if (places.some((at) => !at.equals(offsetOf(bone))))
      addTrack(
        'translation',
        accessors.add(
          Float32Array,
          places.map((at) => at.toArray().map(rounded)),
        ),
      )
    if (turns.some(([x, y, z]) => x || y || z))
      addTrack('rotation', accessors.add(Int16Array, turns, { normalized: true }))
  }
  return { name, samplers, channels }
}

function chunk(type, bytes) {
  return Buffer.concat([Buffer.from(Uint32Array.of(bytes.length).buffer), Buffer.from(type), bytes])
}

export function writeGlb({ name, body, carried }, clips) {
  const accessors = new Accessors()
  const nodes = BONES.map((bone) => ({ name: bone.name, translation: offsetOf(bone.name).toArray().map(rounded) }))
  function attach(parent, node) {
    nodes[indexOf(parent)].children = [...(nodes[indexOf(parent)].children ?? []), node]
  }
  for (const [node, { parent }] of BONES.entries()) if (parent) attach(parent, node)

  const meshes = [meshOf(accessors, 'body', join(body))]
  const bodyNode = nodes.push({ name: 'body', mesh: 0, skin: 0 }) - 1
  for (const item of carried) {
    const inBone = item.pieces.map((piece) => inSpaceOf(item.bone, piece))
    const mesh = meshes.push(meshOf(accessors, item.name, join(inBone))) - 1
    attach(item.bone, nodes.push({ name: item.name, mesh }) - 1)
  }
  const binds = BONES.map(({ at }) => new Matrix4().makeTranslation(at.clone().negate()).toArray().map(rounded))
  const skins = [{ joints: [...BONES.keys()], inverseBindMatrices: accessors.add(Float32Array, binds) }]
  const animations = clips && Object.entries(clips).map(([clipName, clip]) => animationOf(accessors, clipName, clip))
  return packGlb(accessors, name, [0, bodyNode], { nodes, meshes, skins, animations })
}

/** A file with one scene of the nodes `roots`, and one matt material. */
export function packGlb(accessors, name, roots, contents) {
  let binary = Buffer.alloc(0)
  const bufferViews = accessors.views.map(({ chunks, target }) => {
    const byteOffset = binary.length
    binary = Buffer.concat([binary, ...chunks])
    return { buffer: 0, byteOffset, byteLength: binary.length - byteOffset, target }
  })
  const json = JSON.stringify({
    asset: { version: '2.0', generator: 'Playset' },
    scene: 0,
    scenes: [{ name, nodes: roots }],
    ...contents,
    materials: [{ name, pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.8 } }],
    accessors: accessors.list,
    bufferViews,
    buffers: [{ byteLength: binary.length }],
  })
  const chunks = Buffer.concat([chunk('JSON', padded(Buffer.from(json), ' ')), chunk('BIN\0', binary)])
  return Buffer.concat([Buffer.from('glTF'), Buffer.from(Uint32Array.of(2, 12 + chunks.length).buffer), chunks])
}

/** Takes a piece from the model's space into a bone's, so that its node's origin is the joint. */
function inSpaceOf(bone, piece) {
  const { x, y, z } = restOf(bone)
  const shifts = Object.entries(piece.morphs ?? {}).map(([name, shift]) => [name, (u, v) => shift(u + x, v + y)])
  return {
    ...piece,
    geometry: piece.geometry.translate(-x, -y, -z),
    morphs: piece.morphs && Object.fromEntries(shifts),
  }
}
