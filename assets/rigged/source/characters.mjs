// The two characters: a skinned body, and rigid meshes on bones. All are modelled in the model's space.
import { SphereGeometry } from 'three'
import { body, face, GOLD, STEEL, sword } from './body.mjs'
import { ball, lathe, piece, plate } from './shapes.mjs'
import { SIDES } from './skeleton.mjs'

const HERO = {
  skin: '#ffcfa6',
  cheek: '#ffa78f',
  hair: '#9c4524',
  tunic: '#1fa9a0',
  shoulder: '#1fa9a0',
  trim: '#fff0cf',
  sleeve: '#fff0cf',
  cape: '#f2543d',
  leather: '#8a5533',
  glove: '#b9793f',
  cuff: '#b9793f',
  trousers: '#38466b',
}

const GUARD = {
  skin: '#e9b088',
  cheek: '#de8a70',
  hair: '#43323a',
  tunic: '#7a4bb5',
  shoulder: STEEL,
  trim: GOLD,
  sleeve: '#69738c',
  cape: '#47306f',
  leather: '#464157',
  glove: '#9aa8bf',
  cuff: '#9aa8bf',
  trousers: '#69738c',
}

/** The upper part of a ball round the head, tipped back to leave the face free. */
function cap(color, reach, tilt) {
  const shell = new SphereGeometry(1, 14, 6, 0, 2 * Math.PI, 0, reach).rotateX(-tilt)
  return piece(color, shell.scale(0.272, 0.25, 0.255).translate(0, 1.42, -0.005), 'head')
}

/** A pointed lock of hair from a point on the head. Unturned, it points up. */
function lock(size, at, pitch, roll) {
  const shape = lathe([0, -0.5, 0.42, -0.2, 0.4, 0.25, 0, 1], 0.7, 6).scale(size, size, size)
  return piece(
    HERO.hair,
    shape
      .rotateZ(roll)
      .rotateX(pitch)
      .translate(...at),
    'head',
  )
}

const hair = () => [
  cap(HERO.hair, 1.68, 0.8),
  lock(0.17, [0.04, 1.6, 0.165], -0.65, -2.1),
  lock(0.14, [-0.05, 1.6, 0.17], -0.55, 2.7),
  lock(0.14, [-0.15, 1.56, 0.135], -0.3, 2.6),
  lock(0.13, [0.225, 1.5, 0.07], 0, -3),
  lock(0.13, [-0.225, 1.5, 0.06], 0, 3),
  lock(0.13, [0.01, 1.63, 0.03], -0.6, -0.5),
  lock(0.15, [-0.04, 1.62, -0.1], -1.1, 0.3),
  lock(0.16, [0.08, 1.54, -0.18], -1.6, -0.4),
  lock(0.16, [-0.09, 1.47, -0.2], -2, 0.4),
]

function shield() {
  const pieces = [
    piece('#2c62c9', lathe([0, 0, 0.2, 0, 0.2, 0.025, 0.11, 0.05, 0, 0.058], 1, 12)),
    piece(GOLD, lathe([0.19, -0.01, 0.235, -0.01, 0.235, 0.04, 0.19, 0.04, 0.19, -0.01], 1, 12)),
    piece(
      GOLD,
      plate(star(0.14, 0.05), 0.04)
        .rotateX(-Math.PI / 2)
        .translate(0, 0.05, 0),
    ),
  ]
  for (const { geometry } of pieces) geometry.rotateZ(-Math.PI / 2).translate(0.385, 0.74, 0)
  return pieces
}

function star(outer, inner) {
  return Array.from({ length: 8 }, (_, i) => {
    const radius = i % 2 === 0 ? outer : inner
    return [radius * Math.cos((i * Math.PI) / 4), radius * Math.sin((i * Math.PI) / 4)]
  }).flat()
}

function helmet() {
  const pieces = [
    piece(STEEL, lathe([0, 0.02, 0.34, -0.02, 0.345, 0, 0.255, 0.04, 0.235, 0.11, 0.15, 0.18, 0, 0.21], 1, 12)),
    piece(GOLD, lathe([0.265, 0.03, 0.255, 0.075, 0.23, 0.08], 1, 12)),
    piece('#f2543d', ball(0.04, 0.085, 0.17).rotateX(-0.3).translate(0, 0.19, -0.06)),
  ]
  for (const { geometry } of pieces) geometry.rotateX(-0.16).translate(0, 1.5, -0.01)
  return pieces
}

const armour = () => [
  cap(GUARD.hair, 1.6, 1.1),
  piece(STEEL, lathe([0.2, 0.86, 0.245, 0.88, 0.272, 1, 0.255, 1.11, 0.14, 1.175], 0.82, 10), 'chest'),
  piece(GOLD, plate(star(0.07, 0.03), 0.03).translate(0, 1, 0.21), 'chest'),
  ...SIDES.map(({ sign }) =>
    piece(
      GUARD.hair,
      ball(0.068, 0.024, 0.03)
        .rotateZ(-sign * 0.3)
        .rotateY(sign * 0.3)
        .translate(sign * 0.06, 1.33, 0.212),
      'head',
    ),
  ),
]

export const hero = () => ({
  name: 'hero',
  body: [...body(HERO, 1), ...hair()],
  carried: [
    { name: 'face', bone: 'head', pieces: face(HERO, 0.05) },
    { name: 'sword', bone: 'rightHand', pieces: sword(GOLD) },
    { name: 'shield', bone: 'leftForearm', pieces: shield() },
  ],
})

export const guard = () => ({
  name: 'guard',
  body: [...body(GUARD, 1.12), ...armour()],
  carried: [
    { name: 'face', bone: 'head', pieces: face(GUARD, 0.35) },
    { name: 'sword', bone: 'rightHand', pieces: sword(GUARD.trousers) },
    { name: 'helmet', bone: 'head', pieces: helmet() },
  ],
})
