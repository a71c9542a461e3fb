import { Sprite, Transform } from 'playset'
import { boundsOf, pickAt, withDrawer, type View } from 'playset/extend'
import { defineComponent } from 'playset/core'
import { Box3 } from 'three'
import { expect, test } from 'vitest'
import type { Picture } from '../support/picture.js'
import { drawing, letterOf } from './art.js'
import { flat, It, show, type Props } from './stage.js'

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7]
/** A view of 8 by 8 units as rows of letters, without the empty ones. */
const rowsOf = (picture: Picture) =>
  EIGHT.map((y) => EIGHT.map((x) => letterOf(picture.at(x * 8 + 4, y * 8 + 4))).join(''))
    .filter((row) => row !== '........')
    .join(' ')

const PANEL = ['rgr', 'bwb', 'ygy']
const rect = (x: number, y: number, w: number, h: number) => ({ x, y, w, h })

async function files() {
  const frames = {
    phaser: { frame: rect(1, 0, 3, 3), scale9Borders: rect(1, 1, 1, 1) },
    pixi: { frame: rect(1, 0, 3, 3), borders: { left: 1, top: 0, right: 1, bottom: 0 } },
    // "gw" above "b.", with a clear column trimmed from its left, stored turned clockwise.
    packed: { frame: rect(4, 0, 2, 2), rotated: true, spriteSourceSize: { x: 1, y: 0 }, sourceSize: { w: 3, h: 2 } },
  }
  const slices = [{ name: 'panel', keys: [{ frame: 0, bounds: rect(1, 0, 3, 3), center: rect(1, 1, 1, 1) }] }]
  return {
    '/panel.png': await drawing(...PANEL),
    '/a.png': await drawing('wrgrbg', 'wbwb.w', 'wygyww'),
    '/a.json': JSON.stringify({ frames }),
    '/ase.json': JSON.stringify({ frames: [{ frame: rect(0, 0, 6, 3) }], meta: { image: 'a.png', slices } }),
  }
}

const CASES: [Props, string][] = [
  [{ src: '/panel.png', size: [6, -1], anchor: [0.5, 0] }, '.rrggrr. .bbwwbb. .yyggyy.'],
  [{ src: '/panel.png', size: [0, 6] }, ''],
  [{ src: '/panel.png', size: [-5, 6] }, ''],
  [{ src: '/panel.png', size: [6, 4], borders: 1 }, '.rggggr. .bwwwwb. .bwwwwb. .yggggy.'],
  [{ src: '/panel.png', size: [2, 2], borders: 1.5 }, '...rr... ...yy...'],
  [{ src: '/panel.png', size: [8, 2], borders: { left: 1, top: 1, bottom: 1 }, tiled: true }, 'rgrgrgrg ygygygyg'],
  [{ src: '/a.json', frame: 'phaser', size: [4, 4] }, '..rggr.. ..bwwb.. ..bwwb.. ..yggy..'],
  [{ src: '/a.json', frame: 'phaser', size: [6, 3], borders: 0, anchor: [0.5, 1] }, '.rrggrr. .bbwwbb. .yyggyy.'],
  [{ src: '/a.json', frame: 'pixi', size: [6, 3], anchor: [0.5, 1] }, '.rggggr. .bwwwwb. .yggggy.'],
  [{ src: '/ase.json', frame: 'panel', size: [8, 4] }, 'rggggggr bwwwwwwb bwwwwwwb yggggggy'],
  [{ src: '/a.json', frame: 'packed', size: [6, 2] }, '...ggww. ...bb...'],
  [{ src: '/a.json', frame: 'packed', size: [8, 4], tiled: true }, '.gw.gw.g .b..b..b .gw.gw.g .b..b..b'],
  [{ src: '/a.json', frame: 'packed', size: [8, 2], tiled: true, tileOffset: [1, 1] }, '..b..b.. w.gw.gw.'],
  [
    { src: '/a.json', frame: 'packed', size: [8, 2], tiled: true, tileOffset: [-3001, 0], flipX: true },
    'wg.wg.wg .b..b..b',
  ],
]

test('a size stretches, slices or tiles a frame, and picking and bounds follow what is drawn', async () => {
  let view!: View
  const Spy = withDrawer(defineComponent('Spy'), (seen) => {
    view = seen
    return { dispose() {} }
  })
  const { world, rerender, loaded, errors } = await show(flat(null, 8), await files())
  world.spawn(Spy)
  for (const [props, expected] of CASES) {
    rerender(flat(<It key={JSON.stringify(props)} name="it" {...props} />, 8))
    await world.ready()
    const picture = await loaded()
    expect(rowsOf(picture), JSON.stringify(props)).toBe(expected)
    const box = new Box3()
    boundsOf(view, world.find('it')!, box)
    for (const [x, y] of EIGHT.flatMap((column) => EIGHT.map((row) => [column, row]))) {
      const isDrawn = picture.isCovered(x * 8 + 4, y * 8 + 4)
      const picked = pickAt(view, (x - 3.5) / 4, (3.5 - y) / 4)
      expect(picked !== undefined, `${JSON.stringify(props)} at ${x}, ${y}`).toBe(isDrawn)
      if (picked) expect(box.distanceToPoint(picked.point)).toBeLessThan(1e-3)
    }
    if (props.borders === 1) expect([box.min.x, box.min.y, box.max.x, box.max.y]).toEqual([-3, -2, 3, 2])
  }
  expect(errors).toEqual([])
})

test('a scrolling picture keeps pace with a moving sprite between ticks, also as its offset wraps', async () => {
  const { world, frame, loaded, draws } = await show(flat(null, 8), { '/a.png': await drawing('rwww') })
  const look = { src: '/a.png', anchor: [0, 0] } as const
  const band = world.spawn([Sprite, { ...look, size: [8, 1], tiled: true }], [Transform, { position: [-4, 0, 0] }])
  const mover = world.spawn([Sprite, look], [Transform, { position: [-4, -1, 0] }])
  await loaded()
  world.addSystem(() => {
    const { tileOffset } = world.get(band, Sprite)
    tileOffset.x = (tileOffset.x + 1) % 4
    world.get(mover, Transform).position.x++
  })
  const starts = new Set<number>()
  for (let i = 0; i < 16; i++) {
    const picture = frame(1 / 180)
    const start = Array.from({ length: 64 }, (_, x) => letterOf(picture.at(x, 36))).indexOf('r')
    expect([start + 1, start + 6, start + 10].map((x) => letterOf(picture.at(x, 28))).join('')).toBe('rrw')
    starts.add(start)
  }
  expect(starts.size).toBeGreaterThan(12)
  expect(draws()).toBe(1)
})
