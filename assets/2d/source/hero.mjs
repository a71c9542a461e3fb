// The hero: a fox in a blue scarf, put together from parts. She faces right, and stands on the frame's lower edge.
import { drawing, picture } from './picture.mjs'

const HEAD = drawing(`
  .dd......dd..
  .odd....ddo..
  .onoo..oono..
  .onooyyoono..
  .oooyyooooo..
  oooooooooooo.
  oooooooooooo.
  Roooooooooowk
  wwwnwwwowwwww
  .Fwwwwwwwwww.
  ...FFwwwwF...`)
const EYES = {
  open: drawing('..k...k ..k...k ..k...k'),
  shut: drawing('....... ....... .kk..kk'),
  wince: drawing('.k....k ..k..k. .k....k'),
}
const BODY = drawing('BBccccB bBBBBBb Rooowww RooowwF .RRooF.')
const TAILS = [
  drawing('ww..... wwwo... wwooo.. Foooo.. .Roooo. .RRoooo ...RRRR'),
  drawing('.ww.... .wwwo.. .wooo.. .oooo.. .Roooo. .RRoooo ...RRRR'),
  drawing('....... ....... wwoo... wwwooo. .Fooooo ..RRooo ....RRR'),
  drawing('....... ....... ....... ...ooo. wwwoooo wwooooR .FFRRR.'),
]
const SCARVES = [drawing('...B ..Bb ..B.'), drawing('cB.B .BBb'), drawing('..cB cBBb B...')]
const LEG = drawing('RR. dd. ddd')
const PAW = drawing('oo dd')

/** `bob` lowers the body; `feet` is x and y of the far foot, then of the near one; `paw` is x and y. */
function pose({
  bob = 0,
  nod = 0,
  lean = 0,
  feet = [2, 0, -2, 0],
  paw = [0, 0],
  tail = 0,
  scarf = 0,
  eyes = EYES.open,
}) {
  const head = picture(24, 24).stamp(HEAD, 6 + lean, 5 + bob + nod)
  return picture(24, 24)
    .stamp(TAILS[tail], 1, 13 + bob)
    .box(8, 18 + bob, 1, 2, 'R')
    .stamp(LEG.recoloured('R', 'r'), 11 + feet[0], 20 + feet[1])
    .stamp(LEG, 11 + feet[2], 20 + feet[3])
    .stamp(BODY, 9, 16 + bob)
    .stamp(SCARVES[scarf], 5, 15 + bob)
    .stamp(PAW, 10 + paw[0], 18 + bob + paw[1])
    .stamp(head.stamp(eyes, 10 + lean, 10 + bob + nod))
    .outline()
}

const STRIDE = [[3, -1], [2, 0], [0, 0], [-3, -1], [-2, -2], [1, -2]] // prettier-ignore
const hurt = pose({ lean: -1, bob: -1, feet: [4, -2, 1, -1], paw: [4, -1], tail: 1, scarf: 2, eyes: EYES.wince })

/** @type {import('./sheets.mjs').Clips} */
export const hero = {
  idle: {
    milliseconds: [400, 400, 400, 400, 300, 100, 400],
    frames: [0, 1, 0, 1, 0, 0, 1].map((nod, i) => pose({ nod, tail: nod, eyes: i === 5 ? EYES.shut : EYES.open })),
  },
  run: {
    milliseconds: 75,
    frames: STRIDE.map((near, i) =>
      pose({
        lean: 1,
        bob: [-2, 0, -1][i % 3],
        feet: [...STRIDE[(i + 3) % 6], ...near],
        paw: [1 - Math.round(near[0] * 0.6), 0],
        tail: [3, 2, 2][i % 3],
        scarf: 1 + (i % 2),
      }),
    ),
  },
  jump: { frames: [pose({ bob: -2, lean: 1, feet: [3, -3, -2, -1], paw: [-1, 0], tail: 3 })] },
  fall: {
    frames: [0, 1].map((i) => pose({ bob: -1, feet: [3, 0, -2, -1], paw: [5, -1], tail: i, scarf: 1 + i })),
  },
  hurt: { milliseconds: 90, frames: [hurt.recoloured('oRyrdBbcnF', 'wnwnnCCCww'), hurt] },
}
