import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { GltfBuilder } from './build-gltf.js'

/** Each bone's parent and offset. It stands on y = 0, faces +Z, and its knees and elbow are a little bent. */
const BONES: [name: string, parent: string | undefined, offset: number[]][] = [
  ['hips', undefined, [0, 1, 0]],
  ['spine', 'hips', [0, 0.3, 0]],
  ['head', 'spine', [0, 0.4, 0]],
  ['arm', 'spine', [0.2, 0.2, 0]],
  ['forearm', 'arm', [0.3, 0, -0.05]],
  ['hand', 'forearm', [0.3, 0, 0.05]],
  ['thigh.l', 'hips', [0.2, 0, 0]],
  ['shin.l', 'thigh.l', [0, -0.45, 0.05]],
  ['foot.l', 'shin.l', [0, -0.45, -0.05]],
  ['thigh.r', 'hips', [-0.2, 0, 0]],
  ['shin.r', 'thigh.r', [0, -0.45, 0.05]],
  ['foot.r', 'shin.r', [0, -0.45, -0.05]],
]

type Motion = Record<string, (phase: number) => { turn?: number[]; shift?: number[] }>

const wave = (phase: number) => Math.sin(phase * 2 * Math.PI)
const stride = (size: number, ahead = 0): Motion => ({
  'thigh.l': (phase) => ({ turn: [-size * (1 + wave(phase + ahead)), 0, 0] }),
  'thigh.r': (phase) => ({ turn: [-size * (1 - wave(phase + ahead)), 0, 0] }),
  arm: (phase) => ({ turn: [0, size * wave(phase + ahead), 0.2] }),
  spine: (phase) => ({ turn: [size / 3, wave(phase + ahead) / 5, 0] }),
})

const CLIPS: Record<string, [seconds: number, Motion]> = {
  Idle: [2, { spine: (phase) => ({ turn: [0, 0, wave(phase) / 20] }) }],
  Walk: [1, stride(0.3)],
  Run: [0.5, stride(0.6)],
  // It starts on the other foot.
  Back: [1, stride(0.25, 0.5)],
  Swing: [0.5, { arm: (phase) => ({ turn: [0, -2 * phase, 1] }), 'thigh.l': () => ({ turn: [1, 0, 0] }) }],
  Flinch: [0.5, { spine: (phase) => ({ turn: [0.2 - phase / 2, 0, 0], shift: [0, -phase / 10, 0] }) }],
  // Two units ahead, slowly at first.
  Lunge: [1, { hips: (phase) => ({ shift: [0, Math.sin(phase * Math.PI) / 4, 2 * phase * phase] }) }],
  // A quarter of a circle of radius 1, to the left.
  Curve: [
    1,
    {
      hips: (phase) => ({
        shift: [1 - Math.cos((phase * Math.PI) / 2), 0, Math.sin((phase * Math.PI) / 2)],
        turn: [0, (phase * Math.PI) / 2, 0],
      }),
    },
  ],
}

export interface FigureOptions {
  /** Renames each bone. */
  rename?: (name: string) => string
  /** Multiplies the length of each bone. */
  size?: number
  /** Stores it in centimetres with Z up, under an armature that undoes both, as an export from FBX has it. */
  isFromFbx?: boolean
  /** Gives each bone axes of its own, and has the figure face -Z. Only its bones and clips are right then. */
  isTwisted?: boolean
  /** The names to give some of the clips, by their own. Default: all, as they are. */
  clips?: Record<string, string>
}

/** A skinned figure with a blue square on each bone, a rigid red "Sword" in its hand, and a green "Face" that can "smile". */
export function figure({
  rename = (name) => name,
  size = 1,
  isFromFbx = false,
  isTwisted = false,
  clips,
}: FigureOptions = {}): GltfBuilder {
  const file = new GltfBuilder()
  const unit = isFromFbx ? 100 : 1
  const upright = new Quaternion().setFromEuler(new Euler(isFromFbx ? Math.PI / 2 : 0, 0, 0))
  const armature = file.add('nodes', {
    name: 'Armature',
    rotation: upright.toArray(),
    scale: [1, 1, 1].map((one) => one / unit),
  })
  file.add('scenes', { nodes: [armature] })
  const attach = (parent: number, node: object) => {
    const index = file.add('nodes', node)
    file.json.nodes[parent].children = [...(file.json.nodes[parent].children ?? []), index]
    return index
  }
  const localOf = (name: string, { turn = [0, 0, 0], shift = [0, 0, 0] }: ReturnType<Motion[string]>) => {
    const [x, y, z] = BONES.find(([own]) => own === name)![2].map((value, axis) => (value + shift[axis]) * size * unit)
    const rotation = new Quaternion().setFromEuler(new Euler(turn[0], turn[1], turn[2]))
    const isTurned = isFromFbx && name === 'hips'
    if (isTurned) rotation.premultiply(upright.clone().invert())
    if (isTwisted) {
      const twistOf = (bone: number) =>
        new Quaternion().setFromEuler(bone < 0 ? new Euler(0, Math.PI, 0) : new Euler(bone, 2 * bone, 1))
      const bone = BONES.findIndex(([own]) => own === name)
      const toParent = twistOf(BONES.findIndex(([own]) => own === BONES[bone][1])).invert()
      rotation.premultiply(toParent).multiply(twistOf(bone))
      return {
        translation: new Vector3(x, y, z).applyQuaternion(toParent).toArray(),
        rotation: rotation.toArray() as number[],
      }
    }
    return { translation: isTurned ? [x, z, -y] : [x, y, z], rotation: rotation.toArray() as number[] }
  }

  const nodes: Record<string, number> = {}
  const places: Record<string, number[]> = {}
  for (const [name, parent, offset] of BONES) {
    nodes[name] = attach(parent ? nodes[parent] : armature, { name: rename(name), ...localOf(name, {}) })
    places[name] = offset.map((value, axis) => value * size + (parent ? places[parent][axis] : 0))
  }
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]
  const attributes = {
    POSITION: file.accessor(
      'VEC3',
      BONES.flatMap(([name]) =>
        corners.flatMap(([x, y]) => [places[name][0] + x / 8, places[name][1] + y / 8, places[name][2]]),
      ),
    ),
    NORMAL: file.accessor(
      'VEC3',
      BONES.flatMap(() => corners.flatMap(() => [0, 0, 1])),
    ),
    JOINTS_0: file.accessor(
      'VEC4',
      BONES.flatMap(([, parent], bone) =>
        corners.flatMap(() => [
          bone,
          Math.max(
            0,
            BONES.findIndex(([name]) => name === parent),
          ),
          0,
          0,
        ]),
      ),
      true,
    ),
    WEIGHTS_0: file.accessor(
      'VEC4',
      BONES.flatMap(() => corners.flatMap(([, y]) => (y > 0 ? [0.75, 0.25, 0, 0] : [1, 0, 0, 0]))),
    ),
  }
  const indices = file.accessor(
    'SCALAR',
    BONES.flatMap((_, bone) => [0, 1, 2, 0, 2, 3].map((corner) => bone * 4 + corner)),
    true,
  )
  const material = file.add('materials', {
    doubleSided: true,
    pbrMetallicRoughness: { baseColorFactor: [0.2, 0.2, 1, 1], metallicFactor: 0 },
  })
  const inverses = BONES.flatMap(
    ([name]) =>
      new Matrix4()
        .makeScale(unit, unit, unit)
        .multiply(new Matrix4().makeTranslation(...(places[name].map((value) => -value) as [0, 0, 0]))).elements,
  )
  const skin = file.add('skins', { joints: Object.values(nodes), inverseBindMatrices: file.accessor('MAT4', inverses) })
  attach(armature, {
    name: 'Body',
    skin,
    mesh: file.add('meshes', { primitives: [{ attributes, indices, material }] }),
  })
  attach(nodes.hand, {
    name: 'Sword',
    mesh: file.square(file.paint(1, 0, 0)),
    translation: [0.1, 0.4, 0.2],
    scale: [0.2, 0.6, 1],
  })
  const targets = [{ POSITION: file.accessor('VEC3', [0, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0]) }]
  const face = file.square(file.paint(0, 1, 0), {}, { targets })
  file.json.meshes[face].extras = { targetNames: ['smile'] }
  attach(nodes.head, { name: 'Face', mesh: face, translation: [0, 0.1, 0.2], scale: [0.3, 0.3, 1] })

  for (const [own, name] of Object.entries(
    clips ?? Object.fromEntries(Object.keys(CLIPS).map((clip) => [clip, clip])),
  )) {
    const [seconds, motion] = CLIPS[own]
    const phases = Array.from({ length: 21 }, (_, key) => key / 20)
    const input = file.accessor(
      'SCALAR',
      phases.map((phase) => phase * seconds),
    )
    const tracks = Object.keys(motion).flatMap((bone) =>
      (['translation', 'rotation'] as const).map((path) => ({ bone, path })),
    )
    file.add('animations', {
      name,
      channels: tracks.map(({ bone, path }, sampler) => ({ sampler, target: { node: nodes[bone], path } })),
      samplers: tracks.map(({ bone, path }) => ({
        input,
        output: file.accessor(
          path === 'rotation' ? 'VEC4' : 'VEC3',
          phases.flatMap((phase) => localOf(bone, motion[bone](phase))[path]),
        ),
      })),
    })
  }
  return file
}
