import { readdirSync, readFileSync } from 'node:fs'
import { parseMd2, parsePcx, parseSpriteSheet, parseTiledMap } from 'playset/formats'
import { MD2Loader } from 'three/addons/loaders/MD2Loader.js'
import { describe, expect, test } from 'vitest'
import { makeFiles as make2d } from '../assets/2d/source/files.mjs'
import { levelToTmx } from '../assets/2d/source/level.mjs'
import { gidOf } from '../assets/2d/source/tileset.mjs'
import { makeFiles as makeAdventure } from '../assets/adventure/source/files.mjs'
import { makeFiles } from '../assets/characters/source/files.mjs'
import { makeFiles as makeRigged } from '../assets/rigged/source/files.mjs'
import { makeFiles as makeSounds } from '../assets/sounds/source/files.mjs'

const folder = new URL('../assets/characters/', import.meta.url)
const read = (path: string) => readFileSync(new URL(path, folder))

test('the committed characters are what `npm run art` makes', () => {
  const files = makeFiles()
  const committed = ['goblin', 'heroine'].flatMap((name) =>
    readdirSync(new URL(name, folder)).map((file) => `${name}/${file}`),
  )
  expect(committed.toSorted()).toEqual([...files.keys()].toSorted((a, b) => (a < b ? -1 : 1)))
  for (const [path, bytes] of files) expect(read(path).equals(bytes), path).toBe(true)
})

describe.each([
  { path: 'heroine/tris.md2', skins: ['heroine.pcx'] },
  { path: 'heroine/weapon.md2', skins: ['weapon.pcx'] },
  { path: 'goblin/tris.md2', skins: ['goblin.pcx', 'goblin-red.pcx'] },
])('$path', ({ path, skins }) => {
  test('has every clip', () => {
    const names = parseMd2(read(path)).clips.map(({ name }) => name)
    expect(names).toEqual(['stand', 'run', 'attack', 'pain', 'death', 'cheer'])
  })

  test('stores normals that face outwards', () => {
    const geometry = new MD2Loader().parse(Uint8Array.from(read(path)).buffer)
    const stored = geometry.attributes.normal.array.slice()
    geometry.computeVertexNormals()
    const flat = geometry.attributes.normal.array
    const meanDot = stored.reduce((sum, value, i) => sum + value * flat[i], 0) / (stored.length / 3)
    expect(meanDot).toBeGreaterThan(0.6)
  })

  test('lists skins that lie beside it', () => {
    const model = parseMd2(read(path))
    expect(model.skins).toEqual(skins)
    const size = path.includes('weapon') ? 64 : 256
    for (const skin of skins)
      expect(parsePcx(read(path.replace(/[^/]+$/, skin)))).toMatchObject({ width: size, height: size })
  })
})

test.each([
  { name: 'heroine', height: 56 },
  { name: 'goblin', height: 38 },
])('the $name stands about $height tall on Z = -24, and dies lying down', ({ name, height }) => {
  const model = parseMd2(read(`${name}/tris.md2`))
  const heights = (frame: number) => [...model.framePositions(frame)].filter((_, i) => i % 3 === 1).map((y) => y + 24)
  expect(Math.min(...heights(0))).toBeCloseTo(0)
  expect(Math.abs(Math.max(...heights(0)) - height)).toBeLessThan(2)
  const dead = heights(model.clips.find((clip) => clip.name === 'death')!.last)
  expect(Math.min(...dead)).toBeCloseTo(0)
  expect(Math.max(...dead)).toBeLessThan(height / 2)
})

test("the sword shares the heroine's frames", () => {
  expect(parseMd2(read('heroine/weapon.md2')).clips).toEqual(parseMd2(read('heroine/tris.md2')).clips)
})

test.each([
  { name: '2d', make: make2d },
  { name: 'adventure', make: makeAdventure },
  { name: 'rigged', make: makeRigged },
  { name: 'sounds', make: makeSounds },
])('the committed files in assets/$name are what `npm run art` makes', ({ name, make }) => {
  const files = make()
  const committed = readdirSync(new URL(`../${name}`, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\w\.(?!mjs)\w+$/.test(path))
  expect(new Set(committed)).toEqual(new Set(files.keys()))
  for (const [path, bytes] of files) expect(read(`../${name}/${path}`).equals(bytes), path).toBe(true)
})

test.each([
  { sheet: 'hero', clips: ['idle', 'run', 'jump', 'fall', 'hurt'] },
  { sheet: 'slime', clips: ['walk', 'squashed'] },
  { sheet: 'bee', clips: ['fly'] },
  { sheet: 'items', clips: ['coin', 'heart', 'heart-empty', 'dust', 'sparkle'] },
  { sheet: 'door', clips: ['closed', 'opening', 'open'] },
  { sheet: 'wildlife', clips: ['fox', 'slime', 'blue-slime', 'bee'] },
])('the $sheet sheet has its clips', ({ sheet, clips }) => {
  expect(parseSpriteSheet(read(`../2d/sprites/${sheet}.json`)).clips.map(({ name }) => name)).toEqual(clips)
})

test('a drawn level becomes a map whose tiles suit their neighbours', async () => {
  const ferry = { type: 'platform', width: 48, height: 8, properties: { reach: 32 } }
  const text = levelToTmx('.@.1. ../#. ####.', { 1: ferry })
  const map = await parseTiledMap('level.tmx', async (path) =>
    path === 'level.tmx' ? Buffer.from(text) : read(`../2d/maps/${path}`),
  )
  const ground = map.layers.flatMap((layer) =>
    layer.type === 'tile' && layer.name === 'Ground' ? [...layer.tiles()] : [],
  )
  expect(ground.map(({ gid }) => gid)).toEqual(
    ['slope /', 'ground 3', 'ground 1', 'ground 1', 'under /', 'ground 2'].map(gidOf),
  )
  expect(map.layers.flatMap((layer) => (layer.type === 'object' ? layer.objects : []))).toMatchObject([
    { className: 'hero', x: 19, y: 0 },
    { className: 'platform', properties: { reach: 32 } },
  ])
  expect(() => levelToTmx('... ..')).toThrow('Row 2 has 2 signs')
})

test.each(['cheerful', 'battle'])('the %s music loops without a click', (name) => {
  const wav = read(`../sounds/music-${name}.wav`)
  expect(Math.abs(wav.readInt16LE(44) - wav.readInt16LE(wav.length - 2))).toBeLessThan(0x7fff / 50)
})
