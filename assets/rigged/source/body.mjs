// What the hero and the guard have in common: limbs, a tunic, a cape, a head with its face, and a sword.
import { MathUtils } from 'three'
import { ball, between, lathe, piece, plate } from './shapes.mjs'
import { SIDES } from './skeleton.mjs'

export const GOLD = '#ffc64a'
export const STEEL = '#cdd9e8'
const INK = '#2a2033'
const HEAD = { y: 1.41, width: 0.25, height: 0.225, depth: 0.23 }

/** The hem goes some way with the leg under it. */
function skirtWeights(x, y) {
  const legs = 0.7 * (1 - MathUtils.smoothstep(y, 0.55, 0.76))
  const left = MathUtils.smoothstep(x, -0.1, 0.1)
  return { hips: 1 - legs, leftThigh: legs * left, rightThigh: legs * (1 - left) }
}

const torsoWeights = (x, y) =>
  (y < 0.88 ? between('hips', 0.76, 'spine', 0.88) : between('spine', 0.88, 'chest', 1))(x, y)

function limbs({ side, sign }, colors) {
  const elbow = between(`${side}Forearm`, 0.83, `${side}UpperArm`, 0.93)
  const knee = between(`${side}Shin`, 0.33, `${side}Thigh`, 0.45)
  const arm = (profile) => lathe(profile).translate(sign * 0.29, 0, 0)
  const leg = (profile) => lathe(profile).translate(sign * 0.11, 0, 0)
  const foot = (profile) => lathe(profile, 1.55, 10).translate(sign * 0.115, 0, 0.05)
  return [
    piece(colors.shoulder, ball(0.115, 0.1, 0.11).translate(sign * 0.265, 1.08, 0), `${side}UpperArm`),
    piece(colors.sleeve, arm([0.055, 0.78, 0.064, 0.84, 0.068, 0.88, 0.07, 0.93, 0.07, 1.06]), elbow),
    piece(colors.leather, arm([0.06, 0.68, 0.088, 0.81, 0.05, 0.81]), `${side}Forearm`),
    piece(colors.glove, ball(0.08, 0.085, 0.088).translate(sign * 0.3, 0.63, 0.005), `${side}Hand`),
    piece(colors.trousers, leg([0.065, 0.27, 0.075, 0.34, 0.083, 0.39, 0.088, 0.45, 0.095, 0.68]), knee),
    piece(
      colors.leather,
      leg([0.076, 0.08, 0.074, 0.16, 0.084, 0.26]),
      between(`${side}Foot`, 0.08, `${side}Shin`, 0.16),
    ),
    piece(colors.cuff, leg([0.08, 0.245, 0.098, 0.25, 0.106, 0.32, 0.06, 0.32]), `${side}Shin`),
    piece(colors.leather, foot([0.094, 0.03, 0.094, 0.08, 0.066, 0.135, 0, 0.15]), `${side}Foot`),
    piece(INK, foot([0, 0, 0.097, 0, 0.099, 0.032, 0, 0.032]), `${side}Foot`),
    piece(colors.skin, ball(0.035, 0.055, 0.04, 6).translate(sign * 0.25, 1.38, 0), 'head'),
  ]
}

function cape(color, girth) {
  const cloth = lathe([0, 0.66, 0.24, 0.68, 0.23, 0.8, 0.21, 0.9, 0.19, 1.02, 0.14, 1.16, 0, 1.17], 0.12)
  const { position } = cloth.attributes
  for (let i = 0; i < position.count; i++) {
    const drop = 1.16 - position.getY(i)
    position.setZ(i, position.getZ(i) - 0.16 - 0.17 * Math.sqrt(Math.max(0, drop)) + 1.1 * position.getX(i) ** 2)
  }
  return piece(color, cloth.scale(girth, 1, girth), between('capeTip', 0.8, 'cape', 1))
}

/** `girth` widens the trunk. */
export function body(colors, girth) {
  const trunk = (profile) => lathe(profile, 0.78, 10).scale(girth, 1, girth)
  return [
    piece(colors.tunic, trunk([0.19, 0.76, 0.2, 0.88, 0.225, 1, 0.215, 1.1, 0.13, 1.17, 0, 1.18]), torsoWeights),
    piece(colors.tunic, trunk([0.25, 0.6, 0.228, 0.68, 0.19, 0.78]), skirtWeights),
    piece(colors.trim, trunk([0, 0.66, 0.262, 0.56, 0.25, 0.6]), skirtWeights),
    piece(colors.leather, trunk([0.19, 0.735, 0.218, 0.74, 0.212, 0.815, 0.18, 0.82]), 'hips'),
    piece(GOLD, lathe([0, -0.05, 0.07, -0.05, 0.07, 0.05, 0, 0.05], 0.35, 4).translate(0, 0.778, 0.16 * girth), 'hips'),
    piece(colors.cape, lathe([0.12, 1.11, 0.19, 1.14, 0.195, 1.19, 0.15, 1.235, 0, 1.24], 0.95, 10), 'neck'),
    cape(colors.cape, girth),
    piece(colors.skin, ball(HEAD.width, HEAD.height, HEAD.depth, 14).translate(0, HEAD.y, 0), 'head'),
    ...SIDES.flatMap((side) => limbs(side, colors)),
  ]
}

/** How far forward the head's surface is. */
function surfaceAt(x, y) {
  return HEAD.depth * Math.sqrt(1 - (x / HEAD.width) ** 2 - ((y - HEAD.y) / HEAD.height) ** 2)
}

/** Wraps a flat shape onto the head at x and y. Each morph gives the new offset `[x, y]` of a point from there. */
function feature(color, shape, x, y, morphs = {}) {
  const { position } = shape.translate(x, y, 0).attributes
  for (let i = 0; i < position.count; i++)
    position.setZ(i, position.getZ(i) + surfaceAt(position.getX(i), position.getY(i)))
  const shiftBy = (move) => (fromX, fromY) => {
    const [dx, dy] = move(fromX - x, fromY - y)
    return [x + dx - fromX, y + dy - fromY, surfaceAt(x + dx, y + dy) - surfaceAt(fromX, fromY)]
  }
  const shifts = Object.entries(morphs).map(([name, move]) => [name, shiftBy(move)])
  return { ...piece(color, shape), morphs: Object.fromEntries(shifts) }
}

/** `frown` is the radians that the brows slope down towards the nose. */
export function face(colors, frown) {
  const lid = { blink: (x, y) => [x * 1.2, y * 0.14 - 0.02 + 9 * x * x] }
  const lift = { smile: (x, y) => [x, y + 0.012] }
  const bow = (x) => (8 - 30 * frown) * x * x
  const mouth = ball(0.036, 0.007, 0.006)
  const { position } = mouth.attributes
  for (let i = 0; i < position.count; i++) position.setY(i, position.getY(i) + bow(position.getX(i)))
  const grin = { smile: (x, y) => [x * 1.6, (y - bow(x)) * (y < bow(x) ? 4.5 : 1) + 11 * x * x] }
  const pairs = SIDES.flatMap(({ sign }) => [
    feature(INK, ball(0.03, 0.047, 0.012), sign * 0.092, 1.405, lid),
    feature('#ffffff', ball(0.011, 0.013, 0.005, 6).translate(0, 0, 0.01), sign * 0.092 + 0.009, 1.423, {
      blink: () => [-0.009, -0.038],
    }),
    feature(colors.hair, ball(0.045, 0.012, 0.01, 6).rotateZ(sign * frown), sign * 0.095, 1.478, lift),
    feature(colors.cheek, ball(0.034, 0.02, 0.004), sign * 0.15, 1.34, lift),
  ])
  return [
    ...pairs,
    feature(colors.cheek, ball(0.026, 0.021, 0.026, 6), 0, 1.362),
    feature('#7a2c36', mouth, 0, 1.3, grin),
  ]
}

/** In the right fist, pointing forwards. */
export function sword(hilt) {
  const pieces = [
    piece(
      '#d3e6ff',
      lathe([0.066, 0.11, 0.08, 0.6, 0, 0.74], 1, 4)
        .rotateY(Math.PI / 4)
        .scale(0.25, 1, 0.85),
    ),
    piece(hilt, plate([-0.14, 0.15, -0.12, 0.085, 0.12, 0.085, 0.14, 0.15, 0, 0.125], 0.055).rotateY(Math.PI / 2)),
    piece(INK, lathe([0.024, -0.11, 0.024, 0.1], 1, 6)),
    piece(hilt, ball(0.04, 0.04, 0.04, 6).translate(0, -0.125, 0)),
  ]
  for (const { geometry } of pieces) geometry.rotateX(Math.PI / 2).translate(-0.3, 0.63, 0)
  return pieces
}
