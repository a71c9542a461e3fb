import { Animator, createWorld, getClips, Sprite } from 'playset/core'
import { parseSpriteSheet } from 'playset/formats'
import { expect, test } from 'vitest'

const atlas = (body: string) =>
  new TextEncoder().encode(`<?xml version="1.0"?>\n<TextureAtlas imagePath="take #2.png">${body}</TextureAtlas>`)
const parse = (body: string) => parseSpriteSheet(atlas(body), { file: 'art/hero.xml' })
const named = (...names: string[]) =>
  names.map((name) => `<SubTexture name="${name}" x="0" y="0" width="10" height="20"/>`).join('')
const ANIMATE = '<!-- Created with Adobe Animate version 21.0.0.35450 -->'

test.each([
  '<SubTexture name="a" x="1" y="2" width="6" height="4" rotated="true" frameX="-3" frameY="-1" frameWidth="10" frameHeight="8" pivotX="5" pivotY="8"/>',
  '<sprite n="a" x="1" y="2" w="6" h="4" r="y" oX="3" oY="1" oW="10" oH="8" pX="0.5" pY="1"><vertices>0 0</vertices></sprite>',
])('a turned and trimmed frame is as in JSON: %s', (body) => {
  const frame = {
    frame: { x: 1, y: 2, w: 4, h: 6 },
    rotated: true,
    trimmed: true,
    spriteSourceSize: { x: 3, y: 1 },
    sourceSize: { w: 10, h: 8 },
    pivot: { x: 0.5, y: 1 },
  }
  const json = parseSpriteSheet(new TextEncoder().encode(JSON.stringify({ frames: { a: frame } })))
  expect(parse(body)).toMatchObject({ frames: json.frames, imagePaths: ['art/take %232.png', 'art/hero.png'] })
})

test('numbered names are clips, in the order of their numbers', () => {
  const { clips } = parse(named('walk_10.png', 'key & lock.png', 'walk_2.png', 'run/01', '7'))
  expect(clips.map(({ name, frames }) => [name, frames])).toEqual([
    ['walk', [2, 0]],
    ['run', [3]],
    ['frames', [4]],
  ])
})

test("Animate's symbols may end in a digit, and their frames share a pivot", () => {
  const first = '<SubTexture name="hit20000" x="0" y="0" width="10" height="20" pivotX="5" pivotY="20"/>'
  const { clips, frames } = parse(ANIMATE + first + named('hit20001', 'hit10000'))
  expect([clips.map(({ name }) => name), frames.map(({ pivot }) => pivot.y)]).toEqual([
    ['hit2', 'hit1'],
    [1, 1, 0.5],
  ])
})

test.each([
  ['', false],
  [ANIMATE, true],
])('only a timeline plays unasked (%#)', async (comment, plays) => {
  const world = createWorld({
    read: () => atlas(comment + named(...Array.from({ length: 9 }, (_, i) => `rock000${i}`))),
  })
  const rock = world.spawn([Sprite, { src: '/rocks.xml' }])
  await world.ready()
  world.step()
  world.step()
  expect([getClips(world, rock), world.get(rock, Animator).time > 0]).toEqual([['rock'], plays])
  world.dispose()
})

test.each([
  ['SHEET_NOT_XML', '<SubTexture'],
  ['SHEET_NO_FRAMES', ''],
  ['SHEET_BAD_VALUE', '<SubTexture name="a" x="0" y="0" width="wide" height="1"/>'],
])('%s', (code, body) => {
  expect(() => parse(body)).toThrow(expect.objectContaining({ code, url: 'art/hero.xml' }))
})
